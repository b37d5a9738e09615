"""The files that an operator runs, checked by the programs that read them."""

import json
import os
import shutil
import subprocess

import pytest
import yaml

from claimstream.settings import Settings
from scripts.deployment import ROOT
from scripts.servers import find_program
from tests.fixtures.servers import skipping_if_missing

PASSWORDS = {"POSTGRES_PASSWORD": "one", "REDIS_PASSWORD": "two", "PRIVATE_ADDRESS": "192.0.2.1"}


def compose(*files, env_file=os.devnull, **variables):
    program = shutil.which("docker-compose") or pytest.skip("docker-compose is not installed")
    options = [f"--env-file={env_file}", "--profile=gpu", *(f"--file={file}" for file in files)]
    done = subprocess.run(
        [program, *options, "config", "--format=json"],
        cwd=ROOT,
        env=variables,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise ValueError(done.stderr)
    return json.loads(done.stdout)["services"]


def promtool(*arguments):
    with skipping_if_missing():
        program = find_program("promtool", "prometheus")
    done = subprocess.run([program, *arguments], cwd=ROOT / "monitoring", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("file", "env_file"),
    [("docker-compose.yml", os.devnull), ("docker-compose.worker.yml", "workers/worker.env.example")],
)
def test_compose_services_have_health_checks_loopback_ports_and_valid_settings(file, env_file, monkeypatch):
    services = compose(file, env_file=env_file)

    assert services["worker-gpu"]["profiles"] == ["gpu"]
    for service in services.values():
        assert service["healthcheck"]["test"]
        assert {port["host_ip"] for port in service.get("ports", [])} <= {"127.0.0.1"}
        if service["image"].startswith("claimstream:"):
            with monkeypatch.context() as patch:
                for name, value in service["environment"].items():
                    patch.setenv(name, value)
                assert Settings().redis_url


@pytest.mark.parametrize("file", ["docker-compose.yml", "docker-compose.worker.yml"])
def test_the_settings_in_dot_env_reach_every_claimstream_service(file, tmp_path):
    example = (ROOT / "workers" / "worker.env.example").read_text()
    (tmp_path / ".env").write_text(f"{example}CLAIMSTREAM_DECIDER=false\nCLAIMSTREAM_METRICS_PORT=1\n")

    services = compose(shutil.copy(ROOT / file, tmp_path), env_file=tmp_path / ".env")

    ours = [one["environment"] for one in services.values() if one["image"].startswith("claimstream:")]
    settings = {(one["CLAIMSTREAM_DECIDER"], one["CLAIMSTREAM_METRICS_PORT"]) for one in ours}
    assert settings == {("false", "9464")}


def test_no_two_services_build_one_tag():
    tags = [service["image"] for service in compose("docker-compose.yml").values() if "build" in service]

    assert len(set(tags)) == len(tags) == 5


def test_prometheus_scrapes_every_claimstream_service_on_its_metrics_port():
    ours = {
        name: s for name, s in compose("docker-compose.yml").items() if s["image"].startswith("claimstream:")
    }
    (job,) = yaml.safe_load((ROOT / "monitoring" / "prometheus.yml").read_text())["scrape_configs"]
    (discovery,) = job["dns_sd_configs"]

    assert set(discovery["names"]) == set(ours)
    assert {int(s["environment"]["CLAIMSTREAM_METRICS_PORT"]) for s in ours.values()} == {discovery["port"]}


def test_the_servers_open_to_other_machines_only_with_chosen_passwords():
    files = "docker-compose.yml", "docker-compose.tls.yml"

    assert "--tls-port" in compose(*files, **PASSWORDS)["redis"]["command"]
    with pytest.raises(ValueError, match="choose a password"):
        compose(*files, **PASSWORDS | {"REDIS_PASSWORD": ""})


def test_the_prometheus_configuration_is_valid():
    promtool("check", "config", "prometheus.yml")


def test_alerts_fire_when_they_should_and_not_before():
    promtool("test", "rules", "alerts.test.yml")


def test_every_alert_is_tested_and_explained():
    (group,) = yaml.safe_load((ROOT / "monitoring" / "alerts.yml").read_text())["groups"]

    for page in ("monitoring/alerts.test.yml", "docs/operating.md"):
        text = (ROOT / page).read_text()
        assert [rule["alert"] for rule in group["rules"] if rule["alert"] not in text] == []
