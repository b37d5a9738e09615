"""X's posts: API v1.1, API v2 in pages or flattened, and an account's own archive."""

from collections.abc import Iterator, Mapping
from typing import Any

from claimstream.formats.platforms.archived import LenientTime, is_whole_id, unescape
from claimstream.formats.platforms.wire import Shape
from claimstream.schemas.events import Arrival, Deletion, Event
from claimstream.schemas.posts import Post

PLATFORM = "twitter"

_V2_MARKS = {"__twarc", "edit_history_tweet_ids", "referenced_tweets", "public_metrics", "note_tweet"}
_V1_MARKS = {"user", "entities", "retweeted_status", "extended_tweet", "full_text"}


def is_record(record: Mapping[str, Any]) -> bool:
    if "text" not in record and not {"__twarc", "includes"}.isdisjoint(record):
        return True
    if not _V2_MARKS.isdisjoint(record):
        return is_whole_id(record.get("id")) and "text" in record
    if len(record) == 1 and isinstance(inner := next(iter(record.values())), dict):
        return bool(record.keys() & {"delete", "limit"}) or (
            record.keys() <= {"tweet", "data"} and is_record(inner)
        )
    return is_whole_id(record.get("id_str")) and not _V1_MARKS.isdisjoint(record)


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

    def post(self, source: str) -> Post:
        original = self.retweeted_status or self
        text = original.extended_tweet.full_text or original.full_text or original.text or ""
        return _post(str(self.id_str), text, self, self.user.screen_name, None, source)


class _Delete(Shape):
    status: _V1


class _Text(Shape):
    id: str | int
    type: str | None = None
    text: str | None = None
    note_tweet: _Long = _Long()


class _V2(_Text):
    created_at: LenientTime = None
    author_id: str | int | None = None
    author: _User = _User()
    referenced_tweets: list[_Text] | None = None

    def post(self, source: str, handles: Mapping[Any, str | None], originals: Mapping[Any, _Text]) -> Post:
        retweeted = [originals.get(r.id, r) for r in self.referenced_tweets or () if r.type == "retweeted"]
        texts = (tweet.note_tweet.text or tweet.text for tweet in (*retweeted, self))
        handle = self.author.username or handles.get(self.author_id)
        return _post(str(self.id), next(filter(None, texts), ""), self, handle, self.author_id, source)


class _Includes(Shape):
    users: tuple[_User, ...] = ()
    tweets: tuple[_Text, ...] = ()


class _Page(Shape):
    data: tuple[_V2, ...] | _V2 = ()
    includes: _Includes = _Includes()


def _post(
    post_id: str, text: str, tweet: _V1 | _V2, handle: str | None, author_id: str | int | None, source: str
) -> Post:
    return Post(
        id=post_id,
        text=unescape(text),
        source=source,
        created_at=tweet.created_at,
        author=handle or (str(author_id) if author_id else None),
        url=f"https://x.com/{handle or 'i'}/status/{post_id}",
        platform=PLATFORM,
    )
