import pytest
from sqlalchemy import update

from claimstream.schemas.events import Deletion, Lane, Reject, Repost
from claimstream.settings import Settings
from claimstream.store import tables
from claimstream.store.database import open_database
from claimstream.store.heartbeats import beat, read_heartbeats, sign_off
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.charts import read_activity
from claimstream.store.tables import buckets, changes, claims, heartbeats, posts, rejects, tombstones
from tests.store.scenes import arrival, count_rows, drain, let_pass, no_claim, results, states, take


def test_live_posts_that_wait_too_long_move_to_the_backfill_lane_and_keep_their_lag(ledger):
    ledger.accept([arrival("old")], Lane.LIVE)
    let_pass(ledger, seconds=1000)
    ledger.accept([arrival("fresh")], Lane.LIVE)
    ledger.accept([arrival("archived")], Lane.BACKFILL)
    assert ledger.status().lanes[Lane.LIVE].lag_seconds >= 1000

    ledger.housekeeping()
    assert ledger.pending() == {Lane.LIVE: 1, Lane.BACKFILL: 2}
    assert ledger.live_backlog() == 2
    assert [post.id for post in take(ledger, Lane.BACKFILL, 1).posts] == ["old"]
    lanes = ledger.status().lanes
    assert lanes[Lane.LIVE].lag_seconds < 1000 <= lanes[Lane.BACKFILL].lag_seconds


def test_by_default_only_old_live_posts_without_a_claim_are_pruned_and_status_still_counts_them(ledger):
    ledger.accept([arrival("checked")], Lane.LIVE)
    drain(ledger)
    ledger.accept(
        [arrival("chatter", platform="x"), Repost("x", "chatter", "bob"), arrival("both")], Lane.LIVE
    )
    ledger.accept([arrival("archived"), arrival("both", file="a.csv", record=1)], Lane.BACKFILL)
    drain(ledger, no_claim)
    ledger.accept([arrival("unfinished")], Lane.LIVE)
    let_pass(ledger, days=8)
    ledger.accept([arrival("recent")], Lane.LIVE)
    lease = take(ledger, limit=1)
    ledger.commit(lease, [no_claim(lease.posts[0])])

    ledger.housekeeping()
    assert set(results(ledger)) == {"checked", "both", "archived", "unfinished", "recent"}
    assert states(ledger) == {"checked": 1, "no_claim": 4, "pending": 1}
    assert (ledger.status().accepted, ledger.status().pruned) == (6, 1)


def test_with_a_limit_on_checked_posts_nothing_of_them_is_left(database_url):
    with open_database(Settings(database_url=database_url, keep_checked_days=30)) as database:
        ledger = Ledger(database)
        ledger.accept([arrival("1"), Deletion("x", "2"), Reject("stream", None, "not JSON")], Lane.LIVE)
        drain(ledger)
        growing = [posts, claims, tables.post_claims, tables.verdicts, changes, tombstones, rejects]
        ledger.housekeeping()
        assert all(count_rows(ledger, table) for table in growing)

        times = [posts.c.finished_at, claims.c.last_seen_at, *(table.c.created_at for table in growing[-3:])]
        # Emptying a claim is a change too, which goes a month later.
        for _ in range(2):
            let_pass(ledger, *times, days=31)
            ledger.housekeeping()
        assert not any(count_rows(ledger, table) for table in growing)


@pytest.mark.parametrize(("days", "state"), [(2, "deleted"), (4, "pending")])
def test_a_delete_waits_for_its_post_as_long_as_a_replay_could_bring_it(ledger, days, state):
    ledger.accept([Deletion("x", "1")], Lane.LIVE)
    let_pass(ledger, tombstones.c.created_at, days=days)
    ledger.housekeeping()
    ledger.accept([arrival("1", platform="x")], Lane.LIVE)
    assert states(ledger) == {state: 1}


def test_hourly_buckets_outlive_the_fine_ones_and_hold_latency_histograms(ledger, database):
    ledger.accept([arrival("1"), arrival("2")], Lane.LIVE)
    drain(ledger)
    with database.write() as transaction:
        transaction.execute(update(buckets).values(start=buckets.c.start - 48 * 3600))
    ledger.housekeeping()

    fine, hourly = read_activity(database, 10, 72 * 360), read_activity(database, 3600, 72)
    assert not any(fine.timeline.counts)
    assert not fine.latencies
    assert [hourly.timeline.total(name) for name in ("accepted", "checked", "verdict:refuted")] == [2] * 3
    assert hourly.latencies["classify"] == {15: 2}


def test_a_process_that_falls_silent_is_listed_for_a_day(ledger, database):
    for name in ("killed", "stopped"):
        beat(database, "worker", name)
    sign_off(database, "worker", "stopped")
    let_pass(ledger, heartbeats.c.seen_at, hours=13)
    beat(database, "source", "jetstream", {"rate": 3})
    assert [(each.name, each.alive, each.details) for each in read_heartbeats(database)] == [
        ("jetstream", True, {"rate": 3}),
        ("killed", False, {}),
    ]
    let_pass(ledger, heartbeats.c.seen_at, hours=13)
    ledger.housekeeping()
    assert [each.name for each in ledger.status().processes] == ["jetstream"]
