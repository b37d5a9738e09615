import pytest
from sqlalchemy import text

from claimstream.schemas.events import AccountRemoval, Deletion, Lane
from claimstream.schemas.ledger import Selection
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.erasure import erase_selection
from claimstream.store.ledger.ledger import Ledger
from tests.store.ledger.test_removal import MARKER, everything_stored, toot
from tests.store.scenes import arrival, checked, claim, drain, results, take

PARENT, REPLY = f"Meet mayor {MARKER}.", "She earns 90,000."


def contexts(ledger):
    return {post.id: post.context for post in take(ledger).posts}


def resolve(post):
    """As a normalizer would, name who "she" is."""
    return checked(
        post, claim(post.text.replace("She", post.context.split()[-1]) if post.context else post.text)
    )


def is_gone(ledger, url):
    ledger.housekeeping()
    return MARKER not in everything_stored(ledger.database, url)


def test_a_lease_brings_the_context_that_came_with_the_post_or_else_the_stored_parent(ledger):
    ledger.accept(
        [
            toot("by id", REPLY, context_id="uri"),
            toot("uri", PARENT, alias="7"),
            toot("by alias", REPLY, context_id="7"),
            toot("own", REPLY, context_id="uri", context="As it was quoted."),
            toot("itself", REPLY, context_id="itself"),
            arrival("other platform", REPLY, context_id="uri", platform="bluesky"),
            arrival("1", "A row.", source="a.csv"),
            arrival("same file", REPLY, context_id="1", source="a.csv"),
            arrival("other file", REPLY, context_id="1", source="b.csv"),
        ],
        Lane.LIVE,
    )
    found = {id: context for id, context in contexts(ledger).items() if context}
    assert found == {"by id": PARENT, "by alias": PARENT, "own": "As it was quoted.", "same file": "A row."}


def test_a_context_is_cut_to_the_room_that_the_post_leaves():
    with open_database(Settings(max_post_characters=20)) as database:
        ledger = Ledger(database)
        replies = [toot("1", REPLY, context_id="0"), toot("2", REPLY, context=PARENT)]
        ledger.accept([toot("0", "Meet her."), *replies], Lane.LIVE)
        assert contexts(ledger) == {"0": None, "1": "Mee", "2": "Mee"}


@pytest.mark.parametrize("removal", [Deletion("mastodon", "0"), AccountRemoval("mastodon", "ann")])
def test_an_erased_parent_leaves_its_replies_and_their_claims_and_no_late_reply_restores_it(
    ledger, database_url, removal
):
    def replies(name):
        ways = [
            {"context_id": "0"},
            {"context_id": "0", "context": f"RT {PARENT}"},
            {"context": f"{PARENT} "},
        ]
        return [toot(f"{name} {number}", REPLY, **way) for number, way in enumerate(ways)]

    ledger.accept([toot("0", PARENT, author="ann"), *replies("checked")], Lane.LIVE)
    ledger.accept([toot("unaided", "Fares rose.", context_id="0")], Lane.LIVE)
    drain(ledger, resolve)
    ledger.accept(replies("held"), Lane.LIVE)
    lease = take(ledger)
    with ledger.database.write() as transaction:
        transaction.execute(text("ANALYZE"))

    ledger.accept([removal], Lane.LIVE)
    assert ledger.commit(lease, list(map(resolve, lease.posts))) == []
    ledger.accept(replies("late"), Lane.LIVE)

    assert is_gone(ledger, database_url)
    assert results(ledger)["unaided"].status == "checked"
    drain(ledger, resolve)
    assert [one.text for result in results(ledger).values() for one in result.claims].count(REPLY) == 9


@pytest.mark.parametrize("on_request", [False, True])
def test_a_parent_that_was_never_stored_is_erased_by_its_id(ledger, database_url, on_request):
    ledger.accept([toot("1", REPLY, context_id="0", context=PARENT)], Lane.LIVE)
    drain(ledger, resolve)
    if on_request:
        assert erase_selection(ledger.database, Selection(post_id="0")).contexts == 1
    else:
        ledger.accept([Deletion("mastodon", "0")], Lane.LIVE)
    ledger.accept([toot("2", REPLY, context_id="0", context=PARENT)], Lane.LIVE)
    assert is_gone(ledger, database_url)


def test_a_files_row_is_erased_as_context_and_a_reply_to_another_with_its_text_is_not(ledger):
    def row(id, text, **fields):
        return arrival(id, text, source="a.csv", **fields)

    replies = [row(f"to {id}", REPLY, context_id=id, context=PARENT) for id in "01"]
    ledger.accept([row("0", PARENT), row("1", PARENT), *replies], Lane.LIVE)
    erase_selection(ledger.database, Selection(post_id="0"))
    ledger.accept([row(f"late {id}", REPLY, context_id=id, context=PARENT) for id in "01"], Lane.LIVE)
    assert {id for id, context in contexts(ledger).items() if context} == {"to 1", "late 1"}


def test_a_top_level_reddit_comment_finds_its_submission(ledger):
    submission = arrival("a1", PARENT, platform="reddit")
    ledger.accept(
        [submission, arrival("c1", REPLY, platform="reddit-comment", context_id="t3_a1")], Lane.LIVE
    )

    assert contexts(ledger)["c1"] == PARENT
