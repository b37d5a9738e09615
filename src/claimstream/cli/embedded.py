"""Embedded mode: with no broker, the command that accepts posts also checks them."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from claimstream.settings import Settings


@contextmanager
def embedded_runner(settings: "Settings", *, preload: bool = False) -> Iterator[None]:
    """Check the ledger's posts in a thread while the block runs. With a Redis URL, do nothing.

    A model loads when there is first work for it, or at once with `preload`. If the runner fails, the
    block is interrupted as if by SIGTERM, and the runner's error is raised in its place.
    """
    if settings.redis_url:
        yield
        return

    from claimstream.workers.runner import running

    command = threading.get_ident()
    earlier_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # A real signal wakes a blocking read, and servers already know it as the call to shut down.
        with running(settings, preload, on_failure=lambda: signal.pthread_kill(command, signal.SIGTERM)):
            yield
    finally:
        signal.signal(signal.SIGTERM, earlier_handler)
