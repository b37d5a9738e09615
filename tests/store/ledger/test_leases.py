from concurrent.futures import ThreadPoolExecutor

import pytest

from claimstream.schemas.events import Lane
from claimstream.schemas.results import Status
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.tables import posts, verdicts
from tests.store.scenes import arrival, checked, claim, count_rows, drain, let_pass, results, states, take


def ids(lease):
    return [post.id for post in lease.posts]


def test_a_sent_batch_goes_out_again_only_when_it_is_overdue(ledger):
    ledger.accept([arrival(id) for id in range(3)], Lane.BACKFILL)
    lost = ledger.pick(Lane.BACKFILL, 32)
    assert ledger.pick(Lane.BACKFILL, 32) is None
    let_pass(ledger, seconds=61)
    assert ledger.pick(Lane.BACKFILL, 32) == lost
    assert ledger.lease(lost.numbers).attempts == 1


def test_a_batch_that_could_not_be_sent_keeps_its_place(ledger):
    ledger.accept([arrival(id) for id in range(4)], Lane.BACKFILL)
    unsent = ledger.pick(Lane.BACKFILL, 2)
    ledger.release(unsent.numbers)
    assert ledger.pick(Lane.BACKFILL, 2, fresh_only=True) == unsent


def test_a_message_that_comes_twice_is_worked_on_once(ledger):
    ledger.accept([arrival("1")], Lane.LIVE)
    lease = take(ledger)
    ledger.release(lease.numbers)
    assert ledger.lease(lease.numbers) is None
    assert len(ledger.commit(lease, [checked(lease.posts[0])])) == 1
    assert ledger.lease(lease.numbers) is None
    assert ledger.commit(lease, [checked(lease.posts[0])]) == []
    assert states(ledger) == {"checked": 1}


def test_a_worker_that_wakes_after_losing_its_lease_changes_nothing(ledger):
    ledger.accept([arrival("1")], Lane.LIVE)
    frozen = take(ledger)
    let_pass(ledger, seconds=61)
    second = take(ledger)

    assert not ledger.renew(frozen)
    assert ledger.commit(frozen, [checked(frozen.posts[0], claim("Late."))]) == []
    assert ledger.fail(frozen, "late") == 0
    ledger.refund(frozen)

    ledger.commit(second, [checked(second.posts[0], claim("In time."))])
    assert [claim.text for claim in results(ledger)["1"].claims] == ["In time."]


def test_a_late_commit_stands_if_nobody_has_taken_the_posts(ledger):
    ledger.accept([arrival("1")], Lane.LIVE)
    lease = take(ledger)
    let_pass(ledger, seconds=600)
    assert len(ledger.commit(lease, [checked(lease.posts[0])])) == 1


def test_renewing_keeps_a_slow_batch_from_other_workers(ledger):
    ledger.accept([arrival("1")], Lane.LIVE)
    lease = take(ledger)
    let_pass(ledger, seconds=61)
    assert ledger.renew(lease)
    assert ledger.pick(Lane.LIVE, 32) is None


def test_reclaiming_ends_leases_at_once_and_still_counts_the_crash(ledger):
    ledger.accept([arrival("1"), arrival("2")], Lane.LIVE)
    take(ledger, limit=1)
    ledger.pick(Lane.LIVE, 1)
    ledger.reclaim()
    leases = [take(ledger), take(ledger)]
    assert [(ids(lease), lease.attempts) for lease in leases] == [(["1"], 2), (["2"], 1)]


def test_retries_go_out_ahead_of_fresh_posts_and_never_with_them(ledger):
    ledger.accept([arrival(id) for id in range(4)], Lane.BACKFILL)
    ledger.fail(take(ledger, Lane.BACKFILL, 2), "ValueError")
    assert ledger.pick(Lane.BACKFILL, 1, fresh_only=True).is_retry is False
    batch = ledger.pick(Lane.BACKFILL, 32)
    assert batch.is_retry
    assert ids(ledger.lease(batch.numbers)) == ["0", "1"]


def test_attempts_in_company_never_fail_a_post(ledger):
    ledger.accept([arrival("1"), arrival("2")], Lane.LIVE)
    numbers = ledger.pick(Lane.LIVE, 32).numbers
    assert [ledger.fail(ledger.lease(numbers), "ValueError") for _ in range(6)] == [0] * 6
    drain(ledger)
    assert states(ledger) == {"checked": 2}


def test_live_posts_go_oldest_first_until_the_lane_falls_behind(database_url):
    with open_database(Settings(database_url=database_url, newest_first_after_seconds=100)) as database:
        ledger = Ledger(database)
        for id in range(4):
            ledger.accept([arrival(id)], Lane.LIVE)
            ledger.accept([arrival(f"archived {id}")], Lane.BACKFILL)
        assert ids(take(ledger, limit=1)) == ["0"]
        ledger.refund(take(ledger, limit=1))
        let_pass(ledger, posts.c.queued_at, seconds=101)
        assert ids(take(ledger, limit=1)) == ["3"]
        assert ids(take(ledger, Lane.BACKFILL, 1)) == ["archived 0"]


def test_a_result_cannot_leave_a_post_pending(ledger):
    ledger.accept([arrival("1")], Lane.LIVE)
    lease = take(ledger)
    with pytest.raises(ValueError, match="pending"):
        ledger.commit(lease, [checked(lease.posts[0]).model_copy(update={"status": Status.PENDING})])


def test_racing_producers_and_workers_give_each_post_one_result_on_shared_claims(ledger):
    viral = [claim(f"Rumour {number}.") for number in range(4)]

    def work(worker):
        stored = []
        for start in range(0, 120, 20):
            ledger.accept([arrival(id) for id in range(start, start + 20)][:: (-1) ** worker], Lane.LIVE)
            while lease := take(ledger, limit=5):
                # Half of the workers name the claims in the opposite order.
                stored += ledger.commit(
                    lease, [checked(post, *viral[:: (-1) ** worker]) for post in lease.posts]
                )
        return [result.post_id for result in stored]

    with ThreadPoolExecutor(4) as pool:
        stored = [id for some in pool.map(work, range(4)) for id in some]
    assert sorted(map(int, stored)) == list(range(120))
    assert states(ledger) == {"checked": 120}
    assert count_rows(ledger, verdicts) == 4
