"""What is spreading now, and one narrative's page."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from claimstream.schemas.claims import ClaimFilter, RankedClaim
from claimstream.schemas.narratives import Narrative
from claimstream.schemas.values import Text
from claimstream.store.reports.charts import read_narrative_spread
from claimstream.store.reports.search import find_first_post, find_narrative_posters, list_sources
from claimstream.web.claim_search import Search
from claimstream.web.narrative_edits import MOST_CLAIMS, NamedNarrative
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
def narrative(request: Request, site: Here, narrative: NamedNarrative, start: Start = 0) -> Response:
    return narrative_page(request, site, narrative, start)


def narrative_page(
    request: Request, site: Site, narrative: Narrative, start: int = 0, status: int = 200, **outcome: object
) -> Response:
    id = narrative.narrative_id
    timeline = read_narrative_spread(site.database, id)
    return render(
        request,
        "narrative.html",
        status,
        narrative=narrative,
        rulings=site.ranking.page(ClaimFilter(narrative_id=id, reviewed=True), limit=_RULINGS).claims,
        posters=find_narrative_posters(site.database, id, _POSTERS),
        first=find_first_post(site.database, id),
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
