"""Verdicts as server-sent events."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Header, HTTPException, Query, Response
from fastapi.responses import StreamingResponse

from claimstream.store.reports.verdict_log import can_resume, latest_position
from claimstream.web.api.routing import new_router
from claimstream.web.parameters import LARGEST_NUMBER
from claimstream.web.site import Here, Site

router = new_router("Verdicts")

_EVENT = {
    "type": "object",
    "properties": {
        "id": {"type": "string"},
        "event": {"enum": ["ready", "verdict"]},
        "data": {"type": "string", "description": "For `verdict`, a `Claim` as JSON."},
    },
}


@router.get(
    "/verdicts/stream",
    response_class=Response,
    responses={200: {"content": {"text/event-stream": {"schema": _EVENT}}}},
)
def stream_verdicts(
    site: Here,
    after: Annotated[
        int | None,
        Query(ge=0, le=LARGEST_NUMBER, description="An event's id, or 0 for all. The default is now."),
    ] = None,
    last_event_id: Annotated[
        int | None, Header(ge=0, le=LARGEST_NUMBER, description="Outranks `after`.")
    ] = None,
    follow: Annotated[bool, Query(description="If false, the stream ends once it has caught up.")] = True,
) -> Response:
    """Sends a claim, as a `verdict` event, whenever it gets a verdict. Resuming leaves no gap."""
    position = after if last_event_id is None else last_event_id
    if position is None:
        position = latest_position(site.database)
    elif not can_resume(site.database, position):
        raise HTTPException(
            410, f"Event {position} was pruned, or is another database's. Start with after=0."
        )
    unbuffered = {"X-Accel-Buffering": "no"}
    return StreamingResponse(
        _events(site, position, follow), media_type="text/event-stream", headers=unbuffered
    )


async def _events(site: Site, position: int, follow: bool) -> AsyncIterator[str]:
    # A client that is cut off before the first verdict must know where it stood, too.
    yield f"id: {position}\nevent: ready\ndata: {{}}\n\n"
    while not site.is_stopping():
        # Without `follow` an outage is raised, as a clean end would say that nothing is left.
        page = await (site.verdicts.wait if follow else site.verdicts.read)(position)
        for position, claim in page.items():
            if claim:
                yield f"id: {position}\nevent: verdict\ndata: {claim.model_dump_json()}\n\n"
        if not page:
            if not follow:
                return
            yield ": ping\n\n"  # proxies close a connection that stays silent
