import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import permutations
from pathlib import Path

import pytest
from sqlalchemy import select, text

from claimstream.schemas.events import AccountRemoval, Deletion, Lane, Repost
from claimstream.schemas.ledger import Receipt, Selection
from claimstream.schemas.values import digest
from claimstream.store.claims.merging import merge_claims
from claimstream.store.ledger.erasure import count_erasable, erase_selection
from claimstream.store.tables import claims, reposts
from scripts.servers import find_program
from tests.store.scenes import arrival, at_minute, checked, claim, count_rows, drain, results, states, take

MARKER = "zanzibarquux"


def toot(id, text=None, minutes=None, **fields):
    edited_at = None if minutes is None else at_minute(minutes)
    return arrival(id, text, platform="mastodon", edited_at=edited_at, **fields)


def claim_texts(ledger):
    with ledger.database.read() as transaction:
        return set(transaction.scalars(select(claims.c.text)))


def everything_stored(database, url):
    """What a backup, or a look at the files, would find."""
    if not database.is_postgres:
        return b"".join(path.read_bytes() for path in Path(database.name).parent.glob("*.db*")).decode(
            "latin-1"
        )
    with database.read() as transaction:
        samples = transaction.scalars(text("SELECT s::text FROM pg_stats s WHERE schemaname = 'public'"))
    dump = subprocess.run([find_program("pg_dump", "postgresql"), url], capture_output=True, check=True)
    return dump.stdout.decode() + "".join(samples)


def test_an_edit_is_checked_again_and_the_old_claim_loses_its_text(ledger):
    ledger.accept([toot("1", "Ten died.")], Lane.LIVE)
    drain(ledger)
    assert ledger.accept([toot("1", "Two died.", minutes=1)], Lane.LIVE) == Receipt(edits=1)
    assert (results(ledger)["1"].claims, states(ledger)) == ((), {"pending": 1})
    drain(ledger)
    assert claim_texts(ledger) == {None, "Two died."}
    assert ledger.status().accepted == 1


@pytest.mark.parametrize("together", [True, False])
def test_the_latest_edit_wins_in_whatever_order_the_versions_come(ledger, together):
    for id, versions in enumerate(permutations([("first", None), ("second", 1), ("third", 2)])):
        events = [toot(id, *version) for version in versions]
        for batch in [events] if together else [[event] for event in events]:
            ledger.accept(batch, Lane.LIVE)
    assert [result.text for result in results(ledger).values()] == ["third"] * 6


def test_an_edit_that_leaves_the_text_alone_is_not_checked_again(ledger):
    ledger.accept([toot("1", "Ten died.")], Lane.LIVE)
    drain(ledger)
    assert ledger.accept([toot("1", "Ten died.", minutes=1)], Lane.LIVE) == Receipt(duplicates=1)
    assert states(ledger) == {"checked": 1}


def test_a_worker_cannot_commit_a_post_that_was_edited_or_deleted_meanwhile(ledger):
    ledger.accept([toot("edited", "Old."), toot("deleted", "Gone."), toot("kept", "Kept.")], Lane.LIVE)
    lease = take(ledger)
    ledger.accept([toot("edited", "New.", minutes=1), Deletion("mastodon", "deleted")], Lane.LIVE)
    stored = ledger.commit(lease, [checked(post) for post in lease.posts])
    assert [result.post_id for result in stored] == ["kept"]
    drain(ledger)
    assert claim_texts(ledger) == {"New.", "Kept."}


@pytest.mark.parametrize("together", [True, False])
def test_a_delete_is_final_whether_it_comes_first_or_last_and_by_id_or_alias(ledger, together):
    count = 0
    for name in ("uri", "local"):
        for order in permutations(range(3)):
            count += 1
            events = [
                toot(f"uri{count}", author="ann"),
                toot(f"uri{count}", "Edited.", minutes=1, alias=f"local{count}"),
                Deletion("mastodon", f"{name}{count}"),
            ]
            events = [events[index] for index in order]
            for batch in [events] if together else [[event] for event in events]:
                ledger.accept(batch, Lane.LIVE)
            ledger.accept(events, Lane.BACKFILL)
    assert ledger.retry() == 0
    assert states(ledger) == {"deleted": count}
    assert {(result.text, result.author) for result in results(ledger).values()} == {(None, None)}


def test_a_post_and_its_delete_meet_when_two_producers_race(ledger):
    streams = [[toot(id) for id in range(25)], [Deletion("mastodon", str(id)) for id in range(25)]]
    with ThreadPoolExecutor(2) as pool:
        for pair in zip(*streams, strict=True):
            list(pool.map(lambda event: ledger.accept([event], Lane.LIVE), pair))
    assert states(ledger) == {"deleted": 25}


def test_deletes_of_posts_that_never_came_count_as_nothing(ledger):
    ledger.accept([arrival("1"), arrival("1", platform="bluesky")], Lane.LIVE)
    unseen = [Deletion("mastodon", "1"), AccountRemoval("mastodon", "ann"), Repost("mastodon", "1", "bob")]
    assert ledger.accept(unseen, Lane.LIVE) == Receipt()
    assert states(ledger) == {"pending": 2}


def test_removing_an_account_takes_its_posts_and_reposts_on_that_platform_only(ledger):
    reposted = [Repost("mastodon", "bob's", "ann"), Repost("bluesky", "namesake's", "ann")]
    ledger.accept(
        [
            toot("ann's", author="ann"),
            toot("bob's", author="bob"),
            arrival("namesake's", platform="bluesky", author="ann"),
        ],
        Lane.LIVE,
    )
    assert ledger.accept(reposted * 2, Lane.LIVE) == Receipt(reposts=2)
    assert ledger.accept([AccountRemoval("mastodon", "ann")], Lane.LIVE) == Receipt(deletions=1)

    restored = toot("after restoring", author="ann", created_at=datetime.now(UTC) + timedelta(hours=1))
    ledger.accept([toot("replayed", author="ann", created_at=at_minute(0)), restored, *reposted], Lane.LIVE)
    assert {id for id, result in results(ledger).items() if result.text is None} == {"ann's", "replayed"}
    assert count_rows(ledger, reposts) == 1


@pytest.mark.parametrize("on_request", [False, True])
def test_ids_that_name_the_author_go_with_the_account_but_not_with_one_post(ledger, database_url, on_request):
    ids = [f"https://example.org/users/{MARKER}/statuses/{number}" for number in range(3)]
    events = [toot(id, "Ten died.", author=MARKER) for id in ids]
    ledger.accept([*events[:2], Deletion("mastodon", ids[0])], Lane.LIVE)
    assert results(ledger)[ids[0]].status == "deleted"

    if on_request:
        ledger.accept(events, Lane.LIVE)
        assert erase_selection(ledger.database, Selection(author=MARKER)).deletions == 2
    else:
        assert ledger.accept([AccountRemoval("mastodon", MARKER)], Lane.LIVE).deletions == 1
    ledger.accept(events, Lane.LIVE)
    ledger.housekeeping()
    assert states(ledger) == {"deleted": 3}
    assert MARKER not in everything_stored(ledger.database, database_url)


def test_a_claim_keeps_its_text_until_its_last_post_goes_and_regains_it_with_a_new_one(ledger):
    ledger.accept([toot("1", "Ten died."), toot("2", "Ten died.")], Lane.LIVE)
    drain(ledger)
    ledger.accept([Deletion("mastodon", "1")], Lane.LIVE)
    assert claim_texts(ledger) == {"Ten died."}
    ledger.accept([Deletion("mastodon", "2"), toot("3", "Ten died.")], Lane.LIVE)
    assert claim_texts(ledger) == {None}
    drain(ledger)
    assert [claim.text for claim in results(ledger)["3"].claims] == ["Ten died."]


def test_a_merged_claim_loses_its_text_with_the_last_post_that_worded_it_so(ledger):
    ledger.accept(
        [toot("1", "Ten died."), toot("2", "Ten were killed."), toot("3", "Ten were killed.")], Lane.LIVE
    )
    drain(ledger)
    merge_claims(ledger.database, digest("Ten were killed."), digest("Ten died."), reviewer="ann")
    ledger.accept([Deletion("mastodon", "2")], Lane.LIVE)
    assert claim_texts(ledger) == {"Ten died.", "Ten were killed."}
    ledger.accept([Deletion("mastodon", "3")], Lane.LIVE)
    assert claim_texts(ledger) == {"Ten died.", None}


def test_erasing_narrows_by_every_field_that_is_given(ledger):
    ledger.accept(
        [toot(f"{author} {source}", author=author, source=source) for author in "ab" for source in "xy"]
        + [Repost("mastodon", "b x", "a"), Repost("mastodon", "b y", "a")],
        Lane.LIVE,
    )
    assert count_erasable(ledger.database, Selection(author="a")) == 2
    assert erase_selection(ledger.database, Selection(author="a", source="x")) == Receipt(
        deletions=1, reposts=1
    )
    assert erase_selection(ledger.database, Selection(source="x")) == Receipt(deletions=1)
    assert [id for id, result in results(ledger).items() if result.text] == ["a y", "b y"]


def test_no_trace_of_removed_text_is_left_in_a_dump_or_in_the_files(ledger, database, database_url):
    def marked(id, repeat=1, **fields):
        fields = {"author": f"{MARKER} {id}", "url": f"https://example.org/{MARKER}"} | fields
        return toot(id, f"{id} says {MARKER}. " * repeat, **fields)

    kept = [toot(id, f"Harmless {id}.") for id in range(40)]
    ledger.accept([marked("failing")], Lane.LIVE)
    while lease := take(ledger):
        ledger.fail(lease, f"Cannot read {MARKER}")
    ledger.accept(
        [marked("deleted", 2000), marked("removed"), marked("erased", source="a.csv"), *kept], Lane.BACKFILL
    )
    ledger.accept([marked("edited", author=None, url=None), Repost("mastodon", "0", MARKER)], Lane.LIVE)
    drain(ledger, lambda post: checked(post, claim(post.text[:80])))
    ledger.accept([marked("held")], Lane.LIVE)
    lease = take(ledger)
    with database.write() as transaction:
        transaction.execute(text("ANALYZE"))
    assert MARKER in everything_stored(database, database_url)

    deletions = [Deletion("mastodon", id) for id in ("deleted", "held", "failing", "late")]
    ledger.accept([*deletions, AccountRemoval("mastodon", f"{MARKER} removed")], Lane.LIVE)
    ledger.accept([marked("late"), toot("edited", "Clean.", minutes=1)], Lane.LIVE)
    ledger.commit(lease, [checked(post) for post in lease.posts])
    erase_selection(database, Selection(source="a.csv"))
    ledger.housekeeping()

    stored = everything_stored(database, database_url)
    assert "Harmless 39." in stored
    assert MARKER not in stored
