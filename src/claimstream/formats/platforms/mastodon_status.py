"""A Mastodon status: its author's own words, what it quotes or answers, and who may collect it."""

from functools import cached_property
from urllib.parse import urlsplit

from pydantic import ConfigDict, Field
from selectolax.lexbor import LexborHTMLParser

from claimstream.formats.html import html_to_text, refuse_deep_nesting
from claimstream.formats.platforms.extras import Extra
from claimstream.formats.platforms.wire import Shape, paragraphs
from claimstream.schemas.values import Text, Time

# The class of the "RE: link" that a server adds to a quote, for clients that cannot show one.
_QUOTE_LINK = "quote-inline"


class _Account(Shape):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: Text | None = None
    acct: Text
    url: Text | None = None
    # Only a server's own accounts have `noindex`. Those of other servers have only `indexable`.
    noindex: bool | None = None
    indexable: bool | None = None

    def address(self) -> str:
        """`name@server`. A server leaves its own name off its own accounts."""
        server = urlsplit(self.url or "").netloc
        return self.acct if "@" in self.acct or not server else f"{self.acct}@{server}"


class _Described(Shape):
    """A link card or an attachment."""

    url: Text | None = None
    title: Text | None = None
    description: Text | None = None


class _Quote(Shape):
    state: str = "accepted"
    quoted_status: "Status | None" = None


class Status(Shape):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: Text
    uri: Text = Field(min_length=1)
    url: Text | None = None
    content: Text
    spoiler_text: Text | None = None
    created_at: Time | None = None
    edited_at: Time | None = None
    visibility: str = "public"
    account: _Account
    in_reply_to_id: Text | None = None
    in_reply_to_account_id: Text | None = None
    reblog: "Status | None" = None
    quote: Extra[_Quote] = None
    card: _Described | None = None
    media_attachments: list[_Described] | None = None

    def text(self) -> str:
        html, _ = self._content_and_quote_links
        extras = [extra for extra in (self._link_card(), *(self.media_attachments or ())) if extra]
        described = (text for extra in extras for text in (extra.title, extra.description))
        return paragraphs([self.spoiler_text, html_to_text(html), *described])

    def context(self) -> tuple[str | None, str | None]:
        """The text and the `uri` of the quoted post, or else of the parent, or else the link card's title."""
        if self.quote and self.quote.state == "accepted" and (quoted := self.quote.quoted_status):
            return None if quoted.is_private() or quoted.is_unindexable() else quoted.text(), quoted.uri
        if parent := self._own_parent_uri():
            return None, parent
        card = self._link_card()
        return card.title if card else None, None

    def is_private(self) -> bool:
        return bool(self.account.noindex) or self.visibility not in ("public", "unlisted")

    def is_unindexable(self) -> bool:
        return self.account.noindex is None and self.account.indexable is False

    def _own_parent_uri(self) -> str | None:
        """In a local account's own thread, the parent's `uri` differs from the reply's only in the id."""
        stem, _, last = self.uri.rpartition("/")
        answers_itself = self.in_reply_to_id and self.account.id == (self.in_reply_to_account_id or "")
        return f"{stem}/{self.in_reply_to_id}" if answers_itself and last == self.id else None

    def _link_card(self) -> _Described | None:
        """A server that knows no quotes makes a card of the quoted post, whose words are not the author's."""
        _, quote_links = self._content_and_quote_links
        return self.card if self.card and self.card.url not in quote_links else None

    @cached_property
    def _content_and_quote_links(self) -> tuple[str, set[str]]:
        if _QUOTE_LINK not in self.content:
            return self.content, set()
        refuse_deep_nesting(self.content)
        page = LexborHTMLParser(self.content)
        links = {link.attributes["href"] or "" for link in page.css(f".{_QUOTE_LINK} a[href]")}
        for added in reversed(page.css(f".{_QUOTE_LINK}")):  # inner elements before those that hold them
            added.decompose()
        return page.html or "", links
