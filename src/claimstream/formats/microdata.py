"""ClaimReview that a page gives in its tags' attributes, as microdata or RDFa, in the shape of JSON-LD."""

from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

_REVIEWS = "[itemtype*=ClaimReview], [typeof*=ClaimReview]"
_MOST_REVIEWS = 200


def marked_reviews(page: LexborHTMLParser) -> Iterator[dict[str, Any]]:
    for node in page.css(_REVIEWS)[:_MOST_REVIEWS]:
        yield _thing(node, depth=2) | {"@type": "ClaimReview"}


def _thing(scope: LexborNode, depth: int) -> dict[str, Any]:
    kind = scope.attributes.get("itemtype") or scope.attributes.get("typeof") or ""
    thing: dict[str, Any] = {}
    waiting = list(scope.iter())[::-1]
    while waiting:
        node = waiting.pop()
        is_thing = bool(node.attributes.keys() & {"itemscope", "itemtype", "typeof"})
        names = (node.attributes.get("itemprop") or node.attributes.get("property") or "").split()
        if names and (depth or not is_thing):
            value = _thing(node, depth - 1) if is_thing else _value(node)
            for name in names:
                thing.setdefault(_without_prefix(name), []).append(value)
        if not is_thing:  # what is inside another thing describes that one
            waiting += list(node.iter())[::-1]
    return thing | {"@type": _without_prefix(kind)}


def _value(node: LexborNode) -> str:
    given = node.attributes
    link = (
        given.get("href") if (given.get("itemprop") or given.get("property") or "").endswith("url") else None
    )
    return given.get("content") or given.get("datetime") or link or node.text()


def _without_prefix(name: str) -> str:
    return name.replace(":", "/").rpartition("/")[2]
