"""Telegram Desktop's JSON exports, of one chat or of a whole account."""

from collections.abc import Iterator, Mapping
from typing import Any

from claimstream.formats.platforms.archived import LenientTime, text_at
from claimstream.formats.platforms.wire import Shape
from claimstream.schemas.events import Arrival, Event
from claimstream.schemas.posts import Post

PLATFORM = "telegram"


def is_record(record: Mapping[str, Any]) -> bool:
    senders = {"from_id", "actor_id", "text_entities"}
    return (
        record.get("type") in ("message", "service") and "date" in record and not senders.isdisjoint(record)
    )


def read_record(record: Mapping[str, Any], chat: Mapping[str, Any], source: str) -> Iterator[Event]:
    """A service message, or a picture with no caption, gives nothing."""
    message = _Message.read(record)
    parts = [message.text] if isinstance(message.text, str) else message.text
    text = "".join(part if isinstance(part, str) else part.text for part in parts)
    if message.type != "message" or not text.strip():
        return
    # Only channels and supergroups number their messages alike for everyone who exports them.
    shared = "id" in chat and str(chat.get("type")).endswith(("channel", "supergroup"))
    post_id = f"{chat['id']}/{message.id}" if "id" in chat else str(message.id)
    post = Post(
        id=post_id,
        text=text,
        source=source,
        # `date` is the exporter's local time, with no zone, and is all that old exports have.
        created_at=message.date_unixtime or message.date,
        author=_author(record),
        url=f"https://t.me/c/{post_id}" if shared else None,
        platform=PLATFORM if shared else None,
        context_id=_parent_id(record, chat),
    )
    yield Arrival(post, edited_at=message.edited_unixtime if shared else None)


def _parent_id(record: Mapping[str, Any], chat: Mapping[str, Any]) -> str | None:
    parent = text_at(record, "reply_to_message_id")
    # A reply to a message in another chat names that chat, as in "channel123".
    place = (text_at(record, "reply_to_peer_id") or text_at(chat, "id") or "").removeprefix("channel")
    return f"{place}/{parent}" if parent and place else parent


def _author(record: Mapping[str, Any]) -> str | None:
    author = record.get("from") or record.get("from_id")
    return str(author) if author else None


class _Entity(Shape):
    text: str = ""


class _Message(Shape):
    id: int
    type: str
    text: str | list[str | _Entity] = ""
    date: LenientTime = None
    date_unixtime: LenientTime = None
    edited_unixtime: LenientTime = None
