from datetime import UTC, datetime, timedelta

import pytest

from claimstream.schemas.events import AccountRemoval, Lane, Repost
from claimstream.store.tables import reposts
from tests.store.scenes import arrival, at_minute, count_rows, results


def post(id, time, author="ann"):
    return arrival(id, platform="bluesky", author=author, created_at=time)


def takedown(time):
    return AccountRemoval("bluesky", "ann", until=time)


def erased(ledger):
    return {id for id, result in results(ledger).items() if result.status == "deleted"}


@pytest.mark.parametrize("batch", [1, 10])
def test_what_follows_a_lifted_takedown_stands_however_often_it_is_replayed(ledger, batch):
    events = [
        post("bob's", at_minute(0), "bob"),
        post("cat's", at_minute(0), "cat"),
        post("before", at_minute(1)),
        Repost("bluesky", "bob's", "ann", at_minute(1)),
        takedown(at_minute(2)),
        post("after", at_minute(3)),
        Repost("bluesky", "cat's", "ann", at_minute(3)),
    ]
    for _ in range(2):
        for start in range(0, len(events), batch):
            ledger.accept(events[start : start + batch], Lane.LIVE)

        assert (erased(ledger), count_rows(ledger, reposts)) == ({"before"}, 1)


def test_the_latest_takedown_covers_posts_that_arrive_after_it(ledger):
    for minute in (1, 5, 1):
        ledger.accept([takedown(at_minute(minute))], Lane.LIVE)
    ledger.accept([post("between", at_minute(3)), post("after", at_minute(7))], Lane.LIVE)

    assert erased(ledger) == {"between"}


def test_a_stored_post_that_is_dated_in_the_future_goes_with_a_takedown(ledger):
    now = datetime.now(UTC)
    ledger.accept([post("future", now + timedelta(days=9))], Lane.LIVE)
    ledger.accept([takedown(now + timedelta(hours=1))], Lane.LIVE)

    assert erased(ledger) == {"future"}
