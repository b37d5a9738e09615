"""The forms that split a claim, and that merge two."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from pydantic import Field

from claimstream.errors import UsageError
from claimstream.schemas.claims import ClaimFilter, RankedClaim
from claimstream.schemas.results import Basis
from claimstream.schemas.reviews import Keep
from claimstream.schemas.values import Text
from claimstream.store.claims.acts import ChangedError
from claimstream.store.claims.editing import split_claim
from claimstream.store.claims.merging import merge_claims
from claimstream.store.claims.reviews import standing_review
from claimstream.store.reports.search import find_alike, find_mentions
from claimstream.web.claim_search import NamedClaim, find_claim
from claimstream.web.pages.refusals import changes_since
from claimstream.web.parameters import LARGEST_NUMBER, Cursor, Words
from claimstream.web.rendering import redirect, render
from claimstream.web.reviewing import LONGEST_TEXT, Signed
from claimstream.web.site import Here, Reviewer, Site

router = APIRouter()

_POSTS_TO_SPLIT = 100
# Suggestions come from the claims that were seen last. A search reads them all.
_SUGGESTED_FROM = 20_000
_CANDIDATES = 10


class SplitForm(Signed):
    post: list[Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]] = Field([], max_length=_POSTS_TO_SPLIT)
    text: Text = Field("", max_length=LONGEST_TEXT)


class MergeForm(Signed):
    into: Text = Field(pattern=r"^[^@]+(@[0-9]{1,18})?$")  # the other claim's id, then @ and its revision
    keep: Keep | None = None


@router.get("/claims/{claim_id}/split")
def split_form(
    request: Request, site: Here, _: Reviewer, claim: NamedClaim, cursor: Cursor = None
) -> Response:
    return _split_page(request, site, claim, cursor)


@router.post("/claims/{claim_id}/split")
def split(
    request: Request,
    site: Here,
    caller: Reviewer,
    claim_id: Text,
    form: Annotated[SplitForm, Form()],
    cursor: Cursor = None,
) -> Response:
    try:
        if not form.post:
            raise UsageError("Tick the posts that say something else.")
        new = split_claim(
            site.database, claim_id, form.post, text=form.text or None, **form.signature(caller)
        )
    except UsageError as error:
        claim = find_claim(site, claim_id)
        if form.revision in (None, claim.revision):
            return _split_page(request, site, claim, cursor, 422, draft=form, refusal=str(error))
        changes = changes_since(site, claim_id, form.revision)
        return _split_page(request, site, claim, cursor, 409, draft=form, changes=changes)
    return redirect(request, f"/claims/{new}", done="split")


@router.get("/claims/{claim_id}/merge")
def merge_form(request: Request, site: Here, _: Reviewer, claim: NamedClaim, q: Words = "") -> Response:
    return _merge_page(request, site, claim, q)


@router.post("/claims/{claim_id}/merge")
def merge(
    request: Request, site: Here, caller: Reviewer, claim_id: Text, form: Annotated[MergeForm, Form()]
) -> Response:
    """If the claim has a review, a second step shows both verdicts and asks which stands."""
    into, _, seen = form.into.partition("@")
    into_revision = int(seen) if seen else None
    claim, target = find_claim(site, claim_id), find_claim(site, into)
    is_as_seen = form.revision in (None, claim.revision) and into_revision in (None, target.revision)
    if is_as_seen and claim.basis is Basis.REVIEW and not form.keep:
        return _choice_page(request, site, claim, target, draft=form)
    try:
        home = merge_claims(
            site.database,
            claim_id,
            into,
            keep=form.keep,
            into_revision=into_revision,
            **form.signature(caller),
        )
    except ChangedError:
        changes = changes_since(site, claim_id, form.revision) + changes_since(site, into, into_revision)
        changes = list({act.id: act for act in changes}.values())
        return _merge_page(request, site, find_claim(site, claim_id), "", 409, draft=form, changes=changes)
    return redirect(request, f"/claims/{home}", done="merge")


def _split_page(
    request: Request, site: Site, claim: RankedClaim, cursor: int | None, status: int = 200, **outcome: Any
) -> Response:
    mentions = find_mentions(site.database, claim.claim_id, after=cursor, limit=_POSTS_TO_SPLIT)
    wordings = {mention.text: mention for mention in reversed(mentions)}  # copies move together anyway
    return render(
        request,
        "split.html",
        status,
        claim=claim,
        mentions=[*reversed(wordings.values())],
        cursor=cursor,
        older=mentions[-1].number if len(mentions) == _POSTS_TO_SPLIT else None,
        **outcome,
    )


def _merge_page(
    request: Request, site: Site, claim: RankedClaim, q: str, status: int = 200, **outcome: Any
) -> Response:
    text, latest = (q, None) if q.strip() else (claim.text, _SUGGESTED_FROM)
    ids = find_alike(site.database, text, but=claim.claim_id, limit=_CANDIDATES, latest=latest)
    found = site.ranking.page(ClaimFilter(ids=tuple(ids))).claims if ids else ()
    candidates = sorted(found, key=lambda other: ids.index(other.claim_id))
    review = standing_review(site.database, claim.claim_id)
    return render(
        request, "merge.html", status, claim=claim, review=review, q=q, candidates=candidates, **outcome
    )


def _choice_page(
    request: Request, site: Site, claim: RankedClaim, target: RankedClaim, draft: MergeForm
) -> Response:
    sides = [
        (keep, one, standing_review(site.database, one.claim_id))
        for keep, one in zip(Keep, (claim, target), strict=True)
    ]
    return render(request, "merge_choice.html", claim=claim, target=target, sides=sides, draft=draft)
