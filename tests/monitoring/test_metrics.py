import socket

import pytest

from claimstream.errors import UnavailableError, UsageError
from claimstream.monitoring.gauges import LEDGER
from claimstream.monitoring.metrics import REGISTRY, count_results, serve_metrics
from claimstream.schemas.events import Lane
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.heartbeats import beat
from claimstream.store.ledger.ledger import Ledger
from tests.store.scenes import arrival, checked, let_pass, take


@pytest.fixture
def ledger(monkeypatch):
    with open_database(Settings()) as database:
        ledger = Ledger(database)
        monkeypatch.setattr(LEDGER, "read_summary", ledger.status)
        yield ledger


def value(name, **labels):
    return REGISTRY.get_sample_value(f"claimstream_{name}", labels)


def test_the_gauges_show_the_ledger(ledger):
    ledger.accept([arrival("1"), arrival("2")], Lane.LIVE)
    let_pass(ledger, hours=1)
    beat(ledger.database, "source", "jetstream", {"quiet_seconds": 7200})

    assert value("accepted_posts_total") == value("posts", state="pending") == 2
    assert [value("backlog_posts", lane=lane) for lane in Lane] == [2, 0]
    assert 3600 <= value("oldest_pending_seconds", lane="live") < 4000
    assert 7200 <= value("source_silence_seconds", source="jetstream") < 7600
    assert [value("processes", role=role) for role in ("source", "worker")] == [1, 0]
    assert all(metric.name.startswith("claimstream_") for metric in REGISTRY.collect())


def test_a_stored_result_counts_its_verdict_its_stages_and_its_wait(ledger):
    def figures():
        return [
            value("verdicts_total", verdict="refuted", basis="evidence"),
            value("stage_seconds_sum", stage="classify") or 0,
            value("latency_seconds_sum", lane="live") or 0,
        ]

    ledger.accept([arrival("1")], Lane.LIVE)
    let_pass(ledger, hours=1)
    lease = take(ledger)
    before = figures()

    count_results(Lane.LIVE, ledger.commit(lease, [checked(lease.posts[0])]))

    assert [new - old for new, old in zip(figures(), before, strict=True)] == pytest.approx(
        [1, 0.012, 3600], 0.1
    )


def test_a_scrape_during_an_outage_says_so_and_keeps_the_process_s_own_metrics(monkeypatch):
    def away():
        raise UnavailableError("Cannot use the database.")

    monkeypatch.setattr(LEDGER, "read_summary", away)

    assert value("ledger_up") == 0
    assert value("posts", state="pending") is None
    assert value("retries_total", lane="live") is not None


def test_a_port_that_is_taken_is_a_clear_error():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(UsageError, match="its own --metrics-port"),
    ):
        serve_metrics(*taken.getsockname())
