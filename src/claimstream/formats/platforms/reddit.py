"""Reddit's submissions and comments, as the Pushshift and Arctic Shift dumps hold them."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import ConfigDict

from claimstream.formats.platforms.archived import LenientTime, is_whole_id, unescape
from claimstream.formats.platforms.wire import Shape, paragraphs
from claimstream.schemas.events import Arrival, Event
from claimstream.schemas.posts import Post

_GONE = ("[deleted]", "[removed]")


def is_record(record: Mapping[str, Any]) -> bool:
    has_text = "body" in record or "title" in record
    return has_text and "subreddit" in record and "created_utc" in record and is_whole_id(record.get("id"))


def read_record(record: Mapping[str, Any], source: str) -> Iterator[Event]:
    item = _Item.read(record)
    own_text = None if item.selftext in _GONE else item.selftext
    post = Post(
        id=item.id,
        text=unescape(paragraphs([item.title, own_text, item.body])),
        source=source,
        created_at=item.created_utc,
        author=None if item.author in _GONE else item.author or None,
        url=item.address(),
        # Comments and submissions are numbered apart, so one id can name one of each.
        platform="reddit" if item.title else "reddit-comment",
    )
    yield Arrival(post, edited_at=item.edited)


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
