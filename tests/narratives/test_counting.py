"""The short cuts give what counting everything gives."""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import update

from claimstream.schemas.claims import DENIAL, ClaimFilter, Order
from claimstream.schemas.events import Lane, Repost
from claimstream.schemas.results import Verdict
from claimstream.store.narratives.membership import place_claims
from claimstream.store.reports import narrative_leaders, tops
from claimstream.store.reports import narratives as listing
from claimstream.store.reports.narrative_details import read_details
from claimstream.store.reports.narrative_leaders import count_leaders
from claimstream.store.reports.narratives import Narratives
from claimstream.store.reports.spread import NARRATIVES, count_reach
from claimstream.store.tables import claims
from tests.narratives.stories import CLOSED, CRACKED, OPEN, SHUT, join_all, made, tell
from tests.store.scenes import arrival, at_minute, checked, drain

DAY = timedelta(days=1)


@pytest.fixture
def crowd(ledger, database):
    """Stories of very different sizes. In the largest, two accounts do all the posting."""
    chance, now = random.Random(0), datetime.now(UTC)
    arrivals, said = {lane: [] for lane in Lane}, {}
    for number in range(150):
        id, story = str(number), int(20 ** chance.random())
        said[id] = [
            made(
                f"{DENIAL * (chance.random() < 0.1)}Story {story} has {count} parts.",
                chance.choice(list(Verdict)),
                asks=chance.random() < 0.1,
            )
            for count in chance.sample(range(4), chance.choice([1, 1, 2]))
        ]
        author = f"user {chance.randrange(2 if story == 1 else 30)}"
        time = chance.choice([None, now - 0.5 * DAY, now - 1.5 * DAY, now - 9 * DAY])
        post = arrival(id, author=author, platform="p", created_at=time)
        arrivals[chance.choice([Lane.LIVE, Lane.BACKFILL])].append(post)
    for lane in (Lane.BACKFILL, Lane.LIVE):
        ledger.accept(arrivals[lane], lane)
    drain(ledger, lambda post: checked(post, *said[post.id]))
    ledger.accept(
        [Repost("p", str(chance.randrange(5)), f"user {number}") for number in range(40)], Lane.LIVE
    )
    with database.write() as transaction:
        every = (claim for own in said.values() for claim in own)
        place_claims(transaction, {one.claim_id: (f"story-{one.text.split()[-4]}", False) for one in every})
        unjoined = claims.c.id == said["7"][0].claim_id
        transaction.execute(update(claims).where(unjoined).values(narrative_id=None))


@pytest.mark.usefixtures("crowd")
def test_the_leaders_are_those_of_a_full_count_on_every_page(database, monkeypatch):
    filters = (
        ClaimFilter(),
        ClaimFilter(order=Order.GROWTH, dated=True),
        ClaimFilter(order=Order.GROWTH, window=DAY, dated=True),
        ClaimFilter(window=DAY / 24, min_spread=2),
        ClaimFilter(order=Order.NEWEST),
    )
    with database.read() as transaction:
        for only in filters:
            whole = count_reach(transaction, only, None, None, NARRATIVES)
            assert len(whole) > 3
            for start in range(0, len(whole), 3):
                after = whole[start - 1].place if start else None
                assert count_leaders(transaction, only, after, 3) == whole[start : start + 3]
        monkeypatch.setattr(narrative_leaders, "_MOST_CANDIDATES", 2)
        assert count_leaders(transaction, filters[0], None, 1) == count_reach(
            transaction, filters[0], None, 1, NARRATIVES
        )


@pytest.mark.usefixtures("crowd")
def test_a_search_is_ranked_alike_with_and_without_a_remembered_top(database, monkeypatch):
    monkeypatch.setattr(listing, "_TOP", 3)
    monkeypatch.setattr(tops, "_SLOW_SECONDS", 0)
    lists, only = Narratives(database), ClaimFilter(search='"2 parts"')
    expected = tuple(lists.stream(only))
    assert len(expected) > 4
    assert lists.page(only).narratives == expected
    lists.page(limit=1)
    first = lists.page(only, limit=2)
    assert first.narratives + lists.page(only, after=first.after).narratives == expected


@pytest.mark.usefixtures("crowd")
def test_a_narratives_own_page_has_the_figures_of_the_list(database):
    listed = Narratives(database).page().narratives
    assert len(listed) > 10
    assert tuple(read_details(database, one.narrative_id, 1).narrative for one in listed) == listed
    assert read_details(database, "unknown", 1) is None


def test_its_page_has_the_first_post_the_posters_and_a_timeline(ledger, database):
    ledger.accept([arrival("row", author="dee")], Lane.BACKFILL)
    drain(ledger, lambda post: checked(post, made(CLOSED), made(SHUT)))
    join_all(database)
    tell(ledger, OPEN, "eve", created_at=at_minute(1))
    tell(ledger, CRACKED, "fay", asks=True, created_at=at_minute(2))
    tell(ledger, SHUT, "cy", created_at=at_minute(3), platform="p")
    tell(ledger, SHUT, "bob", created_at=at_minute(4))
    id = tell(ledger, CLOSED, "bob", "ann", created_at=at_minute(5))
    ledger.accept([Repost("p", f"cy: {SHUT}", "gus")], Lane.LIVE)

    details = read_details(database, id, 3)
    assert (details.first_post.author, details.first_post.reposts) == ("cy", 1)
    assert list(details.posters.items()) == [("bob", 2), ("cy", 1), ("ann", 1)]
    assert sum(details.timeline.counts, Counter()) == {"posts": 4, "denials": 1, "questions": 1, "reposts": 1}
    assert read_details(database, id, 9).posters["dee"] == 1
