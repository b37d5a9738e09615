"""A web page's article, what it says about itself, and the data that it embeds."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from claimstream.formats.articles import article_in
from claimstream.formats.blocks import Document, document_of
from claimstream.formats.html import refuse_deep_nesting
from claimstream.formats.html_blocks import line_of
from claimstream.formats.microdata import marked_reviews

_ABOUT = {
    "url": ("link[rel=canonical]", "meta[property='og:url']"),
    "publisher": ("meta[property='og:site_name']", "meta[name='dc.publisher' i]"),
    "published_at": (
        "meta[property='article:published_time']",
        "meta[itemprop=datePublished]",
        "meta[name='dc.date' i], meta[name=date i]",
        "article time[datetime]",
    ),
}


@dataclass(frozen=True, slots=True)
class WebPage:
    article: Document
    linked_data: list[Any]  # each JSON-LD script's value, and each ClaimReview in microdata
    broken_scripts: list[str]  # those that are not JSON


def read_page(html: bytes, encoding: str | None = None) -> WebPage:
    """A server's `encoding` outranks the page's own. Raises `ValueError` if tags are nested too deep."""
    refuse_deep_nesting(html.decode("latin-1"))  # tags are ASCII, whatever the encoding
    tree = LexborHTMLParser(html.decode(encoding, errors="replace") if encoding else html, encoding=True)
    linked_data, broken = [], []
    for script in tree.css("script[type='application/ld+json' i]"):
        try:
            linked_data.append(json.loads(script.text(), strict=False))
        except (ValueError, RecursionError):
            broken.append(script.text())

    about = dict(_about(tree))
    for thing in objects_in(linked_data):
        if isinstance(published := thing.get("datePublished"), str):
            about.setdefault("published_at", published)
    linked_data += marked_reviews(tree)
    if title := _title(tree, about.get("publisher")):
        about["title"] = title
    return WebPage(document_of(article_in(tree), about), linked_data, broken)


def objects_in(value: Any) -> Iterator[dict[str, Any]]:
    """Every JSON object in the value, in the order of the text."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            yield value
            waiting += reversed(value.values())
        elif isinstance(value, list):
            waiting += reversed(value)


def _about(tree: LexborHTMLParser) -> Iterator[tuple[str, str]]:
    for name, selectors in _ABOUT.items():
        nodes = (node.attributes for selector in selectors for node in tree.css(selector))
        values = (node.get("content") or node.get("href") or node.get("datetime") for node in nodes)
        if value := next(filter(None, values), None):
            yield name, value


def _title(tree: LexborHTMLParser, site: str | None) -> str | None:
    """The headline as readers see it. An <h1> outside the article may be only the site's name."""
    shared = tree.css_first("meta[property='og:title']")
    named = tree.css_first("head title")
    titles = (
        *map(line_of, tree.css("article h1, main h1")[:1]),
        shared and shared.attributes.get("content"),
        *map(line_of, tree.css("h1:not(:has(a))")[:2]),
        named and named.text().partition(" | ")[0],
    )
    lines = (" ".join(title.split()) for title in titles if title)
    return next((line for line in lines if line and line != site), None)
