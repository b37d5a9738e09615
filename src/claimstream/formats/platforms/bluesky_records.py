"""The records that Bluesky's clients write: a post, with its pictures, links and tags, and a repost."""

import re
from collections.abc import Iterator

from pydantic import Field

from claimstream.formats.platforms.extras import Extra
from claimstream.formats.platforms.wire import Shape, paragraphs
from claimstream.schemas.values import Text, Time

POSTS = "app.bsky.feed.post"
REPOSTS = "app.bsky.feed.repost"


class _Subject(Shape):
    uri: Text


class _Card(Shape):
    title: Text | None = None
    description: Text | None = None


class _Quoted(Shape):
    """What an embed points to. Beside pictures or a link card, it lies one level down."""

    uri: Text | None = None
    record: _Subject | None = None


class _Embed(Shape):
    """A link card, pictures, a gallery, a video, or a quoted post with one of those under `media`."""

    alt: Text | None = None
    external: _Card | None = None
    images: "list[_Embed] | None" = None
    items: "list[_Embed] | None" = None
    media: "_Embed | None" = None
    record: Extra[_Quoted] = None

    def texts(self) -> Iterator[str | None]:
        yield self.alt
        if self.external:
            yield from (self.external.title, self.external.description)
        for inner in (*(self.images or ()), *(self.items or ()), self.media):
            if inner:
                yield from inner.texts()

    def quoted_uri(self) -> str | None:
        """None for an embedded list or feed, which is no post."""
        uri = (self.record.record or self.record).uri if self.record else None
        return uri if uri and f"/{POSTS}/" in uri else None

    def link_title(self) -> str | None:
        card = (self.media or self).external
        return card.title if card else None


class _Reply(Shape):
    parent: _Subject


class _Record(Shape):
    created_at: Extra[Time] = Field(None, alias="createdAt")


class PostRecord(_Record):
    text: Text
    embed: Extra[_Embed] = None
    reply: Extra[_Reply] = None
    tags: Extra[list[Text]] = None

    def whole_text(self) -> str:
        """With its link card, its alt text, and the hashtags that stand outside it."""
        written = set(re.findall(r"#\w+", self.text.casefold()))
        tags = ("#" + "".join(tag.lstrip("#").split()) for tag in self.tags or ())
        more = " ".join(tag for tag in tags if tag != "#" and tag.casefold() not in written)
        return paragraphs([self.text, *(self.embed.texts() if self.embed else ()), more])

    def context(self) -> tuple[str | None, str | None]:
        """A text and an id. A record holds only the URI of a post that it quotes or answers."""
        quoted = self.embed.quoted_uri() if self.embed else None
        if uri := quoted or (self.reply.parent.uri if self.reply else None):
            return None, uri
        return self.embed.link_title() if self.embed and self.text.strip() else None, None


class RepostRecord(_Record):
    subject: _Subject
