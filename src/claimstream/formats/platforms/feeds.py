"""RSS and Atom."""

import io
import re
import sys
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urljoin
from xml.sax import SAXParseException

import feedparser

from claimstream.formats.html import html_to_text
from claimstream.formats.platforms.wire import paragraphs
from claimstream.schemas.posts import Post
from claimstream.schemas.values import digest

_REFERENCE = re.compile(rb"&#(?:[xX]([0-9a-fA-F]+)|([0-9]+));?")


@dataclass(frozen=True, slots=True)
class Entry:
    """One item, in plain text. `content` is the whole article, where the feed carries it."""

    id: str
    title: str
    summary: str
    content: str
    url: str | None
    author: str | None
    published_at: datetime | None
    # The id of the entry that a comment answers, or else the title of a page that the entry is about.
    parent_id: str | None = None
    link_title: str | None = None

    def post(self, source: str) -> Post:
        """The headline and the summary: what a reader of the feed sees.

        There is no platform, because feeds reuse ids such as `1`. A reworded entry is thus a new post.
        """
        return Post(
            id=self.id,
            text=paragraphs([self.title, self.summary or self.content]),
            source=source,
            created_at=self.published_at,
            author=self.author,
            url=self.url,
            context=None if self.parent_id else self.link_title,
            context_id=self.parent_id,
        )


@dataclass(frozen=True, slots=True)
class Feed:
    title: str | None
    entries: tuple[Entry, ...]
    # Where the XML is broken. The entries are then those that could be read all the same.
    fault: str | None = None


def read_feed(data: bytes, url: str = "", content_type: str = "application/xml") -> Feed:
    """`url` is where relative links start from, and `content_type` may name the encoding."""
    # Given bare bytes, feedparser would try them as a file name.
    parsed = feedparser.parse(
        io.BytesIO(_REFERENCE.sub(_possible_reference, data)),
        response_headers={"content-type": content_type},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not parsed.get("version"):
        raise ValueError("not an RSS or Atom feed")
    fault = parsed.get("bozo_exception")
    return Feed(
        title=_text(parsed.feed.get("title_detail")) or None,
        entries=tuple(_entry(item, url) for item in parsed.entries),
        fault=f"broken XML ({fault.getMessage()})" if isinstance(fault, SAXParseException) else None,
    )


def _entry(item: Any, feed_url: str) -> Entry:
    title = _text(item.get("title_detail"))
    content = _text(next(iter(item.get("content", ())), None))
    summary = _text(item.get("summary_detail"))
    link = _absolute(item.link, feed_url) if item.get("link") else None
    related = (each.get("title") for each in item.get("links", ()) if each.get("rel") == "related")
    return Entry(
        id=item.get("id") or link or digest(title, summary, content),
        title=title,
        summary=summary,
        content=content,
        url=link,
        author=item.get("author") or None,
        published_at=_time(item),
        parent_id=_parent_id(item),
        link_title=next(filter(None, related), None),
    )


def _parent_id(item: Any) -> str | None:
    """From Atom's threading extension. feedparser gives an element with no attributes as a string."""
    answered = item.get("thr_in-reply-to")
    return answered.get("ref") if isinstance(answered, dict) else None


def _possible_reference(found: re.Match[bytes]) -> bytes:
    """feedparser raises on a reference to a surrogate, or to no character at all. Those become U+FFFD."""
    code = int(found[1], 16) if found[1] else int(found[2].lstrip(b"0")[:8] or b"0")
    return b"&#xFFFD;" if 0xD800 <= code <= 0xDFFF or not 0 < code <= sys.maxunicode else found[0]


def _absolute(link: str, feed_url: str) -> str:
    try:
        return urljoin(feed_url, link)
    except ValueError:
        return link


def _text(detail: Any) -> str:
    if not detail:
        return ""
    return str(detail.value).strip() if detail.type == "text/plain" else html_to_text(detail.value)


def _time(item: Any) -> datetime | None:
    # Asked for by `in`, because feedparser warns when `get` falls back from one key to the other.
    for key in ("published_parsed", "updated_parsed"):
        if key in item and item[key] and item[key].tm_year > 0:
            year, month, day, hour, minute = item[key][:5]
            return datetime(year, month, day, hour, minute, min(item[key].tm_sec, 59), tzinfo=UTC)
    return None
