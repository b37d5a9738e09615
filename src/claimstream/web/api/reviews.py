"""Confirming, correcting, splitting and merging claims, and undoing each of those."""

from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import Field

from claimstream.printing import printable
from claimstream.schemas.claims import RankedClaim
from claimstream.schemas.exports import Format
from claimstream.schemas.reviews import Keep, Review
from claimstream.schemas.values import Text
from claimstream.store.claims import reviews
from claimstream.store.claims.editing import split_claim
from claimstream.store.claims.merging import merge_claims
from claimstream.store.claims.undoing import undo_act
from claimstream.store.reports.search import number_posts
from claimstream.web.api.routing import Page, download, new_router
from claimstream.web.claim_search import NamedClaim, find_claim
from claimstream.web.parameters import Cursor, Limit
from claimstream.web.problems import invalid
from claimstream.web.review_exports import claim_reviews, training_lines
from claimstream.web.reviewing import LONGEST_TEXT, NewReview, Signed, Undo, review_claim
from claimstream.web.site import Here, Reviewer

router = new_router("Reviews")

_JSON_LD = "application/ld+json"


class Merge(Signed):
    into: Text = Field(description="The id of the claim that stays, with its text.")
    into_revision: int | None = Field(None, description="That claim's `revision` as you read it.")
    keep: Keep | None = Field(
        None,
        description="Whose verdict stands. By default `into`'s, unless only this claim is reviewed.",
    )


class Split(Signed):
    post_ids: tuple[Text, ...] = Field(
        min_length=1, max_length=500, description="Their copies move with them."
    )
    text: Text = Field(
        "", max_length=LONGEST_TEXT, description="The new claim. The default is the first post's."
    )


@router.post("/claims/{claim_id}/reviews", status_code=201)
def add_review(site: Here, caller: Reviewer, claim: NamedClaim, review: NewReview) -> Review:
    """Confirms or corrects the verdict, for later posts too. No model or `recheck` replaces it."""
    return review_claim(site, caller, claim.claim_id, review)


@router.post("/claims/{claim_id}/merge")
def merge(site: Here, caller: Reviewer, claim: NamedClaim, merging: Merge) -> RankedClaim:
    """Moves this claim's posts to another, and returns that."""
    home = merge_claims(
        site.database,
        claim.claim_id,
        merging.into,
        keep=merging.keep,
        into_revision=merging.into_revision,
        **merging.signature(caller),
    )
    return find_claim(site, home)


@router.post("/claims/{claim_id}/split", status_code=201)
def split(site: Here, caller: Reviewer, claim: NamedClaim, splitting: Split) -> RankedClaim:
    """Moves some of this claim's posts to a new claim, and returns that."""
    numbers = number_posts(site.database, claim.claim_id, splitting.post_ids)
    for index, post_id in enumerate(splitting.post_ids):
        if post_id not in numbers.values():
            raise invalid(f"The claim has no post with the id {printable(post_id, 200)}.", "post_ids", index)
    new = split_claim(
        site.database,
        claim.claim_id,
        list(numbers),
        text=splitting.text or None,
        **splitting.signature(caller),
    )
    return find_claim(site, new)


@router.post("/claims/{claim_id}/undo", status_code=201)
def undo(site: Here, caller: Reviewer, claim: NamedClaim, undoing: Undo) -> Review:
    """Takes back a review, a split or a merge. The history keeps both the act and its undo."""
    return undo_act(site.database, claim.claim_id, undoing.review_id, **undoing.signature(caller))


@router.get("/reviews")
def list_reviews(
    site: Here, claim_id: Text | None = None, cursor: Cursor = None, limit: Limit = 100
) -> Page[Review]:
    """Confirmations, corrections, splits, merges and undos, newest first."""
    found = reviews.list_reviews(site.database, claim_id, before=cursor, limit=limit)
    return Page(items=tuple(found), next=str(found[-1].id) if len(found) == limit else None)


@router.get(
    "/reviews/export",
    response_class=Response,
    responses={200: {"content": {_JSON_LD: {}, Format.JSONL.media_type: {}}}},
)
def export_reviews(
    site: Here,
    format: Annotated[
        Literal["claimreview", "training"], Query(description="`training` is what `train verdicts` reads.")
    ] = "claimreview",
) -> Response:
    """Every claim whose current verdict is a reviewer's."""
    if format == "training":
        return download(training_lines(site.database), "reviews.jsonl", Format.JSONL.media_type)
    return download(claim_reviews(site.database), "claimreviews.json", _JSON_LD)
