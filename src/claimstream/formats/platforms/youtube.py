"""YouTube's comments and comment threads, as its Data API gives them."""

from collections.abc import Iterator, Mapping
from typing import Any

from claimstream.formats.html import html_to_text
from claimstream.formats.platforms.archived import text_at, time_if_readable, value_at
from claimstream.schemas.events import Arrival, Event
from claimstream.schemas.posts import Post

PLATFORM = "youtube"


def is_record(record: Mapping[str, Any]) -> bool:
    marks = ("snippet.topLevelComment.snippet", "snippet.textOriginal", "snippet.textDisplay")
    return "snippet" in record and value_at(record, *marks) is not None


def read_record(record: Mapping[str, Any], source: str) -> Iterator[Event]:
    """A thread gives its first comment, and then each reply with that comment as its context."""
    video = text_at(record, "snippet.videoId")
    first = _post(value_at(record, "snippet.topLevelComment") or record, video, None, source)
    yield Arrival(first)
    replies = value_at(record, "replies.comments")
    for reply in replies if isinstance(replies, list) else ():
        yield Arrival(_post(reply, video, first, source))


def _post(comment: Any, video: str | None, parent: Post | None, source: str) -> Post:
    if not (comment_id := text_at(comment, "id")):
        raise ValueError("a comment has no id")
    snippet = value_at(comment, "snippet")
    video = video or text_at(snippet, "videoId")
    return Post(
        id=comment_id,
        text=text_at(snippet, "textOriginal") or html_to_text(text_at(snippet, "textDisplay") or ""),
        source=source,
        created_at=time_if_readable(value_at(snippet, "publishedAt")),
        author=text_at(snippet, "authorDisplayName", "authorChannelId.value"),
        url=f"https://www.youtube.com/watch?v={video}&lc={comment_id}" if video else None,
        platform=PLATFORM,
        context=parent.text if parent else None,
        context_id=parent.id if parent else text_at(snippet, "parentId"),
    )
