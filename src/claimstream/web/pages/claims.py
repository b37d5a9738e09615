"""The ranking, and one claim's page."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from claimstream.schemas.claims import ClaimFilter, PastVerdict, RankedClaim
from claimstream.schemas.jobs import JobKind
from claimstream.schemas.reviews import Action, Review
from claimstream.schemas.values import Text
from claimstream.store.claims.disputes import read_dispute
from claimstream.store.claims.history import read_history
from claimstream.store.claims.opinions import last_outcome
from claimstream.store.claims.reviews import list_reviews, standing_review
from claimstream.store.jobs.backlog import jobs_on
from claimstream.store.jobs.budget import calls_left
from claimstream.store.jobs.queueing import ask_for
from claimstream.store.reports.charts import DENIALS, POSTS, QUESTIONS, REPOSTS, Timeline, read_spread
from claimstream.store.reports.search import find_mentions, find_posters, list_sources
from claimstream.web import wording
from claimstream.web.charts import Chart, Series, Tick, draw
from claimstream.web.claim_search import NamedClaim, Search
from claimstream.web.parameters import Cursor
from claimstream.web.rendering import redirect, render
from claimstream.web.reviewing import ask_for_second_opinion, bars_second_opinion
from claimstream.web.site import Here, Reviewer, Site

router = APIRouter()

MOST_SOURCES = 500
_CLAIMS = 50
_POSTERS = 10
_POSTS = 10
_RULINGS = 5
_TICKS = 4


@router.get("/claims")
def claims(
    request: Request, site: Here, search: Search, cursor: Annotated[Text | None, Query(max_length=500)] = None
) -> Response:
    shown = search.on_page
    return render(
        request,
        "claims.html",
        search=shown,
        page=site.ranking.page(shown.filter, after=cursor, limit=_CLAIMS),
        sources=list_sources(site.database, MOST_SOURCES),
        cursor=cursor,
        is_filtered=bool(search.parameters.keys() - {"order"}),
    )


@router.get("/claims/{claim_id}")
def claim(request: Request, site: Here, claim: NamedClaim, cursor: Cursor = None) -> Response:
    return claim_page(request, site, claim, cursor)


@router.post("/claims/{claim_id}/recheck")
def recheck(request: Request, site: Here, caller: Reviewer, claim: NamedClaim) -> Response:
    ask_for(site.database, JobKind.RECHECK, claim.claim_id)
    return redirect(request, f"/claims/{claim.claim_id}", asked=JobKind.RECHECK)


@router.post("/claims/{claim_id}/second-opinion")
def second_opinion(request: Request, site: Here, caller: Reviewer, claim: NamedClaim) -> Response:
    ask_for_second_opinion(site, claim)
    return redirect(request, f"/claims/{claim.claim_id}", asked=JobKind.SECOND_OPINION)


def claim_page(
    request: Request,
    site: Site,
    claim: RankedClaim,
    cursor: int | None = None,
    status: int = 200,
    **outcome: Any,
) -> Response:
    mentions = find_mentions(site.database, claim.claim_id, after=cursor, limit=_POSTS + 1)
    timeline = read_spread(site.database, claim.claim_id)
    reviews = list_reviews(site.database, claim.claim_id)
    standing = (act for act in reviews if act.action is not Action.UNDO and not act.undone)
    return render(
        request,
        "claim.html",
        status,
        claim=claim,
        review=standing_review(site.database, claim.claim_id),
        dispute=read_dispute(site.database, claim.claim_id),
        jobs=jobs_on(site.database, claim.claim_id),
        offers_opinion=not bars_second_opinion(site, claim),
        calls_left=calls_left(site.database),
        opinion_unused=wording.UNUSED_OPINIONS.get(last_outcome(site.database, claim.claim_id)),
        asked=request.query_params.get("asked"),
        undoable=next(
            (act for act in standing if claim.claim_id in (act.claim_id, act.other_claim_id)), None
        ),
        rulings=rulings_beside(site, claim),
        posters=find_posters(site.database, claim.claim_id, _POSTERS),
        mentions=mentions[:_POSTS],
        older=mentions[_POSTS - 1].number if len(mentions) > _POSTS else None,
        cursor=cursor,
        timeline=timeline,
        chart=timeline and spread_chart(timeline),
        history=_history(read_history(site.database, claim.claim_id), reviews),
        **outcome,
    )


def rulings_beside(site: Site, claim: RankedClaim) -> list[RankedClaim]:
    """The most widespread of the other claims in its narrative that a reviewer has ruled on."""
    if claim.narrative_id is None:
        return []
    ruled = site.ranking.page(ClaimFilter(narrative_id=claim.narrative_id, reviewed=True), limit=_RULINGS)
    return [other for other in ruled.claims if other.claim_id != claim.claim_id]


def _history(verdicts: Sequence[PastVerdict], reviews: Sequence[Review]) -> list[PastVerdict | Review]:
    """Newest first. A review stands for the verdict that it gave, which was written at the same moment."""
    reviewed_at = {review.created_at for review in reviews if review.verdict}
    events: list[PastVerdict | Review] = [past for past in verdicts if past.created_at not in reviewed_at]
    return sorted([*events, *reviews], key=lambda event: event.created_at, reverse=True)


def spread_chart(timeline: Timeline) -> Chart:
    steps = len(timeline.counts)
    times = [timeline.time(index) for index in range(steps)]
    if timeline.step >= 86_400:
        labels = short = [wording.day(time) for time in times]
    else:
        clock = "%H:%M:%S" if timeline.step < 60 else "%H:%M"
        labels = [f"{wording.day(time)}, {time:{clock}} UTC" for time in times]
        is_one_day = times[0].date() == times[-1].date()
        short = [f"{time:{clock}}" if is_one_day else f"{time.day} {time:%b %H:%M}" for time in times]
    ticks = [
        Tick(100 * (index + 0.5) / steps, short[index])
        for index in range(steps // 8, steps, -(-steps // _TICKS))
    ]
    names = [POSTS, *(name for name in (REPOSTS, DENIALS, QUESTIONS) if timeline.total(name))]
    bars = [Series(name, wording.term(name), [counts[name] for counts in timeline.counts]) for name in names]
    return draw(labels, ticks, bars, whole=True)
