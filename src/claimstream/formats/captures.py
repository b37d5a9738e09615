"""Saved feeds and server-sent events, as rows."""

import re
from collections.abc import Iterable, Iterator
from typing import IO

from claimstream.errors import InputError
from claimstream.formats.platforms.mastodon import server_sent_events
from claimstream.formats.records import Row
from claimstream.formats.streams import text_fault
from claimstream.settings.input import InputSettings

FEED_START = re.compile(rb"(\xef\xbb\xbf)?\s*<(\?xml|rss|feed|rdf:RDF)\b")
EVENTS_START = re.compile(r"(:\)|:thump|event: ?[\w.]+)\s*$")


def feed_rows(content: IO[bytes], name: str, settings: InputSettings) -> Iterator[Row]:
    from claimstream.formats.platforms.feeds import read_feed  # feedparser is slow to import

    data = content.read(settings.max_record_bytes + 1)
    if len(data) > settings.max_record_bytes:
        raise InputError(
            f"{name} is longer than {settings.max_record_bytes:,} bytes (CLAIMSTREAM_MAX_RECORD_BYTES), "
            "and a feed is read as one record."
        )
    try:
        feed = read_feed(data)
    except ValueError as error:
        raise InputError(f"Cannot read {name}: {error}. Save its posts as CSV or JSONL.") from error
    for entry in feed.entries:
        yield Row(None, entry.post(name).model_dump(exclude={"source", "platform"}))
    if feed.fault:
        yield Row(None, {}, f"{feed.fault}, so entries may be missing")


def event_rows(lines: Iterable[str], start: int, settings: InputSettings) -> Iterator[Row]:
    for number, event, data in server_sent_events(lines, start):
        yield Row(number, {"event": event, "data": data}, text_fault(f"data: {data}", settings))
