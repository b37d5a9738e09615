"""The review queue, and the form that confirms or corrects a verdict."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field

from claimstream.schemas.claims import Order
from claimstream.schemas.results import Verdict
from claimstream.schemas.values import Text
from claimstream.store.claims.acts import ChangedError
from claimstream.store.claims.disputes import read_dispute
from claimstream.store.claims.reviews import list_reviews, standing_review
from claimstream.store.claims.undoing import undo_act
from claimstream.store.reports.search import find_mentions, list_sources
from claimstream.web.claim_search import ClaimSearch, NamedClaim, Search, find_claim
from claimstream.web.pages.claims import MOST_SOURCES, claim_page, rulings_beside
from claimstream.web.pages.refusals import changes_since
from claimstream.web.problems import invalid
from claimstream.web.rendering import redirect, render
from claimstream.web.reviewing import LONGEST_TEXT, NewReview, Quotation, Signed, Undo, review_claim
from claimstream.web.site import Here, Reviewer

router = APIRouter()

_QUEUE = 30
_POSTS_TO_JUDGE_BY = 3


class VerdictForm(Signed):
    verdict: Verdict | None = None
    # The ids of the passages that the form listed, and of those that were ticked.
    offered: list[Text] = Field([], max_length=100)
    cite: list[Text] = Field([], max_length=100)
    quotation: Text = Field("", max_length=LONGEST_TEXT)
    url: Text = Field("", max_length=2000)
    in_queue: bool = False
    following: Text = ""


@router.get("/review")
def queue(request: Request, site: Here, search: Search, claim: Text = "", last: Text = "") -> Response:
    search = search.on_page.model_copy(update={"reviewed": False, "order": Order.DOUBT})
    page = site.ranking.page(search.filter, limit=_QUEUE)
    ids = [queued.claim_id for queued in page.claims]
    shown = next(filter(None, map(site.ranking.one, filter(None, [claim, *ids]))), None)
    place = ids.index(shown.claim_id) if shown and shown.claim_id in ids else -1
    return render(
        request,
        "review.html",
        search=search,
        filters=_filters(search),
        sources=list_sources(site.database, MOST_SOURCES),
        queue=page.claims,
        has_more=page.after is not None,
        claim=shown,
        review=shown and standing_review(site.database, shown.claim_id),
        dispute=shown and read_dispute(site.database, shown.claim_id),
        rulings=shown and rulings_beside(site, shown),
        previous=ids[place - 1] if place > 0 else None,
        following=next(iter(ids[place + 1 :]), None),
        mentions=shown and find_mentions(site.database, shown.claim_id, after=None, limit=_POSTS_TO_JUDGE_BY),
        last=site.ranking.one(last) if last else None,
        has_reviews=bool(list_reviews(site.database, limit=1)),
    )


@router.post("/claims/{claim_id}/review")
def rule(
    request: Request,
    site: Here,
    caller: Reviewer,
    claim_id: Text,
    search: Search,
    form: Annotated[VerdictForm, Form()],
) -> Response:
    """A refused review comes back with all that was typed."""
    claim = find_claim(site, claim_id)
    again: dict[str, Any] = {"draft": form, "filters": _filters(search)} | (
        {"following": form.following} if form.in_queue else {}
    )
    try:
        act = review_claim(site, caller, claim_id, _review_of(form))
    except ChangedError:
        changes = changes_since(site, claim_id, form.revision)
        return claim_page(request, site, find_claim(site, claim_id), status=409, changes=changes, **again)
    except RequestValidationError as error:
        # The page shows the claim as it is now, so its form must not vouch for a revision that was not seen.
        seen = claim.model_copy(update={"revision": form.revision or claim.revision})
        return claim_page(request, site, seen, status=422, refusal=error.errors()[0]["msg"], **again)
    if form.in_queue:
        done = {"done": act.action, "act": act.id, "last": act.claim_id}
        return redirect(request, "/review", claim=form.following, **done, **_filters(search))
    return redirect(request, f"/claims/{act.claim_id}", done=act.action)


@router.post("/claims/{claim_id}/undo")
def undo(
    request: Request, site: Here, caller: Reviewer, claim: NamedClaim, form: Annotated[Undo, Form()]
) -> Response:
    try:
        act = undo_act(site.database, claim.claim_id, form.review_id, **form.signature(caller))
    except ChangedError as error:
        return claim_page(request, site, find_claim(site, claim.claim_id), status=409, refusal=str(error))
    # A merge is undone from the page of the claim that stayed, and the other may have no post left.
    shown = act.claim_id if site.ranking.one(act.claim_id) else claim.claim_id
    return redirect(request, f"/claims/{shown}", done=act.action)


def _review_of(form: VerdictForm) -> NewReview:
    if form.verdict is None:
        raise invalid("Choose a verdict.", "verdict")
    if form.url and not form.quotation:
        raise invalid("Quote the words of your source that bear on the claim.", "quotation")
    return NewReview(
        **form.model_dump(include={"verdict", "note", "reviewer", "revision"}),
        omit=tuple(set(form.offered) - set(form.cite)),
        passages=(Quotation(text=form.quotation, url=form.url),) if form.quotation else (),
    )


def _filters(search: ClaimSearch) -> dict[str, object]:
    """What the reviewer chose, which every link and form of the queue passes on."""
    chosen = search.parameters.items()
    return {
        name: value
        for name, value in chosen
        if name not in {"reviewed", "order", "dated"} and (name, value) != ("window", "all")
    }
