"""The threads of a long-running process. They wait out outages, and stop together."""

import os
import socket
import threading
import time
from collections.abc import Callable
from typing import Self, TypeVar

from claimstream.errors import ClaimstreamError, UnavailableError
from claimstream.monitoring import metrics
from claimstream.monitoring.logs import describe_error, get_logger

T = TypeVar("T")

THREAD_NAME = "claimstream-crew"
RETRY_SECONDS = 1.0
HEARTBEAT_SECONDS = 5.0
HOUSEKEEPING_SECONDS = 30.0
_RETRIES_PER_WARNING = 60

log = get_logger(__name__)


def process_name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


class Stopped(BaseException):
    """Ends a thread that was waiting when its crew stopped. No `except Exception` mistakes it for a fault."""


class Crew:
    """The first error in any thread stops them all, and is raised when the `with` block ends.

    The work stays off the main thread because Python handles a signal only there, between native calls:
    a main thread inside a hung model would never see SIGTERM.
    """

    def __init__(self, grace_seconds: float, on_failure: Callable[[], None] = lambda: None) -> None:
        self.stopping = threading.Event()
        self._grace_seconds = grace_seconds
        self._on_failure = on_failure
        self._threads: list[threading.Thread] = []
        self._error: Exception | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stopping.set()
        deadline = time.monotonic() + self._grace_seconds
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))
        if isinstance(self._error, ClaimstreamError | OSError):
            raise self._error from None
        if self._error:
            raise ClaimstreamError(
                f"Stopped by an unexpected {describe_error(self._error)}. No post is lost: start it again."
            ) from self._error

    def start(self, job: Callable[[], object]) -> None:
        thread = threading.Thread(target=self.run, args=(job,), name=THREAD_NAME, daemon=True)
        thread.start()
        self._threads.append(thread)

    def repeat(self, seconds: float, chore: Callable[[], object]) -> None:
        def job() -> None:
            while not self.stopping.is_set():
                self.through_outages(chore)
                self.pause(seconds)

        self.start(job)

    def run(self, job: Callable[[], object]) -> None:
        """Run a job in the calling thread, as one of the crew's."""
        try:
            job()
        except Stopped:
            pass
        except Exception as error:
            if not self.stopping.is_set():
                self._error = error
                self.stopping.set()
                self._on_failure()

    def pause(self, seconds: float) -> None:
        if self.stopping.wait(seconds):
            raise Stopped

    def through_outages(self, call: Callable[[], T]) -> T:
        """Repeat `call` for as long as a server that it needs is away."""
        failures = 0
        while True:
            try:
                answer = call()
            except UnavailableError as error:
                metrics.UNANSWERED.inc()
                if failures % _RETRIES_PER_WARNING == 0:
                    log.warning("Waiting for a server to come back", error=error)
                failures += 1
                self.pause(RETRY_SECONDS)
            else:
                if failures:
                    log.info("The server is back")
                return answer
