"""A web page's article, without the menus around it, and the data that it embeds."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from claimstream.formats.blocks import Document, paragraphs
from claimstream.formats.html import html_to_text, refuse_deep_nesting

# Readers' comments are not the publisher's word, and struck-out text is what it has withdrawn.
_NOT_THE_ARTICLE = """
    nav, aside, footer, body > header, button, select, textarea, dialog, iframe, del, s,
    [hidden], [aria-hidden=true], [role=navigation], [role=banner], [role=contentinfo], [role=complementary],
    [role=dialog], #comments, .comments, .comment-list, .sidebar, .cookie-banner, .related, .share
"""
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
    linked_data: list[Any]  # each JSON-LD script's value
    broken_scripts: list[str]  # those that are not JSON


def read_page(html: bytes, encoding: str | None = None) -> WebPage:
    """The encoding that a server names outranks the page's own. Raises `ValueError` past a depth."""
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
    for node in reversed(tree.css(_NOT_THE_ARTICLE)):  # inner nodes first, while they still exist
        if node.tag not in {"html", "body"}:
            node.decompose()
    body = _article(tree)
    return WebPage(
        Document(paragraphs(html_to_text(body.html or "")) if body else [], about), linked_data, broken
    )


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


def _article(tree: LexborHTMLParser) -> LexborNode | None:
    """The innermost of the usual containers that holds most of the text."""
    body = tree.css_first("main, [role=main]") or tree.body
    articles = body.css("article") if body else []
    if body and len(articles) == 1 and len(articles[0].text(strip=True)) * 2 > len(body.text(strip=True)):
        return articles[0]
    return body
