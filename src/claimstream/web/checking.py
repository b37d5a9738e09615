"""Checking one post while its sender waits. It goes through the live lane, like any other."""

import asyncio
import time

from fastapi.concurrency import run_in_threadpool

from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result, Status
from claimstream.settings import Settings
from claimstream.store.reports.results import Results
from claimstream.web.problems import invalid
from claimstream.web.site import Site

_POLL_SECONDS = 0.1


def refuse_unusable(post: Post, settings: Settings, *place: int) -> None:
    if not post.text.strip():
        raise invalid("The text is empty.", *place, "text")
    if len(post.text) > (limit := settings.max_post_characters):
        message = f"The post is longer than {limit:,} characters (CLAIMSTREAM_MAX_POST_CHARACTERS)."
        raise invalid(message, *place, "text")


async def wait_for_result(site: Site, key: str, seconds: float) -> Result:
    """Still pending if the time runs out. No thread is held meanwhile, so any number can wait."""
    deadline = time.monotonic() + seconds
    while True:
        result = (await run_in_threadpool(Results(site.database).by_key, [key]))[key]
        if result.status is not Status.PENDING or time.monotonic() >= deadline or site.is_stopping():
            return result
        await asyncio.sleep(_POLL_SECONDS)
