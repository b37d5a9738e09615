"""Read a row as the first release did, to recognize the posts that it stored.

A row's key is made from its id and text, and a made id from its text, time, author and URL. So nothing
here may change: reading rows better must not turn them into new posts, or bring back erased ones.
"""

from collections.abc import Callable, Collection, Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from claimstream.formats import columns
from claimstream.formats.dates import parse_time
from claimstream.formats.ids import MadeIds, RuinedIdError, read_id
from claimstream.formats.post_fields import NESTED_TEXT_NAMES, Overrides, cell, time_in
from claimstream.formats.records import Record
from claimstream.schemas.events import Arrival, Event
from claimstream.schemas.posts import Post
from claimstream.settings.input import DateOrder


def former_post(record: Record, overrides: Overrides, order: DateOrder | None, ids: MadeIds) -> Post | None:
    """Only its id and text are filled in. None for a row that the first release rejected."""
    fields = _fields(record)
    names = _choose(tuple(fields), overrides)
    if not names.text or isinstance(fields[names.text], list | bytes):
        return None
    if not (text := cell(fields, names.text)).strip():
        return None
    with suppress(RuinedIdError):
        if own := read_id(fields[names.id] if names.id else None, trust_point_zero=True):
            return Post(id=own, text=text)
    time = None
    with suppress(ValueError):
        time = parse_time(time_in(fields, names.time, names.clock), order, any_zone=False)
    author, url = (cell(fields, name).strip() for name in (names.author, names.url))
    return Post(id=ids.make(text, time.isoformat() if time else "", author, url), text=text)


def as_stored(events: Sequence[Event], stored: Callable[[Collection[str]], Container[str]]) -> list[Event]:
    """The events, with each post that the database holds in its former reading put back to that.

    `stored` says which of some keys the database has.
    """
    reread = [(e.post.key, e.former.key) for e in events if isinstance(e, Arrival) and e.former]
    known = stored({key for keys in reread for key in keys}) if reread else ()

    def settled(event: Event) -> Event:
        if not (isinstance(event, Arrival) and event.former):
            return event
        if event.post.key in known or event.former.key not in known:
            return event
        identity = {"id": event.former.id, "text": event.former.text, "platform": None}
        return replace(event, post=event.post.model_copy(update=identity))

    return list(map(settled, events))


def _fields(record: Record) -> Mapping[str, Any]:
    if record.chat_line is not None:  # each line was a post
        return {"text": record.chat_line}
    match record.fields:
        case {"post": {"uri": _, "record": dict(written)}}:  # each member of a Bluesky post was a row
            return columns.flatten({"post": written})
    return columns.flatten(record.fields)


@dataclass(frozen=True, slots=True)
class _Names:
    text: str | None
    id: str | None
    time: str | None
    clock: str | None
    author: str | None
    url: str | None


@lru_cache(maxsize=32)
def _choose(names: tuple[str, ...], overrides: Overrides) -> _Names:
    # Of several --text-field flags, the last one counted.
    text = columns.find_column(names, overrides.text_fields[-1:] or (*columns.TEXT_NAMES, *NESTED_TEXT_NAMES))
    parent = text.rpartition(".")[0] if text else ""

    def find(usual: Sequence[str], chosen: str | None = None) -> str | None:
        nested = [f"{parent}.{name}" for name in usual if parent]
        return columns.find_column(names, [chosen] if chosen else [*nested, *usual])

    day, clock = find(columns.TIME_NAMES, overrides.time_field), find(["time"])
    post_id = find(columns.ID_NAMES, overrides.id_field)
    return _Names(
        text,
        post_id,
        day,
        clock if clock != day else None,
        find(columns.AUTHOR_NAMES),
        find(columns.URL_NAMES),
    )
