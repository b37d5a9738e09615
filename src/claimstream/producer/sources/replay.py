"""A file of posts, played as if it were live."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from claimstream.errors import UsageError
from claimstream.formats.posts import read_posts
from claimstream.monitoring.logs import get_logger
from claimstream.producer.sources.source import FIELD_OPTIONS, Delivery, Options, Pause, Source, Step
from claimstream.schemas.events import Arrival, Event
from claimstream.settings import Settings

log = get_logger(__name__)

_LONGEST_LULL_SECONDS = 5
_UNDATED_SECONDS = 0.1


class Replay(Source):
    """The cursor counts the laps and events that were played, and holds only while the file is unchanged."""

    takes = FIELD_OPTIONS | {"file", "url", "rate", "loop"}

    def __init__(self, options: Options, settings: Settings) -> None:
        super().__init__(options, settings)
        self._path = options.file or Path((options.url or "").removeprefix("file://"))
        if not self._path.is_file():
            which = f"{self._path} is not a file." if self._path.name else "Name the file to play."
            raise UsageError(f"{which} For example: claimstream ingest replay posts.jsonl --rate 20")
        self._span: tuple[datetime, datetime] | None = None

    @property
    def stream_name(self) -> str:
        file = self._path.stat()
        return f"{self._path.resolve()} {file.st_size} {file.st_mtime_ns} {self.options.overrides.text_field}"

    def read(self, cursor: str | None) -> Iterator[Step]:
        lap, played = map(int, (cursor or "1 0").split())
        yield from self._play(lap, played)
        while self.options.loop:
            lap += 1
            yield Pause(1 / self.options.rate if self.options.rate else _UNDATED_SECONDS)
            yield from self._play(lap, 0)

    def _play(self, lap: int, played: int) -> Iterator[Step]:
        note = log.info if lap == 1 else log.debug
        events = read_posts(self._path, self.settings, self.options.overrides, note)
        self._span, due = None, None
        for count, event in enumerate(islice(events, played, None), played + 1):
            if isinstance(event, Arrival):
                # Keeping to a timetable, unlike sleeping between posts, leaves out the time spent on them.
                lull = self._seconds_before(event.post.created_at)
                due = time.monotonic() if due is None else due + lull
                yield Pause(due - time.monotonic())
            yield Delivery([event] if lap == 1 else _again(event, lap), f"{lap} {count}")

    def _seconds_before(self, posted_at: datetime | None) -> float:
        if self.options.rate:
            return 1 / self.options.rate
        if posted_at is None:
            return _UNDATED_SECONDS
        # The file's clock is the span of its times so far, so it may run in either order, or a rough one.
        first, last = self._span or (posted_at, posted_at)
        self._span = min(first, posted_at), max(last, posted_at)
        growth = (self._span[1] - self._span[0]) - (last - first)
        return min(growth.total_seconds(), _LONGEST_LULL_SECONDS)


def _again(event: Event, lap: int) -> list[Event]:
    """The post as a new one. It has no platform, since no platform issued its id."""
    if not isinstance(event, Arrival):
        return []
    changes = {"id": f"{event.post.id}-{lap}", "created_at": datetime.now(UTC), "platform": None}
    return [Arrival(event.post.model_copy(update=changes))]
