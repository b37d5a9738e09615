"""Accepting files on the backfill lane, and following their posts until they are done."""

import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from uuid import uuid4

from claimstream.errors import InputError
from claimstream.formats.former import as_stored
from claimstream.formats.post_fields import Overrides
from claimstream.formats.post_reader import Note
from claimstream.formats.posts import open_posts
from claimstream.formats.streams import is_pipe
from claimstream.schemas.events import Arrival, Cursor, Event, Lane, Reject
from claimstream.schemas.ledger import Receipt
from claimstream.schemas.results import Status
from claimstream.schemas.values import digest
from claimstream.settings.input import InputSettings
from claimstream.store.ledger.ledger import Ledger

_BATCH_EVENTS = 1000
_BATCH_CHARACTERS = 2**22
_SHORTEST_POLL_SECONDS, _LONGEST_POLL_SECONDS = 0.1, 1
# Posts a second. Looking takes time from the models, and is of little use long before the end can come.
_FASTEST_RATE = 2000
# Counting a large file's posts is costly, so the ledger spends at most a twentieth of its time on it.
_POLL_REST = 20


@dataclass(frozen=True, slots=True)
class Step:
    """One committed batch."""

    receipt: Receipt
    rejects: tuple[Reject, ...]
    fraction_read: float | None


class Backfill:
    """One run over any number of files. `limit` counts their posts together, new or not."""

    def __init__(self, ledger: Ledger, overrides: Overrides, limit: int | None = None) -> None:
        self._ledger = ledger
        self._settings = ledger.database.settings
        self._overrides = overrides
        self._posts_left = limit
        self._files: list[str] = []

    @property
    def is_full(self) -> bool:
        return self._posts_left == 0

    def accept(self, path: Path, note: Note) -> Iterator[Step]:
        """What was read before an `InputError` stays accepted.

        A file is always read from its top, since made ids depend on the rows above. If it has not changed,
        the part that an earlier run accepted is only counted.
        """
        name = f"{path} {uuid4()}" if is_pipe(path) else str(path.resolve())
        with open_posts(path, self._settings, self._overrides, note) as file:
            reading = name if is_pipe(path) else self._describe_reading(path)
            done = self._resume(name, reading)
            self._files.append(name)
            position = 0
            for batch in _batches(self._up_to_limit(file.events(), name)):
                position += len(batch)
                rejects = tuple(event for event in batch if isinstance(event, Reject))
                if position <= done:
                    posts = sum(isinstance(event, Arrival) for event in batch)
                    receipt = Receipt(duplicates=posts, rejects=len(rejects))
                else:
                    cursor = _cursor(name, reading, position)
                    events = as_stored(batch, self._ledger.known)
                    receipt = self._ledger.accept(events, Lane.BACKFILL, cursor=cursor)
                yield Step(receipt, rejects, file.records.fraction_read)

    def follow(self) -> Iterator[Mapping[Status, int]]:
        """The states of the files' posts, again and again until none is pending."""
        while True:
            asked_at = time.monotonic()
            states = self._ledger.progress(self._files)
            yield states
            if not (pending := states.get(Status.PENDING)):
                return
            pause = min(max(pending / _FASTEST_RATE, _SHORTEST_POLL_SECONDS), _LONGEST_POLL_SECONDS)
            rest_until = time.monotonic() + _POLL_REST * (time.monotonic() - asked_at)
            time.sleep(pause)
            while time.monotonic() < rest_until and self._ledger.pending()[Lane.BACKFILL]:
                time.sleep(pause)

    def _up_to_limit(self, events: Iterable[Event], name: str) -> Iterator[Event]:
        for event in events:
            if not isinstance(event, Arrival):
                yield event
                continue
            if self._posts_left is not None:
                self._posts_left -= 1
            yield replace(event, file=name)
            if self.is_full:
                return

    def _describe_reading(self, path: Path) -> str:
        """Changes with anything that could change the file's events. No program can set a ctime back."""
        file = path.stat()
        settings = [getattr(self._settings, name) for name in InputSettings.model_fields]
        facts = (file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns, version("claimstream"))
        return digest(repr((facts, settings, self._overrides, self._posts_left)))

    def _resume(self, name: str, reading: str) -> int:
        """How many of the file's events are in the ledger already."""
        cursor = _cursor(name, reading, 0)
        earlier = self._ledger.cursor(cursor.name)
        if earlier is None:
            return 0
        earlier_reading, _, position = earlier.rpartition("@")
        if earlier_reading == reading:
            return int(position)
        # In this order, a crash between the two leaves no cursor that points past forgotten records.
        self._ledger.accept([], Lane.BACKFILL, cursor=cursor)
        self._ledger.restart_file(name)
        return 0


def _cursor(name: str, reading: str, position: int) -> Cursor:
    return Cursor(f"backfill {name}", f"{reading}@{position}")


def _batches(events: Iterable[Event]) -> Iterator[list[Event]]:
    batch: list[Event] = []
    characters = 0
    try:
        for event in events:
            batch.append(event)
            characters += (
                len(event.post.text + (event.post.context or "")) if isinstance(event, Arrival) else 0
            )
            if len(batch) == _BATCH_EVENTS or characters >= _BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    except InputError:
        yield from filter(None, [batch])
        raise
    yield from filter(None, [batch])
