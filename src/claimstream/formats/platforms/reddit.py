"""Reddit's submissions and comments, from its API and from the Pushshift and Arctic Shift dumps."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ConfigDict

from claimstream.formats.platforms.archived import LenientTime, is_whole_id, text_at, unescape, value_at
from claimstream.formats.platforms.wire import Shape, paragraphs
from claimstream.schemas.events import Arrival, Event
from claimstream.schemas.posts import Post

GONE = ("[deleted]", "[removed]")


def is_record(record: Mapping[str, Any]) -> bool:
    has_text = "body" in record or "title" in record
    return has_text and "subreddit" in record and "created_utc" in record and is_whole_id(record.get("id"))


def is_thing(record: Mapping[str, Any]) -> bool:
    """The API wraps each record in an object that names its kind."""
    return (
        record.get("kind") in ("t1", "t3")
        and isinstance(data := record.get("data"), dict)
        and is_record(data)
    )


def read_thing(record: Mapping[str, Any], source: str) -> Iterator[Event]:
    yield from read_record(record["data"], source)
    replies = value_at(record, "data.replies.data.children")
    for reply in replies if isinstance(replies, list) else ():
        if isinstance(reply, dict) and is_thing(reply):
            yield from read_thing(reply, source)


def read_record(record: Mapping[str, Any], source: str) -> Iterator[Event]:
    item = _Item.read(record)
    own_text = None if item.selftext in GONE else item.selftext
    context, context_id = _context(record)
    post = Post(
        id=item.id,
        text=unescape(paragraphs([item.title, own_text, item.body])),
        source=source,
        created_at=item.created_utc,
        author=None if item.author in GONE else item.author or None,
        url=item.address(),
        # Comments and submissions are numbered apart, so one id can name one of each.
        platform="reddit" if item.title else "reddit-comment",
        context=unescape(context or ""),
        context_id=context_id,
    )
    yield Arrival(post, edited_at=item.edited)


def _context(record: Mapping[str, Any]) -> tuple[str | None, str | None]:
    """What a submission was crossposted from, or what a comment answers."""
    if shared := value_at(record, "crosspost_parent_list.0"):
        parts = (text_at(shared, name) for name in ("title", "selftext"))
        return paragraphs(part for part in parts if part not in GONE), text_at(shared, "id")
    parent = text_at(record, "parent_id", "link_id") or ""
    # A submission keeps its t3_, or its id could be taken for that of another comment.
    return text_at(record, "link_title") if parent.startswith("t3_") else None, parent.removeprefix("t1_")


class _Item(Shape):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    title: str | None = None
    selftext: str | None = None
    body: str | None = None
    author: str | None = None
    created_utc: LenientTime = None
    edited: LenientTime = None
    permalink: str | None = None
    link_id: str | None = None

    def address(self) -> str | None:
        site = "https://www.reddit.com"
        if self.permalink:
            return site + self.permalink if self.permalink.startswith("/") else self.permalink
        if self.title:
            return f"{site}/comments/{self.id}/"
        return f"{site}/comments/{self.link_id.removeprefix('t3_')}/_/{self.id}/" if self.link_id else None
