"""What the Zeeschuimer extension captures: each site's own record, in an envelope that names the site."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from claimstream.formats.html import html_to_text
from claimstream.formats.platforms import twitter_web
from claimstream.formats.platforms.archived import text_at, time_if_readable, value_at
from claimstream.formats.platforms.wire import paragraphs
from claimstream.schemas.events import Arrival, Event
from claimstream.schemas.posts import Post


@dataclass(frozen=True, slots=True)
class _Site:
    """Where a site keeps each part of a post. Paths are separated by spaces, and the first one found counts.

    Of `text`, every path counts. `link` is the post's address, where the record has none.
    """

    id: str
    text: str
    time: str
    author: str
    link: str = ""
    context: str = ""
    context_id: str = ""
    is_html: bool = False


_QUOTED_THREAD = "text_post_app_info.share_info.quoted_post"
_SITES = {
    "tiktok": _Site(
        "id", "desc", "createTime", "author.uniqueId author", "https://www.tiktok.com/@{author}/video/{id}"
    ),
    "tiktok-comments": _Site(
        "cid", "text", "create_time", "user.unique_id user.uid", context_id="reply_id aweme_id"
    ),
    "douyin": _Site(
        "aweme_id", "desc", "create_time", "author.nickname", "https://www.douyin.com/video/{id}"
    ),
    "instagram": _Site(
        "code shortcode",
        "caption.text edge_media_to_caption.edges.0.node.text",
        "taken_at taken_at_timestamp caption.created_at",
        "user.username owner.username",
        "https://www.instagram.com/p/{id}/",
    ),
    "threads": _Site(
        "code",
        "caption.text",
        "taken_at",
        "user.username",
        "https://www.threads.com/@{author}/post/{id}",
        context=f"{_QUOTED_THREAD}.caption.text text_post_app_info.link_preview_attachment.title",
        context_id=f"{_QUOTED_THREAD}.code",
    ),
    "linkedin": _Site("updateMetadata.urn preDashEntityUrn", "commentary.text.text", "", "actor.name.text"),
    "gab": _Site(
        "i id",
        "c content",
        "ca created_at",
        "author_info.un account.username",
        context="quote.content card.title",
        context_id="quote.id in_reply_to_id",
        is_html=True,
    ),
    "truthsocial": _Site(
        "id",
        "content",
        "created_at",
        "account.username",
        context="quote.content in_reply_to.content card.title",
        context_id="quote.id in_reply_to.id in_reply_to_id",
        is_html=True,
    ),
    "9gag": _Site("id", "title description", "creationTs", "creator.username"),
    "imgur": _Site("id", "title description", "created_at", "account.username account_id"),
    "pinterest": _Site(
        "id entityId", "title grid_title description", "created_at createdAt", "pinner.username"
    ),
    "xiaohongshu": _Site(
        "id",
        "note_card.display_title note_card.title note_card.desc title desc",
        "note_card.time time",
        "note_card.user.nickname user.nickname",
    ),
    "xiaohongshu-comments": _Site("id", "content", "create_time", "user_info.nickname", context_id="note_id"),
}


def is_capture(record: Mapping[str, Any]) -> bool:
    """From any site, even one that is not known here."""
    return _opened(record) is not None


def is_record(record: Mapping[str, Any]) -> bool:
    opened = _opened(record)
    return opened is not None and (opened[0] in _SITES or twitter_web.is_record(opened[1]))


def read_record(record: Mapping[str, Any], source: str) -> Iterator[Event]:
    name, item = _opened(record) or ("", {})
    if not (site := _SITES.get(name)):
        yield from twitter_web.read_record(item, source)
        return

    def find(paths: str) -> str | None:
        return text_at(item, *paths.split())

    text, context = paragraphs(map(find, site.text.split())), find(site.context)
    if site.is_html:
        text, context = html_to_text(text), html_to_text(context or "")
    post_id, author = find(site.id) or text_at(record, "item_id"), find(site.author)
    if not (text and post_id):
        raise ValueError(f"the post has no {'id' if text else 'text'}")
    link = site.link.format(id=post_id, author=author or "")
    post = Post(
        id=post_id,
        text=text,
        source=source,
        created_at=time_if_readable(value_at(item, *site.time.split())),
        author=author,
        url=link or find("url ul share_info.url"),
        platform=name,
        context=context,
        # TikTok writes 0 for a comment that answers no other.
        context_id=next(
            (other for other in map(find, site.context_id.split()) if other not in (None, "0")), None
        ),
    )
    yield Arrival(post)


def _opened(record: Mapping[str, Any]) -> tuple[str, Mapping[str, Any]] | None:
    """The site's name and its record. 4CAT exports the same, with the envelope moved inside."""
    match record:
        case {"source_platform": str(site), "data": dict(item)}:
            return site.partition(".")[0], item
        case {"__import_meta": {"source_platform": str(site)}}:
            return site.partition(".")[0], record
    return None
