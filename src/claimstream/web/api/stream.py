"""Verdicts as server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from itertools import count
from typing import Annotated

from fastapi import Header, HTTPException, Query, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from claimstream.errors import UnavailableError
from claimstream.store.reports.verdict_log import can_resume, latest_position, verdicts_after
from claimstream.web.api.routing import new_router
from claimstream.web.parameters import LARGEST_NUMBER
from claimstream.web.site import Here, Site

router = new_router("Verdicts")

_POLL_SECONDS = 0.5
_POLLS_A_PING = 30  # proxies close a connection that stays silent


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
    for poll in count(1):
        try:
            page = await run_in_threadpool(verdicts_after, site.database, position)
        except UnavailableError:
            if not follow:
                raise  # a clean end would say that nothing is left
            page = {}
        if site.is_stopping() or not (page or follow):
            return
        for position, claim in page.items():
            if claim:
                yield f"id: {position}\nevent: verdict\ndata: {claim.model_dump_json()}\n\n"
        if not page:
            await asyncio.sleep(_POLL_SECONDS)
        if poll % _POLLS_A_PING == 0:
            yield ": ping\n\n"
