from datetime import date

import pytest

from claimstream.errors import UsageError
from claimstream.schemas.claims import CheckedClaim, StoredMention
from claimstream.schemas.events import Lane
from claimstream.schemas.results import Verdict
from claimstream.schemas.reviews import Ruling
from claimstream.schemas.values import digest
from claimstream.store.claims.copies import mentions_by_text
from claimstream.store.claims.editing import split_claim
from claimstream.store.claims.history import complete_id, read_history
from claimstream.store.claims.merging import merge_claims
from claimstream.store.claims.reviews import list_reviews, record_ruling, stream_reviewed
from tests.store.scenes import arrival, checked, claim, drain, results

BRIDGE, SHUT, FERRY = "The bridge is closed.", "The bridge is shut.", "The ferry is cancelled."
DAY = date(2026, 5, 1)


def as_bridge(post):
    mention = StoredMention(digest(BRIDGE), post.text, text_key=digest(post.text))
    return checked(post, CheckedClaim(**dict(claim(BRIDGE)), mention=mention))


def add(ledger, check=checked, as_of=None, **texts):
    ledger.accept([arrival(id, text, as_of=as_of) for id, text in texts.items()], Lane.BACKFILL)
    drain(ledger, check)


def claim_ids(ledger):
    return {id: [one.claim_id for one in result.claims] for id, result in results(ledger).items()}


def test_a_merged_claim_gives_way_to_its_target_for_old_and_later_posts(ledger):
    add(ledger, a=BRIDGE)
    add(ledger, lambda post: checked(post, verdict=Verdict.SUPPORTED), b=SHUT)
    add(ledger, as_of=DAY, c=SHUT)
    add(ledger, lambda post: checked(post, claim(SHUT), claim(BRIDGE)), d="Both.")

    merge_claims(ledger.database, digest(SHUT), digest(BRIDGE), reviewer="Ana")
    add(ledger, lambda post: checked(post, verdict=Verdict.SUPPORTED, evidence="9"), e=SHUT)

    assert claim_ids(ledger) == {id: [digest(BRIDGE)] for id in "abcde"}
    assert {result.claims[0].verdict for result in results(ledger).values()} == {Verdict.REFUTED}
    assert complete_id(ledger.database, digest(SHUT)[:6].upper()) == digest(BRIDGE)
    assert [review.action for review in list_reviews(ledger.database, digest(BRIDGE))] == ["merge"]
    with pytest.raises(UsageError, match="one claim already"):
        merge_claims(ledger.database, digest(BRIDGE), digest(SHUT), reviewer="Ana")


def test_a_split_takes_the_posts_copies_along_and_none_of_the_verdict(ledger):
    add(ledger, as_bridge, a=BRIDGE, b=FERRY)
    add(ledger, as_bridge, as_of=DAY, c=FERRY)

    new = split_claim(ledger.database, digest(BRIDGE), [2], reviewer="Ana")

    assert claim_ids(ledger) == {"a": [digest(BRIDGE)], "b": [new], "c": [new]}
    assert {(one.text, one.verdict, one.as_of) for one in read_history(ledger.database, new)} == {
        (FERRY, Verdict.NOT_ENOUGH_EVIDENCE, day) for day in (None, DAY)
    }
    with ledger.database.read() as transaction:
        assert mentions_by_text(transaction, [digest(FERRY)])[digest(FERRY)][0].claim_id == new


@pytest.mark.parametrize(
    ("claim_id", "posts", "fault"),
    [
        (digest(BRIDGE), [], "Choose from 1"),
        (digest(BRIDGE), [7], "Post number 7"),
        (digest(BRIDGE), [1], "all of the claim's posts"),
        ("nonesuch", [1], "No post makes"),
    ],
)
def test_a_split_that_makes_no_sense_is_refused(ledger, claim_id, posts, fault):
    add(ledger, as_bridge, a=BRIDGE, b=BRIDGE)

    with pytest.raises(UsageError, match=fault):
        split_claim(ledger.database, claim_id, posts, reviewer="Ana")


def test_history_grows_when_the_verdict_changes_and_not_when_it_is_confirmed(ledger):
    add(ledger, a=BRIDGE)
    add(ledger, lambda post: checked(post, evidence="5"), b=BRIDGE)
    add(ledger, lambda post: checked(post, evidence="3", verdict=Verdict.CONFLICTING), late=BRIDGE)
    add(ledger, lambda post: checked(post, evidence="6", verdict=Verdict.SUPPORTED), c=BRIDGE)

    history = read_history(ledger.database, digest(BRIDGE))

    assert [(one.verdict, one.current) for one in history] == [
        (Verdict.SUPPORTED, True),
        (Verdict.REFUTED, False),
    ]


@pytest.mark.parametrize(("reviewed", "stands"), [([SHUT], "Ana"), ([SHUT, BRIDGE], "Bo")])
def test_a_merged_claims_review_outranks_the_models_and_not_the_targets_review(ledger, reviewed, stands):
    add(ledger, a=BRIDGE, b=SHUT)
    for text, reviewer in zip(reviewed, ["Ana", "Bo"], strict=False):
        record_ruling(
            ledger.database, digest(text), Ruling(verdict="supported", reviewer=reviewer, note="Seen.")
        )

    merge_claims(ledger.database, digest(SHUT), digest(BRIDGE), reviewer="Cy")

    [one] = stream_reviewed(ledger.database)
    assert (one.claim.claim_id, one.claim.verdict, one.review.reviewer) == (
        digest(BRIDGE),
        "supported",
        stands,
    )
