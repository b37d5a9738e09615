"""Where to resume Jetstream so that no event is missed, although events come out of order."""

import json
import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from claimstream.formats.platforms.jetstream import EPOCH

# An event can be sent well after newer ones, and servers' clocks differ.
_REWIND = timedelta(minutes=1)
# A lower cursor is read as a `seq`.
_LEAST_TIME_CURSOR = 10**15
# An event that is further than this ahead of the one before may have jumped the queue.
_LEAP = timedelta(seconds=5)
# A leap is believed once no older event has come for this many events, or seconds.
_SETTLING_EVENTS = 1000
_SETTLING_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Position:
    """A time works on any server. A `seq` is exact, but only on the `server` that counted it."""

    time: datetime
    seq: int | None = None
    server: str | None = None
    rewind: timedelta = _REWIND

    @classmethod
    def of(cls, cursor: str) -> Self:
        moment, seq, server = json.loads(cursor)
        return cls(datetime.fromisoformat(moment), seq, server)

    @property
    def cursor(self) -> str:
        """As the ledger stores it."""
        return json.dumps([self.time.isoformat(), self.seq, self.server])

    @property
    def parameter(self) -> int:
        """As the server takes it."""
        microseconds = (self.time - self.rewind - EPOCH) // timedelta(microseconds=1)
        return self.seq or max(microseconds, _LEAST_TIME_CURSOR)


class Progress:
    """The time up to which one connection has delivered everything.

    As a replay catches up, a server mixes live events in among the old ones that it has yet to send.
    Resuming from the newest time seen would skip those.
    """

    def __init__(self, start: Position | None) -> None:
        self._floor = start.time if start else EPOCH
        self._reached: datetime | None = None
        self._events_ahead = 0
        self._leapt_at = 0.0

    def advance(self, event_time: datetime) -> datetime:
        if self._reached and event_time - self._reached > _LEAP:
            if not self._events_ahead:
                self._leapt_at = time.monotonic()
            self._events_ahead += 1
            waited = time.monotonic() - self._leapt_at
            if self._events_ahead < _SETTLING_EVENTS and waited < _SETTLING_SECONDS:
                return self._reached
        self._reached, self._events_ahead = max(event_time, self._floor), 0
        return self._reached
