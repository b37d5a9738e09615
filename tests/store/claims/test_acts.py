"""Revisions, undo, and whose words a claim has."""

import pytest

from claimstream.errors import UsageError
from claimstream.schemas.claims import CheckedClaim, StoredClaim, StoredMention
from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import Selection
from claimstream.schemas.results import Verdict
from claimstream.schemas.reviews import Keep, Ruling
from claimstream.schemas.values import digest
from claimstream.store.claims.acts import ChangedError
from claimstream.store.claims.copies import mentions_by_sentence, mentions_by_text
from claimstream.store.claims.editing import split_claim
from claimstream.store.claims.merging import merge_claims
from claimstream.store.claims.reviews import list_reviews, record_ruling, standing_review
from claimstream.store.claims.undoing import undo_act
from claimstream.store.ledger.erasure import erase_selection
from claimstream.store.reports.ranking import Ranking
from tests.store.claims.test_editing import BRIDGE, DAY, FERRY, SHUT, add, as_bridge, claim_ids
from tests.store.scenes import arrival, checked, claim, results, take

A, B, C = map(digest, (BRIDGE, SHUT, FERRY))


def read(ledger, claim_id):
    return Ranking(ledger.database).one(claim_id)


def rule(ledger, claim_id, verdict, reviewer="Ana", note="Seen.", revision=None):
    ruling = Ruling(verdict=verdict, reviewer=reviewer, note=note)
    return record_ruling(ledger.database, claim_id, ruling, revision)


def undo_latest(ledger):
    act = next(act for act in list_reviews(ledger.database) if act.action != "undo" and not act.undone)
    return undo_act(ledger.database, act.claim_id, act.id, reviewer="Bo")


def test_a_revision_changes_with_the_verdict_the_wording_and_each_act_but_not_with_new_posts(ledger):
    add(ledger, as_bridge, a=BRIDGE, b=SHUT, c=FERRY)
    add(ledger, d="Fares rose.")
    steps = [
        lambda: add(ledger, lambda post: checked(post, verdict=Verdict.SUPPORTED, evidence="2"), e=BRIDGE),
        lambda: rule(ledger, A, "supported"),
        lambda: split_claim(ledger.database, A, [3], reviewer="Ana"),
        lambda: merge_claims(ledger.database, digest("Fares rose."), A, reviewer="Ana"),
        lambda: undo_latest(ledger),
        lambda: [erase_selection(ledger.database, Selection(post_id=id)) for id in "ae"],
    ]
    for number, step in enumerate(steps):
        seen = read(ledger, A).revision
        add(ledger, as_bridge, **{f"new {number}": SHUT})
        assert read(ledger, A).revision == seen
        step()
        with pytest.raises(ChangedError):
            rule(ledger, A, "conflicting", revision=seen)


def test_a_revision_from_before_a_merge_never_matches_the_claim_that_stayed(ledger):
    add(ledger, a=BRIDGE, b=SHUT)
    rule(ledger, B, "refuted")
    merge_claims(ledger.database, B, A, reviewer="Bo", keep=Keep.INTO)
    now = read(ledger, B).revision
    assert now > list_reviews(ledger.database)[-1].revision
    assert rule(ledger, B, "refuted", revision=now).claim_id == A


def test_confirming_again_keeps_the_note(ledger):
    add(ledger, a=BRIDGE)
    rule(ledger, A, "not_enough_evidence", note="Nobody knows.")
    again = rule(ledger, A, "not_enough_evidence", "Bo", note=None)
    assert again.note == read(ledger, A).review_note == read(ledger, A).reason == "Nobody knows."


@pytest.mark.parametrize(("keep", "stands"), [(Keep.THIS, "Ana"), (Keep.INTO, "Bo")])
def test_the_reviewer_says_which_ruling_stands_after_a_merge_and_an_undo_returns_both(ledger, keep, stands):
    add(ledger, a=BRIDGE, b=SHUT)
    rule(ledger, B, "supported", "Ana")
    rule(ledger, A, "conflicting", "Bo")
    merge_claims(ledger.database, B, A, reviewer="Cy", keep=keep)
    assert standing_review(ledger.database, A).reviewer == stands
    undo_latest(ledger)
    assert [standing_review(ledger.database, id).reviewer for id in (A, B)] == ["Bo", "Ana"]


def test_a_ruling_survives_a_merge_into_a_claim_that_has_only_a_dated_verdict(ledger):
    add(ledger, as_of=DAY, a=BRIDGE)
    add(ledger, b=SHUT)
    rule(ledger, B, "supported")
    merge_claims(ledger.database, B, A, reviewer="Bo")
    assert standing_review(ledger.database, A).verdict == read(ledger, A).verdict == "supported"


def test_undoing_every_act_gives_back_every_result_and_the_history_keeps_both(ledger):
    add(ledger, as_bridge, a=BRIDGE, b="It fell.")
    add(ledger, lambda post: checked(post, verdict=Verdict.SUPPORTED), c=SHUT, d=FERRY)
    add(ledger, lambda post: checked(post, verdict=Verdict.CONFLICTING), as_of=DAY, e=SHUT)
    add(ledger, lambda post: checked(post, claim(SHUT), claim(FERRY)), f="Both.")
    steps = [
        lambda: rule(ledger, B, "refuted"),
        lambda: merge_claims(ledger.database, B, C, reviewer="Ana"),
        lambda: merge_claims(ledger.database, C, A, reviewer="Ana"),
        lambda: split_claim(ledger.database, A, [1, 6], reviewer="Ana"),
        lambda: rule(ledger, A, "supported"),
    ]
    before = []
    for step in steps:
        before.append(results(ledger))
        step()
    with pytest.raises(ChangedError, match="Undo that first"):
        undo_act(ledger.database, A, 1, reviewer="Bo")
    for expected in reversed(before):
        undo_latest(ledger)
        assert results(ledger) == expected
    acts = list_reviews(ledger.database)[::-1]
    assert [(act.undone, act.undoes) for act in acts] == [(True, None)] * 5 + [
        (False, id) for id in (5, 4, 3, 2, 1)
    ]
    for act_id, fault in [(1, "undone already"), (10, "cannot be undone"), (3, "has no review")]:
        with pytest.raises(UsageError, match=fault):
            undo_act(ledger.database, B, act_id, reviewer="Bo")


def test_posts_that_came_after_a_merge_go_with_their_own_words_when_it_is_undone(ledger):
    add(ledger, a=BRIDGE, b=SHUT)
    merge_claims(ledger.database, B, A, reviewer="Ana")
    erase_selection(ledger.database, Selection(post_id="a"))  # so the merged claim takes the other's words
    add(ledger, c=BRIDGE, d=SHUT)
    undo_latest(ledger)
    assert claim_ids(ledger) == {"a": [], "b": [B], "c": [A], "d": [B]}
    assert [read(ledger, id).text for id in (A, B)] == [BRIDGE, SHUT]


def test_only_copies_of_the_whole_post_follow_a_split(ledger):
    def by_sentence(post):
        mention = StoredMention(A, BRIDGE, text_key=digest(post.text), sentence_key="bridge")
        return checked(post, CheckedClaim(**dict(claim(BRIDGE)), mention=mention))

    add(ledger, by_sentence, a=f"Look. {BRIDGE}", b=f"In a game: {BRIDGE}")
    new = split_claim(ledger.database, A, [2], reviewer="Ana")
    with ledger.database.read() as transaction:
        [[copy]] = mentions_by_text(transaction, [digest(f"In a game: {BRIDGE}")]).values()
        assert (copy.claim_id, copy.sentence_key) == (new, None)
        assert mentions_by_sentence(transaction, ["bridge"])["bridge"].claim_id == A


def test_the_posts_that_stay_after_a_split_are_worded_from_their_own_and_judged_afresh(ledger):
    add(ledger, as_bridge, a=BRIDGE, b=SHUT, c=FERRY)
    new = split_claim(ledger.database, A, [1], reviewer="Ana")
    assert (read(ledger, new).text, read(ledger, A).text) == (BRIDGE, SHUT)
    add(ledger, lambda post: checked(post, claim(BRIDGE, Verdict.SUPPORTED)), d=SHUT)
    assert (read(ledger, A).text, read(ledger, A).verdict) == (SHUT, "supported")


def test_a_reviewers_wording_lasts_as_long_as_the_post_that_it_was_typed_for(ledger):
    add(ledger, as_bridge, a=BRIDGE, b=SHUT, c=FERRY, d="It fell.")
    new = split_claim(ledger.database, A, [2, 3, 4], reviewer="Ana", text="Typed.")
    for post_id, text in [("d", "Typed."), ("b", FERRY)]:
        erase_selection(ledger.database, Selection(post_id=post_id))
        assert read(ledger, new).text == text


def test_a_worker_cannot_bring_back_the_words_of_a_post_that_was_erased_while_it_worked(ledger):
    ledger.accept([arrival("a", BRIDGE), arrival("b", SHUT)], Lane.LIVE)
    lease = take(ledger)
    erase_selection(ledger.database, Selection(post_id="a"))
    grouped = [
        checked(
            post,
            CheckedClaim(
                **dict(claim(BRIDGE)), stored=StoredClaim(A, BRIDGE), mention=StoredMention(A, post.text)
            ),
        )
        for post in lease.posts
    ]
    ledger.commit(lease, grouped)
    assert read(ledger, A).text == SHUT
