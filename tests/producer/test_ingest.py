import threading
from collections import Counter
from contextlib import contextmanager

import pytest

from claimstream.errors import UnavailableError, UsageError
from claimstream.producer import selection
from claimstream.producer.ingest import Ingest
from claimstream.producer.sources import open_source
from claimstream.producer.sources.source import Delivery, Options, Source
from claimstream.producer.watchlist import Watchlist
from claimstream.schemas.events import Lane
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from scripts.servers import wait_for
from tests.fixtures.networks import Fault, FeedServer, JetstreamServer
from tests.store.scenes import arrival, drain, no_claim, results

EVERYTHING = Watchlist()


@pytest.fixture
def ledger(monkeypatch):
    monkeypatch.setattr(selection, "_MEASURE_EVERY_SECONDS", 0)
    with open_database(
        Settings(max_backlog=100, max_post_characters=500, reconnect_max_seconds=0.01)
    ) as database:
        yield Ledger(database)


@pytest.fixture
def jetstream():
    with JetstreamServer(2) as server:
        yield server


@contextmanager
def ingesting(ledger, kind, *urls, watchlist=EVERYTHING):
    sources = [open_source(kind, Options(kind, url), ledger.database.settings) for url in urls]
    with Ingest(ledger, sources, watchlist) as run:
        yield run


def wait_for_count(run, outcome, count):
    wait_for(lambda: run.counts[outcome] >= count, f"{count} {outcome}", pause=0.02)


class Endless(Source):
    can_wait = True
    read_so_far = 0

    def read(self, cursor):
        while True:
            self.read_so_far += 1
            yield Delivery([arrival(str(self.read_so_far))])


def test_reposts_edits_deletes_and_removals_pass_the_watchlist(ledger, jetstream):
    watchlist = Watchlist(keywords=frozenset({"flood"}))
    edited = jetstream.post("a", "A flood")
    deleted = jetstream.post("b", "The flood again")
    jetstream.post("c", "Flood!", did="did:plc:bob")
    jetstream.post("d", "Lunch")

    with ingesting(ledger, "jetstream", jetstream.url, watchlist=watchlist) as run:
        wait_for_count(run, "new", 3)
        drain(ledger)
        jetstream.repost(edited, "did:plc:cat")
        jetstream.post("d", "Dinner", operation="update")
        jetstream.post("a", "Only a puddle", operation="update")
        jetstream.delete("b")
        jetstream.remove_account("did:plc:bob")
        wait_for_count(run, "deletions", 2)

    assert run.counts == Counter(new=3, unwanted=2, reposts=1, edits=1, deletions=2)
    stored = results(ledger)
    assert (stored[edited].status, stored[edited].text) == ("pending", "Only a puddle")
    assert stored[deleted].status == "deleted"
    assert [result.text or result.author for result in stored.values()] == ["Only a puddle", None, None]


def test_rejects_and_gaps_reach_status_and_the_log(ledger, jetstream, caplog):
    jetstream.post("a", "first")
    with ingesting(ledger, "jetstream", jetstream.url) as run:
        wait_for_count(run, "new", 1)
    for rkey, text in (("b", "expired"), ("c", "x" * 501), ("d", "last")):
        jetstream.post(rkey, text)
    jetstream.oldest = 2
    jetstream.faults.extend([Fault("none"), Fault("send", frame="{")])

    with ingesting(ledger, "jetstream", jetstream.url) as run:
        wait_for_count(run, "new", 1)
        [process] = wait_for(lambda: ledger.status().processes, "a heartbeat")

    status = ledger.status()
    assert (status.accepted, status.rejected, status.gaps) == (2, 2, 1)
    assert (process.role, status.processes) == ("source", ())
    assert {"Posts were missed", "Rejected a record"} <= set(caplog.messages)


def test_past_the_backlog_limit_it_samples_says_so_counts_and_recovers(ledger, jetstream, caplog):
    def post(numbers):
        for number in numbers:
            jetstream.post(number, f"post {number}")

    post(range(101))
    with ingesting(ledger, "jetstream", jetstream.url) as run:
        wait_for(lambda: any("sampling" in message for message in caplog.messages), "the warning")
        post(range(101, 401))
        jetstream.delete(0)
        wait_for_count(run, "deletions", 1)
        overloaded = ledger.status()
        caplog.set_level("INFO", "claimstream")
        drain(ledger, no_claim)
        wait_for(lambda: any("every post is kept" in message for message in caplog.messages), "the recovery")
        post(range(401, 451))
        wait_for_count(run, "new", overloaded.accepted + 50)

    assert overloaded.accepted + overloaded.sampled_out == 401
    assert 101 < overloaded.accepted < 300
    assert ledger.status().sampled_out == overloaded.sampled_out


def test_a_large_backfill_does_not_set_off_sampling(ledger):
    ledger.accept([arrival(str(number)) for number in range(200)], Lane.BACKFILL)
    overload = selection.Overload(ledger)

    overload.measure()

    assert not overload.is_over


def test_a_source_that_can_wait_is_slowed_and_never_sampled(ledger, caplog):
    source = Endless(Options("endless"), ledger.database.settings)

    with Ingest(ledger, [source], EVERYTHING):
        wait_for(lambda: any("reading waits" in message for message in caplog.messages), "the warning")
        wait_for(lambda: ledger.status().accepted == source.read_so_far, "reading to stop")

    assert ledger.status().sampled_out == 0


def test_through_a_database_outage_reading_waits_in_bounded_memory_and_loses_nothing(ledger, monkeypatch):
    source, accept, failures = Endless(Options("endless"), ledger.database.settings), ledger.accept, []
    is_back = threading.Event()

    def accept_unless_away(*arguments, **named):
        if not is_back.is_set():
            failures.append(source.read_so_far)
            raise UnavailableError("The database is away.")
        return accept(*arguments, **named)

    monkeypatch.setattr(ledger, "accept", accept_unless_away)
    with Ingest(ledger, [source], EVERYTHING) as run:
        wait_for(lambda: len(failures) > 1, "a second attempt")
        is_back.set()
        wait_for_count(run, "new", failures[-1])

    assert failures[-1] <= 2001
    assert set(map(str, range(1, failures[-1] + 1))) <= results(ledger).keys()


def test_several_feeds_each_keep_their_own_cursor(ledger):
    with FeedServer() as first, FeedServer() as second:
        first.post("one")
        second.post("two")
        with ingesting(ledger, "rss", first.url, second.url) as run:
            wait_for_count(run, "new", 2)
        first.post("three")
        second.post("four")
        with ingesting(ledger, "rss", first.url, second.url) as run:
            wait_for_count(run, "new", 2)

    assert run.counts == Counter(new=2)


def test_a_source_that_fails_for_good_ends_the_run_with_its_error(ledger, jetstream):
    jetstream.faults.append(Fault("refuse", status=404))

    with pytest.raises(UsageError, match="HTTP 404"), ingesting(ledger, "jetstream", jetstream.url) as run:
        run.wait()
