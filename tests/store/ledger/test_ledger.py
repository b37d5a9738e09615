from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from claimstream.schemas.events import Cursor, Lane, Reject
from claimstream.schemas.faults import Fault
from claimstream.schemas.ledger import Receipt
from claimstream.schemas.results import Status
from claimstream.store.ledger.backfills import backfills_of
from claimstream.store.reports.results import Results
from claimstream.store.tables import records
from tests.store.scenes import arrival, checked, drain, let_pass, results, states, take


def test_a_post_goes_from_accepted_to_the_result_that_was_committed(ledger):
    time = datetime(2026, 6, 1, 12, tzinfo=UTC)
    sent = arrival("1", author="ann", source="a.csv", url="https://example.org/1", created_at=time)
    assert ledger.accept([sent], Lane.LIVE) == Receipt(new=1)
    assert results(ledger)["1"].status is Status.PENDING

    lease = take(ledger)
    assert lease.posts == (sent.post,)
    [stored] = ledger.commit(lease, [checked(sent.post).model_copy(update={"fallback": Fault.CUT_OFF})])

    fields = sent.post.model_dump(include={"author", "source", "url", "created_at"})
    assert results(ledger) == {"1": stored.model_copy(update=fields)}
    assert stored.timings_ms["total"] == pytest.approx(stored.timings_ms["queue"] + 12, abs=0.02)
    assert states(ledger) == {"checked": 1}
    assert ledger.status().verdicts["refuted"] == 1
    ledger.housekeeping()
    assert states(ledger) == {"checked": 1}


def test_accepting_the_same_events_again_adds_nothing(ledger):
    events = [arrival("1"), arrival("1"), arrival("2"), Reject("a.csv", 4, "no text")]
    assert ledger.accept(events, Lane.BACKFILL) == Receipt(new=2, duplicates=1, rejects=1)
    drain(ledger)
    assert ledger.accept(events, Lane.BACKFILL) == Receipt(duplicates=3, rejects=1)
    assert states(ledger) == {"checked": 2}
    assert ledger.status().rejected == 1
    assert Results(ledger.database).rejects() == [events[-1]]


def test_the_cursor_and_the_counts_commit_with_the_posts(ledger):
    assert ledger.cursor("feed") is None
    ledger.accept([arrival("1")], Lane.LIVE, cursor=Cursor("feed", "10"), sampled_out=5, gaps=1)
    ledger.accept([], Lane.LIVE, cursor=Cursor("feed", "11"))
    with pytest.raises(TypeError):
        ledger.accept([arrival("2")], Lane.LIVE, cursor=Cursor("feed", "12"), sampled_out=1, gaps=None)
    assert list(results(ledger)) == ["1"]
    assert ledger.cursor("feed") == "11"
    assert (ledger.status().sampled_out, ledger.status().gaps) == (5, 1)


def test_a_rerun_waits_for_posts_that_another_file_brought(ledger):
    ledger.accept([arrival(id, file="a.csv", record=id) for id in (1, 2, 3)], Lane.BACKFILL)
    ledger.accept([arrival(3, file="b.csv", record=record) for record in (1, 2)], Lane.BACKFILL)
    assert ledger.progress(["b.csv"]) == {Status.PENDING: 1}
    lease = take(ledger, Lane.BACKFILL, 2)
    ledger.commit(lease, [checked(post) for post in lease.posts])
    assert ledger.progress(["a.csv", "b.csv"]) == {Status.CHECKED: 2, Status.PENDING: 1}
    held = select(records.c.record).where(records.c.backfill.in_(backfills_of(["b.csv"])))
    with ledger.database.read() as transaction:
        assert sorted(transaction.scalars(held)) == [1, 2]
    ledger.restart_file("b.csv")
    assert ledger.progress(["b.csv"]) == {}


@pytest.mark.parametrize("crashes", [True, False])
def test_a_poison_post_fails_alone_and_its_batch_mates_finish(ledger, crashes):
    ledger.accept([arrival(id) for id in range(16)], Lane.LIVE)
    sizes = []
    while lease := take(ledger, limit=16):
        if all(post.id != "5" for post in lease.posts):
            ledger.commit(lease, [checked(post) for post in lease.posts])
            continue
        sizes.append(len(lease.posts))
        if crashes:
            let_pass(ledger, seconds=61)
        else:
            ledger.fail(lease, "ValueError")
    assert sizes == [16, 4, 1, 1, 1]
    assert states(ledger) == {"checked": 15, "failed": 1}
    assert ("died" if crashes else "ValueError") in results(ledger)["5"].error

    assert ledger.retry() == 1
    drain(ledger)
    assert states(ledger) == {"checked": 16}
    assert results(ledger)["5"].error is None


def test_a_refunded_attempt_does_not_count(ledger):
    ledger.accept([arrival("1")], Lane.LIVE)
    for _ in range(5):
        lease = take(ledger)
        assert lease.attempts == 1
        ledger.refund(lease)
    assert ledger.commit(lease, [checked(lease.posts[0])]) == []
    assert states(ledger) == {"pending": 1}
