"""Worker and dispatch processes on real Redis, Postgres and models."""

import json
import signal
from contextlib import closing
from itertools import islice

import pytest

from benchmarks.invented import invent_evidence, invent_posts
from claimstream.evidence import library
from claimstream.queues.broker import Broker
from claimstream.schemas.events import Arrival, Lane
from claimstream.settings import Settings
from claimstream.store.deployment import require_deployment
from claimstream.store.reports.results import Results
from scripts.deployment import Deployment
from scripts.servers import free_port, wait_for
from tests.store.scenes import arrival, results, take


@pytest.fixture
def deployment(tmp_path, postgres_url, redis_url):
    settings = {"database_url": postgres_url, "redis_url": redis_url, "threads": 1, "log_level": "debug"}
    with Deployment(tmp_path, **settings) as deployment:
        yield deployment


@pytest.fixture
def broker(redis_url):
    with closing(Broker(Settings(redis_url=redis_url))) as broker:
        yield broker


def start_stuck_worker(deployment, fault="hang", **settings):
    """Returns once the worker is in the middle of a batch, where it stays."""
    cue = deployment.folder / fault
    cue.touch()
    faulty = ("-m", "benchmarks.faulty", str(deployment.folder))
    worker = deployment.start("worker", program=faulty, **settings)
    wait_for(lambda: deployment.require_running(worker) or not cue.exists(), "a batch to start", seconds=600)
    return worker


def wait_until_done(deployment, *processes):
    wait_for(
        lambda: deployment.require_running(*processes) or not deployment.ledger.status().pending,
        "results",
        600,
    )


def test_every_post_gets_one_result_when_a_worker_is_killed_and_redis_is_flushed(
    deployment, broker, redis_server
):
    ledger = deployment.ledger
    posts = list(islice(invent_posts(seed=1), 40))
    library.add_rows(ledger.database, invent_evidence(), origin="test")
    ledger.accept([Arrival(post) for post in posts], Lane.BACKFILL)
    dispatch = deployment.start("dispatch", lease_seconds=3)
    victim = start_stuck_worker(deployment, lease_seconds=3)
    wait_for(lambda: broker.waiting(Lane.BACKFILL), "more batches to queue up")

    victim.kill()
    redis_server.flush()
    survivor = deployment.start("worker", lease_seconds=3)
    wait_until_done(deployment, dispatch, survivor)
    deployment.stop(dispatch, survivor)

    stored = list(Results(ledger.database).stream())
    summary = ledger.status()
    assert sorted(result.post_id for result in stored) == sorted(post.id for post in posts)
    assert summary.checked + summary.no_claim + summary.unsupported_language == 40
    assert sum(summary.verdicts.values()) == sum(len(result.claims) for result in stored) > 0
    assert (dispatch.returncode, survivor.returncode) == (0, 0)
    logs = deployment.log(dispatch) + deployment.log(survivor)
    assert sum(json.loads(line).get("stored", 0) for line in logs.splitlines() if line.startswith("{")) == 40
    assert "council" not in logs


def test_a_live_batch_overtakes_queued_backfill_and_takes_later_arrivals_along(deployment, broker):
    ledger = deployment.ledger
    for lane in (Lane.BACKFILL, Lane.BACKFILL, Lane.LIVE, Lane.LIVE):
        ledger.accept([arrival(f"{lane}-{ledger.status().accepted}", "good morning everyone")], lane)
        broker.send(lane, ledger.pick(lane, 1))
    ledger.accept([arrival("never-sent", "good morning everyone")], Lane.LIVE)

    worker = deployment.start("worker")
    wait_until_done(deployment, worker)
    deployment.stop(worker)

    records = [json.loads(line) for line in deployment.log(worker).splitlines() if "Checked a batch" in line]
    batches = [(record["lane"], record["posts"]) for record in records]
    assert batches == [("live", 2), ("live", 1), ("backfill", 1), ("backfill", 1)]
    assert results(ledger)["never-sent"].status == "no_claim"


def test_sigterm_in_the_middle_of_a_batch_refunds_it_and_exits_cleanly(deployment, broker):
    ledger = deployment.ledger
    ledger.accept([arrival("1")], Lane.LIVE)
    broker.send(Lane.LIVE, ledger.pick(Lane.LIVE, 1))
    worker = start_stuck_worker(deployment, shutdown_seconds=0.2)

    deployment.stop(worker)

    assert worker.returncode == 0
    assert take(ledger).attempts == 1
    assert ledger.status().processes == ()


def test_a_worker_takes_batches_again_after_redis_was_away_at_the_end_of_one(
    deployment, broker, redis_server
):
    ledger = deployment.ledger
    ledger.accept([arrival("1")], Lane.LIVE)
    broker.send(Lane.LIVE, ledger.pick(Lane.LIVE, 1))
    worker = start_stuck_worker(deployment, "freeze")

    redis_server.stop()
    try:
        worker.send_signal(signal.SIGCONT)
        wait_for(lambda: "Cannot connect" in deployment.log(worker), "the worker to miss Redis")
    finally:
        redis_server.start()
    ledger.accept([arrival("2")], Lane.LIVE)
    broker.send(Lane.LIVE, ledger.pick(Lane.LIVE, 1))
    wait_until_done(deployment, worker)

    assert sorted(results(ledger)) == ["1", "2"]


def test_a_worker_with_another_profile_refuses_to_start(deployment):
    require_deployment(deployment.ledger.database)

    worker = deployment.start("worker", profile="accurate")

    assert worker.wait() == 2
    assert "profile fast, and this process accurate" in deployment.log(worker)
    assert "--switch-profile" in deployment.log(worker)


@pytest.mark.parametrize("command", ["worker", "dispatch"])
@pytest.mark.parametrize("server", ["CLAIMSTREAM_REDIS_URL", "CLAIMSTREAM_DATABASE_URL"])
def test_an_unreachable_server_is_named_without_its_password(claimstream, redis_url, command, server):
    address = f"127.0.0.1:{free_port()}"
    scheme = "redis" if "REDIS" in server else "postgresql"
    environment = {"CLAIMSTREAM_REDIS_URL": redis_url, server: f"{scheme}://ann:hunter2@{address}/0"}

    message = claimstream(command, env=environment, exit_code=1).stderr

    assert address in message
    assert server in message
    assert "hunter2" not in message


def test_dispatch_without_a_broker_explains_embedded_mode(claimstream):
    assert "needs CLAIMSTREAM_REDIS_URL" in claimstream("dispatch", exit_code=2).stderr
