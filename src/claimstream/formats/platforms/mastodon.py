"""Mastodon's statuses and stream messages.

A status has another `id` on every server, so the post's id is its `uri`. Deletes name only the local `id`,
which is kept as an alias.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ConfigDict

from claimstream.formats.platforms.mastodon_status import Status
from claimstream.formats.platforms.wire import Shape
from claimstream.schemas.events import Arrival, Deletion, Event, Repost
from claimstream.schemas.posts import Post
from claimstream.schemas.values import Text, storable

PLATFORM = "mastodon"


@dataclass(frozen=True, slots=True)
class Message:
    """What one status or stream message holds."""

    events: tuple[Event, ...] = ()
    # The local id of a new status, by which the timeline is paged.
    new_id: str | None = None
    # The status is not public, or its author has asked not to be indexed.
    private: bool = False
    # Its author is on another server, and has not opted in to search.
    unindexable: bool = False
    # The local id of the status that it answers, where that status's `uri` cannot be told.
    parent_id: str | None = None
    error: str | None = None


def is_status(record: Mapping[str, Any]) -> bool:
    return "uri" in record and "content" in record and isinstance(record.get("account"), Mapping)


def is_frame(record: Mapping[str, Any]) -> bool:
    return isinstance(record.get("stream"), list) and "event" in record


def read_status(status: str | Mapping[str, Any], source: str) -> Message:
    """A boost gives the original post and then a repost of it."""
    outer = Status.read(status)
    original = outer.reblog or outer
    context, context_id = original.context()
    post = Post(
        id=original.uri,
        text=original.text(),
        source=source,
        created_at=original.created_at,
        author=original.account.address(),
        url=original.url or original.uri,
        platform=PLATFORM,
        context=context,
        context_id=context_id,
    )
    events: tuple[Event, ...] = (Arrival(post, edited_at=original.edited_at, alias=original.id),)
    if outer.reblog:
        events += (Repost(PLATFORM, post.id, outer.account.address(), outer.created_at),)
    return Message(
        events,
        outer.id,
        private=outer.is_private() or original.is_private(),
        unindexable=outer.is_unindexable() or original.is_unindexable(),
        parent_id=None if context_id else original.in_reply_to_id,
    )


def read_event(name: str, payload: str, source: str) -> Message:
    """One server-sent event. Notifications and the like give an empty message."""
    if name == "update":
        return read_status(payload, source)
    if name == "status.update":
        return replace(read_status(payload, source), new_id=None)
    if name == "delete":
        return Message((Deletion(PLATFORM, storable(payload.strip())),))
    return Message()


def read_frame(frame: str | bytes | Mapping[str, Any], source: str) -> Message:
    """One WebSocket frame, whose payload is a string that holds JSON."""
    wrapping = _Frame.read(frame)
    if wrapping.error is not None:
        return Message(error=wrapping.error)
    if wrapping.event is None:
        raise ValueError("not a Mastodon stream message: it has no event")
    return read_event(wrapping.event, wrapping.payload or "", source)


def server_sent_events(lines: Iterable[str], start: int = 1) -> Iterator[tuple[int, str, str]]:
    """The line number, name and data of each event. Mastodon never spreads data over several lines."""
    name = ""
    for number, line in enumerate(lines, start):
        field, _, value = line.partition(":")
        if field == "event":
            name = value.strip()
        elif field == "data":
            yield number, name, value.strip()


class _Frame(Shape):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    event: str | None = None
    payload: Text | None = None
    error: Text | None = None
