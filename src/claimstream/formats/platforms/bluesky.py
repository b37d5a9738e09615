"""Bluesky's posts as its API shows them: in feeds, search results, threads and lists of records."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from claimstream.formats.platforms import jetstream
from claimstream.formats.platforms.archived import text_at, time_if_readable, value_at
from claimstream.formats.platforms.bluesky_records import POSTS
from claimstream.schemas.events import Arrival, Event, Repost


def is_record(record: Mapping[str, Any]) -> bool:
    return any(map(_is_view, (record, record.get("post"), value_at(record, "thread.post"))))


def read_record(record: Mapping[str, Any], source: str) -> Iterator[Event]:
    """A reply's parent in a feed is only context. In a thread, every post is read."""
    if _is_view(record):
        yield from _read_view(record, None, source)
        return
    item = record if _is_view(record.get("post")) else record["thread"]
    yield from _read_thread(item, value_at(item, "reply.parent"), source)
    if reposter := text_at(item, "reason.by.did"):
        time = time_if_readable(value_at(item, "reason.indexedAt"))
        yield Repost(jetstream.PLATFORM, item["post"]["uri"], reposter, time)


def _is_view(view: Any) -> bool:
    return (
        isinstance(view, Mapping)
        and f"/{POSTS}/" in str(view.get("uri"))
        and isinstance(value_at(view, "record.text", "value.text"), str)
    )


def _read_thread(item: Any, parent: Any, source: str) -> Iterator[Event]:
    if not _is_view(view := value_at(item, "post")):  # blocked or deleted
        return
    yield from _read_thread(item.get("parent"), None, source)
    yield from _read_view(view, parent or value_at(item, "parent.post"), source)
    for reply in item["replies"] if isinstance(item.get("replies"), list) else ():
        yield from _read_thread(reply, view, source)


def _read_view(view: Mapping[str, Any], parent: Any, source: str) -> Iterator[Event]:
    """Through Jetstream's parser, so that a post reads the same in a file and in the live stream."""
    written = value_at(view, "record", "value")
    repository, _, rkey = view["uri"].removeprefix("at://").partition(f"/{POSTS}/")
    commit = {"operation": "create", "collection": POSTS, "rkey": rkey, "record": written}
    did = text_at(view, "author.did") or repository
    frame = jetstream.read_frame({"did": did, "time_us": 0, "kind": "commit", "commit": commit}, source)
    # The Python SDK saves the same names with underscores.
    time = value_at(written, "createdAt", "created_at") or value_at(view, "indexedAt", "indexed_at")
    quoted = value_at(view, "embed.record.record", "embed.record")
    contexts = [
        (text_at(quoted, "value.text"), text_at(quoted, "uri")),
        (text_at(parent, "record.text"), text_at(parent, "uri") or text_at(written, "reply.parent.uri")),
    ]
    text, uri = max(contexts, key=lambda pair: (bool(pair[0]), bool(pair[1])))
    known = {"created_at": time_if_readable(time)} | ({"context": text, "context_id": uri} if uri else {})
    for event in frame.events:
        yield (
            replace(event, post=event.post.model_copy(update=known)) if isinstance(event, Arrival) else event
        )
