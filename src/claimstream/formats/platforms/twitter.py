"""X's posts: API v1.1, API v2 in pages or flattened, and an account's own archive."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from claimstream.formats.platforms.archived import LenientTime, is_whole_id, text_at, unescape
from claimstream.formats.platforms.wire import Shape
from claimstream.schemas.events import Arrival, Deletion, Event
from claimstream.schemas.posts import Post

PLATFORM = "twitter"

_V2_MARKS = {"__twarc", "edit_history_tweet_ids", "referenced_tweets", "public_metrics", "note_tweet"}
_V1_MARKS = {"user", "entities", "retweeted_status", "extended_tweet", "full_text"}
_V1_TEXTS = {"text", "full_text", "extended_tweet", "retweeted_status"}

# The text and the id of the post that a tweet quotes or answers, or the title of its link.
Context = tuple[str | None, str | int | None]


def is_record(record: Mapping[str, Any]) -> bool:
    if "text" not in record and not {"__twarc", "includes"}.isdisjoint(record):
        return True
    if not _V2_MARKS.isdisjoint(record):
        return is_whole_id(record.get("id")) and "text" in record
    if len(record) == 1 and isinstance(inner := next(iter(record.values())), dict):
        return bool(record.keys() & {"delete", "limit"}) or (
            record.keys() <= {"tweet", "data"} and is_record(inner)
        )
    is_v1 = not (_V1_MARKS.isdisjoint(record) or _V1_TEXTS.isdisjoint(record))
    return is_v1 and is_whole_id(record.get("id_str"))


def read_record(record: Mapping[str, Any], source: str) -> Iterator[Event]:
    """A retweet keeps its own id and author, and takes its original's text, as its own is cut short."""
    if "delete" in record:
        yield Deletion(PLATFORM, str(_Delete.read(record["delete"]).status.id_str))
    elif "id_str" in record or "tweet" in record:
        yield Arrival(_V1.read(record.get("tweet", record)).post(source))
    elif "text" in record:
        yield Arrival(_V2.read(record).post(source, {}, {}))
    elif "limit" not in record:
        page = _Page.read(record)
        handles = {user.id: user.username for user in page.includes.users}
        originals = {tweet.id: tweet for tweet in page.includes.tweets}
        for tweet in page.data if isinstance(page.data, tuple) else [page.data]:
            yield Arrival(tweet.post(source, handles, originals))


class _User(Shape):
    id: str | int | None = None
    screen_name: str | None = None
    username: str | None = None


class _Long(Shape):
    full_text: str | None = None
    text: str | None = None


class _V1(_Long):
    id_str: str | int
    created_at: LenientTime = None
    user: _User = _User()
    extended_tweet: _Long = _Long()
    retweeted_status: "_V1 | None" = None
    # Context is not worth a post, so these take any value.
    quoted_status: Any = None
    quoted_status_id_str: Any = None
    in_reply_to_status_id_str: Any = None

    def post(self, source: str) -> Post:
        original = self.retweeted_status or self
        text = original.extended_tweet.full_text or original.full_text or original.text or ""
        quoted = text_at(original.quoted_status, "extended_tweet.full_text", "full_text", "text")
        ids = ("quoted_status.id_str", "quoted_status_id_str", "in_reply_to_status_id_str")
        context = quoted, text_at(vars(original), *ids)
        handle = self.user.screen_name
        return tweet_post(
            str(self.id_str), text, source, time=self.created_at, handle=handle, context=context
        )


class _Delete(Shape):
    status: _V1


class _Text(Shape):
    id: str | int
    type: str | None = None
    text: str | None = None
    note_tweet: _Long = _Long()
    referenced_tweets: "list[_Text] | None" = None
    entities: Any = None

    def whole_text(self) -> str | None:
        return self.note_tweet.text or self.text

    def referenced(self, kind: str, included: "Mapping[Any, _Text]") -> "_Text | None":
        others = (included.get(t.id, t) for t in self.referenced_tweets or () if t.type == kind)
        return next(others, None)

    def context(self, included: "Mapping[Any, _Text]") -> Context:
        others = [other for kind in ("quoted", "replied_to") if (other := self.referenced(kind, included))]
        if other := max(others, key=lambda other: bool(other.whole_text()), default=None):
            return other.whole_text(), other.id
        return text_at(self.entities, "urls.0.title"), None


class _V2(_Text):
    created_at: LenientTime = None
    author_id: str | int | None = None
    author: _User = _User()

    def post(self, source: str, handles: Mapping[Any, str | None], included: Mapping[Any, _Text]) -> Post:
        original = self.referenced("retweeted", included) or self
        return tweet_post(
            str(self.id),
            original.whole_text() or self.whole_text() or "",
            source,
            time=self.created_at,
            handle=self.author.username or handles.get(self.author_id),
            author_id=self.author_id,
            context=original.context(included),
        )


class _Includes(Shape):
    users: tuple[_User, ...] = ()
    tweets: tuple[_Text, ...] = ()


class _Page(Shape):
    data: tuple[_V2, ...] | _V2 = ()
    includes: _Includes = _Includes()


def tweet_post(
    post_id: str,
    text: str,
    source: str,
    *,
    time: datetime | None,
    handle: str | None,
    context: Context,
    author_id: str | int | None = None,
) -> Post:
    other_text, other_id = context
    return Post(
        id=post_id,
        text=unescape(text),
        source=source,
        created_at=time,
        author=handle or (str(author_id) if author_id else None),
        url=f"https://x.com/{handle or 'i'}/status/{post_id}",
        platform=PLATFORM,
        context=unescape(other_text or ""),
        context_id=str(other_id or ""),
    )
