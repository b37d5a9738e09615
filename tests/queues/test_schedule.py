import pytest

from claimstream.evidence import library
from claimstream.queues import schedule as schedule_module
from claimstream.queues.schedule import GATHER_SECONDS, Capacity, Schedule
from claimstream.schemas.events import Lane
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from tests.store.scenes import arrival

ONE_WORKER = Capacity(1, dict.fromkeys(Lane, 4))


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(schedule_module, "time", Clock())
    return schedule_module.time


@pytest.fixture
def ledger():
    with open_database(Settings(lease_seconds=3600)) as database:
        yield Ledger(database)


def accept(ledger, lane, ids):
    ledger.accept([arrival(f"{lane}-{id}") for id in ids], lane)


def test_backfill_keeps_its_share_while_live_posts_fill_every_turn(ledger, clock):
    for lane in Lane:
        accept(ledger, lane, range(200))
    schedule = Schedule(ledger)

    lanes = []
    for _ in range(30):
        clock.now += Settings().batch_seconds
        lanes.append(schedule.next_batch(Lane.LIVE, ONE_WORKER).lane)

    assert lanes == 3 * [*9 * [Lane.LIVE], Lane.BACKFILL]


def test_a_trickle_of_live_posts_is_gathered_and_a_flood_is_not_held_up(ledger, clock):
    schedule = Schedule(ledger)

    def next_size():
        batch = schedule.next_batch(Lane.LIVE, ONE_WORKER)
        return batch and len(batch.numbers)

    accept(ledger, Lane.LIVE, [0])
    assert next_size() == 1
    accept(ledger, Lane.LIVE, range(1, 10))
    assert next_size() is None
    clock.now += GATHER_SECONDS
    assert [next_size(), next_size(), next_size()] == [4, 4, 1]


def test_backfill_waits_for_new_evidence_and_live_posts_do_not(ledger, clock):
    for lane in Lane:
        accept(ledger, lane, range(4))
    library.add_rows(ledger.database, [{"text": "The bridge opened in May."}], origin="test")
    schedule = Schedule(ledger)

    assert schedule.next_batch(Lane.BACKFILL, ONE_WORKER) is None
    assert schedule.next_batch(Lane.LIVE, ONE_WORKER).lane is Lane.LIVE
