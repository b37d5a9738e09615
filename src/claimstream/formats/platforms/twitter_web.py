"""X's posts as its own site receives them, and as twscrape and snscrape save them."""

from collections.abc import Iterator, Mapping
from typing import Any

from claimstream.formats.platforms.archived import is_whole_id, text_at, time_if_readable, value_at
from claimstream.formats.platforms.twitter import tweet_post
from claimstream.schemas.events import Arrival, Event

# Where each part is on the site, and then where the scrapers put it. A long post's text comes first.
_ID = ("rest_id", "legacy.id_str", "id_str", "id")
_TEXT = ("note_tweet.note_tweet_results.result.text", "legacy.full_text", "rawContent", "content")
_TIME = ("legacy.created_at", "date")
_HANDLE = (
    *("core.user_results.result.core.screen_name", "core.user_results.result.legacy.screen_name"),
    *("user.screen_name", "user.username"),
)
_RETWEETED = ("legacy.retweeted_status_result.result", "retweetedTweet")
_QUOTED = ("quoted_status_result.result", "quotedTweet")
_OTHER_ID = (
    *("legacy.quoted_status_id_str", "legacy.in_reply_to_status_id_str"),
    *("inReplyToTweetIdStr", "inReplyToTweetId"),
)


def is_record(record: Mapping[str, Any]) -> bool:
    tweet = _unwrapped(record)
    if "legacy" in tweet:
        return value_at(tweet, "legacy.full_text") is not None and is_whole_id(value_at(tweet, *_ID))
    is_scraped = "rawContent" in tweet or ("content" in tweet and "retweetCount" in tweet)
    return is_scraped and isinstance(tweet.get("user"), Mapping) and is_whole_id(value_at(tweet, *_ID))


def read_record(record: Mapping[str, Any], source: str) -> Iterator[Event]:
    """A retweet keeps its own id and author, and takes its original's text and context."""
    tweet = _unwrapped(record)
    retweeted = _unwrapped(value_at(tweet, *_RETWEETED))
    original = retweeted if text_at(retweeted, *_TEXT) else tweet
    quoted = _unwrapped(value_at(original, *_QUOTED))
    quoted_text = text_at(quoted, *_TEXT)
    other_id = text_at(quoted, *_ID) or text_at(original, *_OTHER_ID)
    time = time_if_readable(value_at(tweet, *_TIME))
    post = tweet_post(
        str(value_at(tweet, *_ID)),
        text_at(original, *_TEXT) or "",
        source,
        time=time,
        handle=text_at(tweet, *_HANDLE),
        author_id=text_at(tweet, "legacy.user_id_str", "user.id"),
        context=(quoted_text or (None if other_id else _link_title(original)), other_id),
    )
    # The first release stored twscrape's posts with no text. As an edit, this replaces them.
    yield Arrival(post, edited_at=time if "rawContent" in tweet and "id_str" in tweet else None)


def _unwrapped(tweet: Any) -> Mapping[str, Any]:
    """A post with limited reach stands one level deeper."""
    if not isinstance(tweet, Mapping):
        return {}
    inner = tweet.get("tweet")
    return inner if isinstance(inner, Mapping) and "legacy" in inner else tweet


def _link_title(tweet: Mapping[str, Any]) -> str | None:
    values = value_at(tweet, "card.legacy.binding_values")
    titles = (
        item for item in (values if isinstance(values, list) else ()) if value_at(item, "key") == "title"
    )
    return text_at(next(titles, None), "value.string_value") or text_at(tweet, "card.title")
