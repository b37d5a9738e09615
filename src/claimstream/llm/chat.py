"""Many calls to an LLM at once, and whose fault it is when one fails."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from multiprocessing.pool import ThreadPool
from typing import TypeVar

from claimstream.errors import UnavailableError, UsageError
from claimstream.llm.endpoint import BusyError, Conversation, Endpoint
from claimstream.schemas.faults import Fault
from claimstream.settings import Settings

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_PAUSES_SECONDS = (0.25, 0.5)
_TRIES_A_PROMPT = 2
_REPLIES_KEPT = 4096
_GREETING = (("user", "Reply with the one word OK."),)


class NoReplyError(Exception):
    """The server works, but has no whole reply to this one prompt."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Chat:
    def __init__(self, settings: Settings) -> None:
        self._endpoint = Endpoint(settings)
        self._concurrency = settings.llm_concurrency
        # A batch starts over after an outage. Under a rate limit it only ends if earlier replies are kept.
        self._remembered = lru_cache(_REPLIES_KEPT)(self._complete)

    def reply(self, conversation: Conversation) -> str:
        try:
            reply = self._remembered(conversation)
        except UsageError:
            # The worker next tries a known-good post, which must not pass on a remembered reply.
            self._remembered.cache_clear()
            raise
        if isinstance(reply, Fault):
            raise NoReplyError(reply)
        return reply

    def reply_once(self, conversation: Conversation) -> str | Fault:
        """For calls that are counted: the prompt is read at most once, and no reply is remembered.

        A prompt that fails while a greeting gets through is at fault, and must not pass for an outage.
        """
        try:
            return self._send_patiently(conversation)
        except BusyError:
            raise
        except (UnavailableError, UsageError):
            self._send_patiently(_GREETING)
        return Fault.NO_REPLY

    def map(self, work: Callable[[Item], Outcome], items: Sequence[Item]) -> list[Outcome]:
        """Work on several distinct items at once. After an error, none is started."""
        distinct = list(dict.fromkeys(items))
        outcomes: dict[Item, Outcome] = {}
        failed = threading.Event()

        def run(item: Item) -> None:
            try:
                if not failed.is_set():
                    outcomes[item] = work(item)
            except Exception:
                failed.set()
                raise

        if distinct:
            # Unlike an executor's, these threads do not keep a stopped process waiting for a slow reply.
            with ThreadPool(min(len(distinct), self._concurrency)) as pool:
                pool.map(run, distinct, chunksize=1)
        return [outcomes[item] for item in items]

    def _complete(self, conversation: Conversation) -> str | Fault:
        for _ in range(_TRIES_A_PROMPT):
            if (reply := self.reply_once(conversation)) is not Fault.NO_REPLY:
                return reply
        return Fault.NO_REPLY

    def _send_patiently(self, conversation: Conversation) -> str | Fault:
        for seconds in _PAUSES_SECONDS:
            try:
                return self._endpoint.send(conversation)
            except BusyError:
                time.sleep(seconds)
        return self._endpoint.send(conversation)
