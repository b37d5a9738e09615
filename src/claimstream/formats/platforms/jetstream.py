"""Bluesky's Jetstream frames, in both wire formats. A post's id is its `at://` URI, its author a DID."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from pydantic import Field

from claimstream.formats.platforms.bluesky_records import POSTS, REPOSTS, PostRecord, RepostRecord
from claimstream.formats.platforms.wire import Shape
from claimstream.schemas.events import AccountRemoval, Arrival, Deletion, Event, Repost
from claimstream.schemas.posts import Post
from claimstream.schemas.values import Text, Time

PLATFORM = "bluesky"
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# Erasing cannot be undone, so states that are meant to pass (deactivated, suspended) are not here.
_GONE = ("deleted", "takendown")


@dataclass(frozen=True, slots=True)
class Frame:
    """One message: its events, its place in the stream, or what the server has to say."""

    events: tuple[Event, ...] = ()
    time: datetime | None = None
    seq: int | None = None
    info: str | None = None
    error: str | None = None


def is_frame(record: Mapping[str, Any]) -> bool:
    if record.get("$type") == "message":
        return isinstance(record.get("payload"), Mapping)
    return "did" in record and "time_us" in record and "kind" in record


def read_frame(frame: str | bytes | Mapping[str, Any], source: str) -> Frame:
    """A like, a follow or any other record that is not a post or a repost gives a frame with no events."""
    envelope = _Envelope.read(frame)
    if envelope.type == "error":
        return Frame(error=envelope.error or "unknown")
    if envelope.payload is not None:
        kind = str(envelope.payload.get("$type")).rpartition("#")[2]
        if kind == "info":
            return Frame(info=str(envelope.payload.get("name")))
        v2 = _V2.read(envelope.payload)
        commit = _Commit.read(envelope.payload) if kind == "commit" else None
        return Frame(tuple(_events(v2.did, v2.time, commit, v2.account, source)), v2.time, v2.seq)
    if envelope.did is None or envelope.time_us is None:
        raise ValueError("not a Jetstream event: it has no did and time_us, and no payload")
    time = EPOCH + timedelta(microseconds=envelope.time_us)
    return Frame(tuple(_events(envelope.did, time, envelope.commit, envelope.account, source)), time)


class _Commit(Shape):
    operation: str
    collection: str
    rkey: Text
    record: dict[str, Any] | None = None


class _Account(Shape):
    active: bool
    status: str | None = None


class _Envelope(Shape):
    """A whole v1 event, or the wrapping of a v2 one."""

    type: str | None = Field(None, alias="$type")
    payload: dict[str, Any] | None = None
    error: str | None = None
    did: Text | None = None
    time_us: int | None = Field(None, ge=0, lt=10**17)
    commit: _Commit | None = None
    account: _Account | None = None


class _V2(Shape):
    seq: int
    did: Text
    time: Time
    account: _Account | None = None


def _events(
    did: str, time: datetime, commit: _Commit | None, account: _Account | None, source: str
) -> Iterator[Event]:
    if account and not account.active and account.status in _GONE:
        yield AccountRemoval(PLATFORM, did, time if account.status == "takendown" else None)
    if commit is None:
        return
    if commit.collection == REPOSTS and commit.operation == "create":
        repost = RepostRecord.read(commit.record or {})
        yield Repost(PLATFORM, repost.subject.uri, did, repost.created_at or time)
    if commit.collection != POSTS:
        return
    uri = f"at://{did}/{POSTS}/{commit.rkey}"
    if commit.operation == "delete":
        yield Deletion(PLATFORM, uri)
        return
    record = PostRecord.read(commit.record or {})
    context, context_id = record.context()
    post = Post(
        id=uri,
        text=record.whole_text(),
        source=source,
        created_at=record.created_at or time,
        author=did,
        url=f"https://bsky.app/profile/{did}/post/{commit.rkey}",
        platform=PLATFORM,
        context=context,
        context_id=context_id,
    )
    yield Arrival(post, edited_at=time if commit.operation == "update" else None)
