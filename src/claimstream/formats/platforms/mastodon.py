"""Mastodon's statuses and stream messages.

A status has another `id` on every server, so the post's id is its `uri`. Deletes name only the local `id`,
which is kept as an alias.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from pydantic import ConfigDict, Field

from claimstream.formats.html import html_to_text
from claimstream.formats.platforms.wire import Shape, paragraphs
from claimstream.schemas.events import Arrival, Deletion, Event, Repost
from claimstream.schemas.posts import Post
from claimstream.schemas.values import Text, Time, storable

PLATFORM = "mastodon"


@dataclass(frozen=True, slots=True)
class Message:
    """What one status or stream message holds."""

    events: tuple[Event, ...] = ()
    # The local id of a new status, by which the timeline is paged.
    new_id: str | None = None
    # The status is not public, or its author has asked not to be indexed.
    private: bool = False
    error: str | None = None


def is_status(record: Mapping[str, Any]) -> bool:
    return "uri" in record and "content" in record and isinstance(record.get("account"), Mapping)


def is_frame(record: Mapping[str, Any]) -> bool:
    return isinstance(record.get("stream"), list) and "event" in record


def read_status(status: str | Mapping[str, Any], source: str) -> Message:
    """A boost gives the original post and then a repost of it."""
    outer = _Status.read(status)
    original = outer.reblog or outer
    post = Post(
        id=original.uri,
        text=original.text(),
        source=source,
        created_at=original.created_at,
        author=original.account.address(),
        url=original.url or original.uri,
        platform=PLATFORM,
    )
    events: tuple[Event, ...] = (Arrival(post, edited_at=original.edited_at, alias=original.id),)
    if outer.reblog:
        events += (Repost(PLATFORM, post.id, outer.account.address(), outer.created_at),)
    return Message(events, outer.id, private=outer.is_private() or original.is_private())


def read_event(name: str, payload: str, source: str) -> Message:
    """One server-sent event. Notifications and the like give an empty message."""
    if name == "update":
        return read_status(payload, source)
    if name == "status.update":
        edit = read_status(payload, source)
        return Message(edit.events, private=edit.private)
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


class _Account(Shape):
    acct: Text
    url: Text | None = None
    noindex: bool | None = None

    def address(self) -> str:
        """`name@server`. A server leaves its own name off its own accounts."""
        server = urlsplit(self.url or "").netloc
        return self.acct if "@" in self.acct or not server else f"{self.acct}@{server}"


class _Described(Shape):
    """A link card or an attachment."""

    title: Text | None = None
    description: Text | None = None


class _Status(Shape):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: Text
    uri: Text = Field(min_length=1)
    url: Text | None = None
    content: Text
    spoiler_text: Text | None = None
    created_at: Time | None = None
    edited_at: Time | None = None
    visibility: str = "public"
    account: _Account
    reblog: "_Status | None" = None
    card: _Described | None = None
    media_attachments: list[_Described] | None = None

    def text(self) -> str:
        extras = [extra for extra in (self.card, *(self.media_attachments or ())) if extra]
        described = (text for extra in extras for text in (extra.title, extra.description))
        return paragraphs([self.spoiler_text, html_to_text(self.content), *described])

    def is_private(self) -> bool:
        return bool(self.account.noindex) or self.visibility not in ("public", "unlisted")
