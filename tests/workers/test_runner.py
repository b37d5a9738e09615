"""The rules of delivery, on real models that are made to misbehave. A Celery worker runs the same code."""

import os
import threading
import time
from types import SimpleNamespace

import pytest

from claimstream.checker import Checker
from claimstream.cli.embedded import embedded_runner
from claimstream.errors import ClaimstreamError, UsageError
from claimstream.evidence import library
from claimstream.models import running
from claimstream.monitoring.metrics import REGISTRY
from claimstream.pipeline.verify.verifier import Verifier
from claimstream.queues.crew import THREAD_NAME
from claimstream.schemas.events import Deletion, Lane
from claimstream.schemas.posts import Post
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.deployment import require_deployment
from claimstream.store.evidence.items import count_evidence
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.narratives import Narratives
from claimstream.workers.pace import Pace
from scripts.servers import wait_for
from tests.store.scenes import arrival, drain, results, take

CHATTER = "good morning everyone, I need my coffee"


@pytest.fixture
def ledger():
    with open_database(Settings()) as database:
        yield Ledger(database)


@pytest.fixture
def before_each_batch(monkeypatch):
    """Run a function on each batch from the ledger, before the real models do."""
    check = Checker.check

    def install(function):
        def check_after(checker, posts):
            if isinstance(posts[0], Post):
                function(posts)
            return check(checker, posts)

        monkeypatch.setattr(Checker, "check", check_after)

    return install


@pytest.fixture
def stuck(before_each_batch):
    """Batches hang until the test ends. The event is set when the first one does."""
    reached, released = threading.Event(), threading.Event()
    before_each_batch(lambda posts: (reached.set(), released.wait()))
    yield reached
    released.set()
    wait_for(lambda: all(thread.name != THREAD_NAME for thread in threading.enumerate()), "the batch to end")


def accept(ledger, *ids, lane=Lane.BACKFILL):
    ledger.accept([arrival(str(id), CHATTER, platform="test") for id in ids], lane)


def wait_until_done(ledger):
    wait_for(lambda: not ledger.status().pending, "the posts to be checked")


def stored_count():
    samples = (sample for metric in REGISTRY.collect() for sample in metric.samples)
    return sum(sample.value for sample in samples if sample.name == "claimstream_results_total")


def test_evidence_is_embedded_before_the_posts_that_come_right_behind_it(ledger):
    passage = "The Corlow bridge was closed on Monday after engineers found a crack."
    library.add_rows(ledger.database, [{"id": "p1", "text": passage}], origin="test")
    claim = "Officials confirm that the Corlow bridge was closed on Monday after engineers found a crack."
    ledger.accept([arrival("live", claim)], Lane.LIVE)
    ledger.accept([arrival("old", claim)], Lane.BACKFILL)

    with embedded_runner(Settings()):
        wait_until_done(ledger)
        library.add_rows(ledger.database, [{"text": "The ferry runs every hour."}], origin="test")
        wait_for(lambda: not count_evidence(ledger.database).unembedded, "the idle runner to embed")

    cited = {id: result.claims[0].evidence[0].id for id, result in results(ledger).items()}
    assert cited == {"live": "p1", "old": "p1"}
    assert ledger.status().processes == ()


def test_nothing_runs_beside_the_command_when_there_is_a_broker(redis_url):
    threads = threading.active_count()

    with embedded_runner(Settings(redis_url=redis_url), preload=True):
        assert threading.active_count() == threads


def test_backfill_takes_longer_batches_only_until_a_live_post_comes(ledger, before_each_batch, monkeypatch):
    monkeypatch.setattr(Pace, "posts_in", lambda _, seconds: int(seconds))  # a post a second, on any machine
    sizes = []

    def watch(posts):
        sizes.append(len(posts))
        if len(sizes) == 2:
            accept(ledger, "new", lane=Lane.LIVE)

    before_each_batch(watch)
    accept(ledger, *range(20))

    with embedded_runner(Settings(backfill_share=0)):
        wait_until_done(ledger)

    assert sizes == [8, 8, 1, 2, 2]


def test_a_batch_that_outlasts_its_lease_keeps_its_posts(before_each_batch):
    with open_database(Settings(lease_seconds=2)) as database:
        ledger = Ledger(database)
        accept(ledger, 1)
        overdue = []
        before_each_batch(lambda posts: (time.sleep(3), overdue.append(ledger.pick(Lane.BACKFILL, 1))))

        with embedded_runner(database.settings):
            wait_until_done(ledger)

    assert overdue == [None]


def test_a_post_that_raises_fails_alone_and_its_text_stays_out_of_the_error(ledger, before_each_batch):
    def choke(posts):
        if any(post.id == "5" for post in posts):
            raise ValueError(f"cannot read {CHATTER}")

    before_each_batch(choke)
    accept(ledger, *range(20))

    with embedded_runner(Settings()):
        wait_until_done(ledger)

    failed = {id: result.error for id, result in results(ledger).items() if result.status == "failed"}
    assert list(failed) == ["5"]
    assert "ValueError" in failed["5"]
    assert "coffee" not in failed["5"]


@pytest.fixture
def as_on_a_gpu(monkeypatch):
    """The worker takes its models to be on a GPU. They still run on the CPU."""
    monkeypatch.setattr("claimstream.workers.loaded.choose_runtime", lambda _: SimpleNamespace(is_cuda=True))


def test_on_a_gpu_the_next_batch_runs_during_a_commit_whose_lease_is_kept(
    as_on_a_gpu, before_each_batch, monkeypatch
):
    batches, overdue, commit = [], [], Ledger.commit

    def slow_commit(ledger, lease, results):
        if not overdue:
            wait_for(lambda: len(batches) == 2, "the second batch")
            time.sleep(3)
            overdue.append(ledger.pick(Lane.BACKFILL, 1))
        return commit(ledger, lease, results)

    monkeypatch.setattr(Ledger, "commit", slow_commit)
    before_each_batch(batches.append)
    with open_database(Settings(lease_seconds=2, max_batch_posts=1)) as database:
        ledger = Ledger(database)
        accept(ledger, 1, 2)
        with embedded_runner(database.settings):
            wait_until_done(ledger)
        assert (overdue, len(batches), ledger.status().no_claim) == ([None], 2, 2)


def test_on_a_gpu_a_result_that_cannot_be_stored_fails_its_post_alone(as_on_a_gpu, ledger, monkeypatch):
    commit = Ledger.commit

    def choke(ledger, lease, results):
        if any(post.id == "5" for post in lease.posts):
            raise ValueError
        return commit(ledger, lease, results)

    monkeypatch.setattr(Ledger, "commit", choke)
    accept(ledger, *range(6))
    with embedded_runner(Settings()):
        wait_until_done(ledger)
    assert [id for id, result in results(ledger).items() if result.status == "failed"] == ["5"]


def test_a_broken_process_refunds_its_batch_and_interrupts_the_command(
    ledger, before_each_batch, monkeypatch
):
    def lost_device(*_):
        raise RuntimeError("the device is lost")

    before_each_batch(lambda posts: (monkeypatch.setattr(Checker, "warm_up", lost_device), lost_device()))
    accept(ledger, 1)
    silent_pipe, _ = os.pipe()

    with pytest.raises(ClaimstreamError, match=r"known-good.*device is lost"), embedded_runner(Settings()):
        os.read(silent_pipe, 1)

    assert take(ledger, Lane.BACKFILL).attempts == 1


def test_stopping_hands_back_an_unfinished_batch_at_no_cost(ledger, stuck):
    accept(ledger, 1, 2)

    with embedded_runner(Settings(shutdown_seconds=0)):
        assert stuck.wait(120)

    lease = take(ledger, Lane.BACKFILL)
    assert (len(lease.posts), lease.attempts) == (2, 1)


def test_a_hung_model_ends_the_command_and_counts_as_an_attempt(ledger, stuck):
    accept(ledger, 1)
    settings = Settings(batch_timeout_seconds=1, shutdown_seconds=0)

    with pytest.raises(ClaimstreamError, match="no answer in 1 s"), embedded_runner(settings):
        time.sleep(120)

    assert take(ledger, Lane.BACKFILL).attempts == 2


def test_a_model_that_is_slow_to_load_is_not_taken_for_hung(ledger, before_each_batch, monkeypatch):
    def load_slowly(_):
        with monkeypatch.context() as patch:
            patch.setattr(running, "_shared_backend", lambda *_: time.sleep(4))
            running._load_backend(None, None)

    before_each_batch(load_slowly)
    accept(ledger, 1)

    with embedded_runner(Settings(batch_timeout_seconds=2)):
        wait_until_done(ledger)

    assert results(ledger)["1"].status == "no_claim"


def test_only_a_server_proves_the_models_that_no_post_needs(ledger, monkeypatch):
    def broken(*_):
        raise RuntimeError("the classifier is broken")

    monkeypatch.setattr(Verifier, "warm_up", broken)
    accept(ledger, 1)
    with embedded_runner(Settings()):
        wait_until_done(ledger)

    with (
        pytest.raises(ClaimstreamError, match="classifier is broken"),
        embedded_runner(Settings(), preload=True),
    ):
        time.sleep(120)


def test_an_outage_of_the_database_is_waited_out_and_is_no_attempt(
    postgres_server, postgres_url, before_each_batch
):
    settings = Settings(database_url=postgres_url, max_attempts=1)
    batches, down = [], threading.Event()

    def stop_postgres_once(posts):
        batches.append(posts)
        if not down.is_set():
            postgres_server.stop()
            down.set()

    before_each_batch(stop_postgres_once)
    with open_database(settings) as database:
        ledger = Ledger(database)
        accept(ledger, 1)
        with embedded_runner(settings):
            assert down.wait(120)
            try:
                wait_for(lambda: len(batches) > 1, "the runner to meet the outage")
            finally:
                postgres_server.start()
            wait_until_done(ledger)

        assert results(ledger)["1"].status == "no_claim"


def test_metrics_count_only_the_results_that_were_stored(ledger, before_each_batch):
    before_each_batch(lambda posts: ledger.accept([Deletion("test", "2")], Lane.LIVE))
    accept(ledger, 1, 2, 3)
    before = stored_count()

    with embedded_runner(Settings()):
        wait_until_done(ledger)

    assert stored_count() - before == 2


def test_a_dead_process_s_leases_are_taken_over_at_once():
    with open_database(Settings(lease_seconds=3600)) as database:
        ledger = Ledger(database)
        accept(ledger, 1)
        take(ledger, Lane.BACKFILL)

        with embedded_runner(database.settings):
            wait_until_done(ledger)

        assert results(ledger)["1"].status == "no_claim"


def test_a_second_process_waits_for_the_first_and_then_takes_over(ledger, before_each_batch, caplog):
    caplog.set_level("INFO", "claimstream")
    checked_by = []
    before_each_batch(lambda posts: checked_by.append(threading.current_thread()))
    first, second = embedded_runner(Settings()), embedded_runner(Settings())

    first.__enter__()
    accept(ledger, 1)
    wait_until_done(ledger)
    with second:
        wait_for(lambda: "Another claimstream process" in caplog.text, "the second to find the lock taken")
        accept(ledger, 2)
        wait_until_done(ledger)
        first.__exit__(None, None, None)
        accept(ledger, 3)
        wait_until_done(ledger)

    assert checked_by[0] is checked_by[1] is not checked_by[2]


def test_another_profile_than_the_database_s_is_refused(ledger):
    require_deployment(ledger.database)

    with (
        pytest.raises(UsageError, match=r"profile fast.*accurate"),
        embedded_runner(Settings(profile="accurate")),
    ):
        pytest.fail("the command ran")


def test_claims_have_joined_their_narratives_when_an_embedded_command_ends(ledger):
    texts = [
        "The Aldren dam has burst above the town.",
        "The Aldren dam collapsed last night.",
        "School lunches now contain insects.",
    ]
    ledger.accept([arrival(text, text) for text in texts], Lane.BACKFILL)
    drain(ledger)
    with embedded_runner(Settings()):
        pass
    assert [len(one.claim_ids) for one in Narratives(ledger.database).page().narratives] == [2, 1]
