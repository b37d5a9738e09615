"""One reader of the verdict log for all the stream's clients that have caught up."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from fastapi.concurrency import run_in_threadpool

from claimstream.errors import UnavailableError
from claimstream.schemas.results import Claim
from claimstream.store.database import Database
from claimstream.store.reports.verdict_log import verdicts_after

_POLL_SECONDS = 0.5
_POLLS_A_WAIT = 30

Verdicts = dict[int, Claim | None]


class VerdictFeed:
    """Clients at one position share one wait. No page is kept afterwards, as its posts may be erased."""

    def __init__(self, database: Database, is_stopping: Callable[[], bool]) -> None:
        self._database = database
        self._is_stopping = is_stopping
        self._waits: dict[int, asyncio.Task[Verdicts]] = {}

    async def read(self, position: int) -> Verdicts:
        return await run_in_threadpool(verdicts_after, self._database, position)

    async def wait(self, position: int) -> Verdicts:
        """The next verdicts, or none after 15 seconds. A client that leaves does not end the others' wait."""
        if position not in self._waits:
            self._waits[position] = asyncio.create_task(self._poll(position))
        return await asyncio.shield(self._waits[position])

    async def _poll(self, position: int) -> Verdicts:
        try:
            for _ in range(_POLLS_A_WAIT):
                with suppress(UnavailableError):
                    if page := await self.read(position):
                        return page
                if self._is_stopping():
                    break
                await asyncio.sleep(_POLL_SECONDS)
            return {}
        finally:
            del self._waits[position]
