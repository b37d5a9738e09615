"""Notices a hung model. Celery's solo pool ignores time limits, and no thread can be stopped from outside."""

from collections.abc import Iterator
from contextlib import contextmanager


class Watchdog:
    """Counts its own ticks instead of reading a clock, so a suspended process does not wake up overdue."""

    def __init__(self, limit_seconds: float) -> None:
        self.tick_seconds = min(limit_seconds / 4, 1)
        self._limit_seconds = limit_seconds
        self._watching = False
        self._seconds = 0.0

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._seconds, self._watching = 0, True
        try:
            yield
        finally:
            self._watching = False

    def tick(self) -> bool:
        """Whether the block that is being watched has overrun."""
        if not self._watching:
            return False
        self._seconds += self.tick_seconds
        return self._seconds > self._limit_seconds
