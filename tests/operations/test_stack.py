"""`make stack`, and what a real Prometheus sees of it."""

import json
import math
import re
import signal
import subprocess
import sys

import httpx
import psutil
import pytest

from scripts.deployment import ROOT
from scripts.servers import Prometheus, find_program, free_port, wait_for
from tests.fixtures.servers import skipping_if_missing

DASHBOARD = json.loads((ROOT / "monitoring" / "grafana" / "dashboards" / "claimstream.json").read_text())
QUERIES = [target["expr"] for panel in DASHBOARD["panels"] for target in panel["targets"]]


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with skipping_if_missing():
        for program, package in [("initdb", "postgresql"), ("redis-server",) * 2, ("prometheus",) * 2]:
            find_program(program, package)
    prometheus, web_port = Prometheus({}), free_port()
    options = [f"--prometheus-port={prometheus.port}", f"--web-port={web_port}"]
    command = [sys.executable, "-m", "scripts.stack", *options, f"--logs={tmp_path_factory.mktemp('stack')}"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert any("Verdicts are flowing" in line for line in process.stdout)
            yield process, prometheus, web_port
        finally:
            process.terminate()
            process.communicate()


def test_prometheus_shows_verdicts_with_no_further_command(stack):
    _, prometheus, web_port = stack

    assert prometheus.query("sum(claimstream_verdicts_total)")[0] > 0
    wait_for(
        lambda: prometheus.query("count by (service) (claimstream_ledger_up == 1)") == [1] * 4, "every scrape"
    )
    wait_for(lambda: _answers(f"http://127.0.0.1:{web_port}/healthz"), "the dashboard")


@pytest.mark.parametrize("query", QUERIES, ids=range(len(QUERIES)))
def test_every_query_of_the_grafana_dashboard_returns_data(stack, query):
    _, prometheus, _ = stack
    query = query.replace("$__rate_interval", "1m")

    wait_for(lambda: any(map(math.isfinite, prometheus.query(query))), query, seconds=60, pause=0.5)


def test_every_metric_that_an_alert_reads_exists(stack):
    _, prometheus, _ = stack
    names = set(re.findall(r"claimstream_\w+", (ROOT / "monitoring" / "alerts.yml").read_text()))

    assert len(names) > 5
    assert [name for name in names if not prometheus.query(name)] == []


def test_ctrl_c_stops_every_process(stack):
    process, _, _ = stack
    children = psutil.Process(process.pid).children(recursive=True)

    process.send_signal(signal.SIGINT)

    assert process.wait() == 0
    assert len(children) >= 7
    assert [child for child in children if child.is_running()] == []


def _answers(url):
    try:
        return httpx.get(url, trust_env=False).is_success
    except httpx.TransportError:
        return False
