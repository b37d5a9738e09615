"""What is spreading now, and one narrative's page."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from claimstream.schemas.claims import ClaimFilter, RankedClaim
from claimstream.schemas.narratives import Narrative
from claimstream.schemas.values import Text
from claimstream.store.reports.narrative_details import read_details
from claimstream.store.reports.search import list_sources
from claimstream.web.claim_search import Search
from claimstream.web.narrative_edits import MOST_CLAIMS, no_such_narrative
from claimstream.web.pages.claims import MOST_SOURCES, spread_chart
from claimstream.web.rendering import render
from claimstream.web.site import Here, Site

router = APIRouter()

Start = Annotated[int, Query(ge=0)]

_NARRATIVES = 25
_POSTERS = 10
_RULINGS = 20


@router.get("/narratives")
def narratives(
    request: Request, site: Here, search: Search, cursor: Annotated[Text | None, Query(max_length=500)] = None
) -> Response:
    shown = search.on_page
    return render(
        request,
        "narratives.html",
        search=shown,
        page=site.narratives.page(shown.filter, after=cursor, limit=_NARRATIVES),
        sources=list_sources(site.database, MOST_SOURCES),
        cursor=cursor,
        is_filtered=bool(search.parameters.keys() - {"order"}),
    )


@router.get("/narratives/{narrative_id}")
def narrative(request: Request, site: Here, narrative_id: Text, start: Start = 0) -> Response:
    return narrative_page(request, site, narrative_id, start)


def narrative_page(
    request: Request, site: Site, narrative_id: str, start: int = 0, status: int = 200, **outcome: object
) -> Response:
    if (details := read_details(site.database, narrative_id, _POSTERS)) is None:
        raise no_such_narrative(narrative_id)
    narrative, timeline = details.narrative, details.timeline
    reviewed = ClaimFilter(narrative_id=narrative.narrative_id, reviewed=True)
    return render(
        request,
        "narrative.html",
        status,
        narrative=narrative,
        rulings=site.ranking.page(reviewed, limit=_RULINGS).claims,
        posters=details.posters,
        first=details.first_post,
        timeline=timeline,
        chart=timeline and spread_chart(timeline),
        **some_claims(site, narrative, start),
        **outcome,
    )


def some_claims(site: Site, narrative: Narrative, start: int) -> dict[str, object]:
    """A page of its claims, and where the next page starts."""
    end = start + MOST_CLAIMS
    ids = narrative.claim_ids[start:end]
    claims: tuple[RankedClaim, ...] = site.ranking.page(ClaimFilter(ids=ids), limit=end).claims if ids else ()
    return {"claims": claims, "start": start, "following": end if end < len(narrative.claim_ids) else None}
