"""Bluesky's Jetstream frames, in both wire formats. A post's id is its `at://` URI, its author a DID."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, field_validator

from claimstream.formats.platforms.wire import Shape, paragraphs
from claimstream.schemas.events import AccountRemoval, Arrival, Deletion, Event, Repost
from claimstream.schemas.posts import Post
from claimstream.schemas.values import Text, Time

PLATFORM = "bluesky"
POSTS = "app.bsky.feed.post"
REPOSTS = "app.bsky.feed.repost"
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# Erasing cannot be undone, so states that an account comes back from (deactivated, suspended) are not here.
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


class _Record(Shape):
    created_at: Time | None = Field(None, alias="createdAt")

    @field_validator("created_at", mode="wrap")
    @classmethod
    def _a_bad_time_is_no_time(cls, value: object, parse: ValidatorFunctionWrapHandler) -> object:
        # Clients write the time themselves, and the post is still worth checking.
        try:
            return parse(value)
        except ValidationError:
            return None


class _Card(Shape):
    title: Text | None = None
    description: Text | None = None


class _Embed(Shape):
    """A link card, pictures, a video, or a quoted post with one of those under `media`."""

    alt: Text | None = None
    external: _Card | None = None
    images: "list[_Embed] | None" = None
    media: "_Embed | None" = None

    def texts(self) -> Iterator[str | None]:
        yield self.alt
        if self.external:
            yield from (self.external.title, self.external.description)
        for inner in (*(self.images or ()), self.media):
            if inner:
                yield from inner.texts()


class _Post(_Record):
    text: Text
    embed: _Embed | None = None


class _Subject(Shape):
    uri: Text


class _Repost(_Record):
    subject: _Subject


def _events(
    did: str, time: datetime, commit: _Commit | None, account: _Account | None, source: str
) -> Iterator[Event]:
    if account and not account.active and account.status in _GONE:
        yield AccountRemoval(PLATFORM, did)
    if commit is None:
        return
    if commit.collection == REPOSTS and commit.operation == "create":
        repost = _Repost.read(commit.record or {})
        yield Repost(PLATFORM, repost.subject.uri, did, repost.created_at or time)
    if commit.collection != POSTS:
        return
    uri = f"at://{did}/{POSTS}/{commit.rkey}"
    if commit.operation == "delete":
        yield Deletion(PLATFORM, uri)
        return
    record = _Post.read(commit.record or {})
    post = Post(
        id=uri,
        text=paragraphs([record.text, *(record.embed.texts() if record.embed else ())]),
        source=source,
        created_at=record.created_at or time,
        author=did,
        url=f"https://bsky.app/profile/{did}/post/{commit.rkey}",
        platform=PLATFORM,
    )
    yield Arrival(post, edited_at=time if commit.operation == "update" else None)
