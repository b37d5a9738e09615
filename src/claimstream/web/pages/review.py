"""The review queue, and the forms that confirm, correct, split and merge."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import Field

from claimstream.schemas.claims import ClaimFilter, Order
from claimstream.schemas.results import Verdict
from claimstream.schemas.values import Text
from claimstream.store.claims.editing import split_claim
from claimstream.store.claims.merging import merge_claims
from claimstream.store.claims.reviews import list_reviews
from claimstream.store.reports.search import find_alike, find_mentions
from claimstream.web.claim_search import ClaimSearch, NamedClaim, ranked_lately
from claimstream.web.parameters import LARGEST_NUMBER, Cursor, Words
from claimstream.web.problems import invalid
from claimstream.web.rendering import redirect, render
from claimstream.web.reviewing import LONGEST_TEXT, NewReview, Quotation, Signed, review_claim
from claimstream.web.site import Here, Reviewer

router = APIRouter()

_QUEUE = 30
_POSTS_TO_JUDGE_BY = 3
_POSTS_TO_SPLIT = 100
# Suggestions come from the claims that were seen last. A search reads them all.
_SUGGESTED_FROM = 20_000
_CANDIDATES = 10


class VerdictForm(Signed):
    confirmed: Verdict | None = None  # the Confirm button's value, which outranks a verdict that was ticked
    verdict: Verdict | None = None
    omit: list[Text] = Field([], max_length=100)
    quotation: Text = Field("", max_length=LONGEST_TEXT)
    url: Text = Field("", max_length=2000)
    in_queue: bool = False
    following: Text = ""


class SplitForm(Signed):
    post: list[Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]] = Field([], max_length=_POSTS_TO_SPLIT)
    text: Text = Field("", max_length=LONGEST_TEXT)


class MergeForm(Signed):
    into: Text


@router.get("/review")
def queue(request: Request, site: Here, claim: Text = "", last: Text = "") -> Response:
    _, page = ranked_lately(site, ClaimSearch(reviewed=False, order=Order.DOUBT), limit=_QUEUE)
    ids = [queued.claim_id for queued in page.claims]
    shown = next(filter(None, map(site.ranking.one, filter(None, [claim, *ids]))), None)
    place = ids.index(shown.claim_id) if shown and shown.claim_id in ids else -1
    return render(
        request,
        "review.html",
        queue=page.claims,
        has_more=page.after is not None,
        claim=shown,
        previous=ids[place - 1] if place > 0 else None,
        following=next(iter(ids[place + 1 :]), None),
        mentions=shown and find_mentions(site.database, shown.claim_id, after=None, limit=_POSTS_TO_JUDGE_BY),
        last=site.ranking.one(last) if last else None,
        has_reviews=bool(list_reviews(site.database, limit=1)),
    )


@router.post("/claims/{claim_id}/review")
def rule(
    request: Request, site: Here, caller: Reviewer, claim: NamedClaim, form: Annotated[VerdictForm, Form()]
) -> Response:
    if (verdict := form.confirmed or form.verdict) is None:
        raise invalid("Choose a verdict.", "verdict")
    if form.url and not form.quotation:
        raise invalid("Quote the words of your source that bear on the claim.", "quotation")
    review = NewReview(
        verdict=verdict,
        note=form.note,
        reviewer=form.reviewer,
        omit=tuple(form.omit),
        passages=(Quotation(text=form.quotation, url=form.url),) if form.quotation else (),
    )
    done = review_claim(site, caller, claim.claim_id, review).action
    if form.in_queue:
        return redirect(request, "/review", claim=form.following, done=done, last=claim.claim_id)
    return redirect(request, f"/claims/{claim.claim_id}", done=done)


@router.get("/claims/{claim_id}/split")
def split_form(
    request: Request, site: Here, _: Reviewer, claim: NamedClaim, cursor: Cursor = None
) -> Response:
    mentions = find_mentions(site.database, claim.claim_id, after=cursor, limit=_POSTS_TO_SPLIT)
    wordings = {mention.text: mention for mention in reversed(mentions)}  # copies move together anyway
    older = mentions[-1].number if len(mentions) == _POSTS_TO_SPLIT else None
    return render(request, "split.html", claim=claim, mentions=[*reversed(wordings.values())], older=older)


@router.post("/claims/{claim_id}/split")
def split(
    request: Request, site: Here, caller: Reviewer, claim: NamedClaim, form: Annotated[SplitForm, Form()]
) -> Response:
    if not form.post:
        raise invalid("Tick the posts that say something else.", "post")
    reviewer = caller.signing_as(form.reviewer)
    new = split_claim(
        site.database,
        claim.claim_id,
        form.post,
        reviewer=reviewer,
        text=form.text or None,
        note=form.note or None,
    )
    return redirect(request, f"/claims/{new}", done="split")


@router.get("/claims/{claim_id}/merge")
def merge_form(request: Request, site: Here, _: Reviewer, claim: NamedClaim, q: Words = "") -> Response:
    text, latest = (q, None) if q.strip() else (claim.text, _SUGGESTED_FROM)
    ids = find_alike(site.database, text, but=claim.claim_id, limit=_CANDIDATES, latest=latest)
    found = site.ranking.page(ClaimFilter(ids=tuple(ids))).claims if ids else ()
    candidates = sorted(found, key=lambda other: ids.index(other.claim_id))
    return render(request, "merge.html", claim=claim, q=q, candidates=candidates)


@router.post("/claims/{claim_id}/merge")
def merge(
    request: Request, site: Here, caller: Reviewer, claim: NamedClaim, form: Annotated[MergeForm, Form()]
) -> Response:
    reviewer = caller.signing_as(form.reviewer)
    home = merge_claims(site.database, claim.claim_id, form.into, reviewer=reviewer, note=form.note or None)
    return redirect(request, f"/claims/{home}", done="merge")
