"""How the stream and the machinery are doing."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.charts import read_activity
from claimstream.web import activity
from claimstream.web.claim_search import ClaimSearch, Span
from claimstream.web.rendering import render
from claimstream.web.site import Here

router = APIRouter()

_TOP = 5


@router.get("/")
def overview(request: Request, site: Here, window: Literal["5m", "1h", "24h", "30d"] = "5m") -> Response:
    chosen = activity.WINDOWS[window]
    past = read_activity(site.database, chosen.step, chosen.steps)
    for period in (Span.DAY, Span.ALL):  # an archive has no posts of the last day
        search = ClaimSearch(window=period).on_page
        if top := site.narratives.page(search.filter, limit=_TOP).narratives:
            break
    return render(
        request,
        "overview.html",
        window=window,
        windows=activity.WINDOWS,
        summary=Ledger(site.database).status(),
        rates=activity.recent_rates(read_activity(site.database, step=10, steps=6)),
        timeline=past.timeline,
        post_chart=activity.post_chart(past, chosen),
        verdict_chart=activity.verdict_chart(past, chosen),
        latencies=activity.latencies(past),
        search=search,
        top=top,
        is_embedded=site.settings.redis_url is None,
    )
