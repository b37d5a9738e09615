"""Published fact-checks: schema.org's ClaimReview, and the replies of Google's Fact Check Tools API."""

import html
from collections.abc import Iterator, Mapping
from typing import Any

from claimstream.formats.pages import objects_in

# A JSON record that has one of these is a review, however deep in a feed it lies.
REVIEW_NAMES = ("claimReviewed", "claimReview", "reviewRating")


def reviews_in(value: Any) -> Iterator[dict[str, Any]]:
    """Each review in a JSON value, as a flat row: claim, rating, title, url, publisher and published_at."""
    for thing in objects_in(value):
        if isinstance(thing.get("claimReview"), list | dict) and "text" in thing:
            for review in _many(thing["claimReview"]) or [{}]:
                yield _from_api(thing["text"], review if isinstance(review, dict) else {})
        elif _is_claim_review(thing):
            yield _from_schema(thing)


def _is_claim_review(thing: Mapping[str, Any]) -> bool:
    types = (kind for kind in _many(thing.get("@type")) if isinstance(kind, str))
    is_reference = thing.keys() <= {"@id", "@type"} and "@id" in thing
    return "claimReviewed" in thing or (
        any(kind.endswith("ClaimReview") for kind in types) and not is_reference
    )


def _from_schema(review: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "id": _words(review.get("identifier") or review.get("id")),
        "claim": _words(review.get("claimReviewed")),
        "rating": _rating(next(iter(_many(review.get("reviewRating"))), None)),
        "title": _words(review.get("name") or review.get("headline")),
        "url": _words(review.get("url"), unescape=False),
        "publisher": _publisher(review),
        "published_at": _words(review.get("datePublished")),
    }


def _from_api(claim: Any, review: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "claim": _words(claim),
        "rating": _words(review.get("textualRating")),
        "title": _words(review.get("title")),
        "url": _words(review.get("url"), unescape=False),
        "publisher": _words(review.get("publisher")),
        "published_at": _words(review.get("reviewDate")),
    }


def _rating(rating: Any) -> str | None:
    if not isinstance(rating, dict):
        return _words(rating)
    if words := _words(rating.get("alternateName") or rating.get("name")):
        return words
    # Scales differ by publisher, so a bare number is kept for readers and maps to no verdict.
    value, best = _words(rating.get("ratingValue")), _words(rating.get("bestRating"))
    return f"{value}/{best}" if value and best else value


def _publisher(review: Mapping[str, Any]) -> str | None:
    """`author` may list the writer beside the organization, or in its place."""
    authors = _many(review.get("author"))
    people = [author for author in authors if isinstance(author, dict) and author.get("@type") == "Person"]
    others = [author for author in authors if not isinstance(author, dict) or author.get("@type") != "Person"]
    return next(filter(None, map(_words, [*others, review.get("publisher"), *people])), None)


def _words(value: Any, unescape: bool = True) -> str | None:
    """JSON-LD may wrap any text in a list, a named thing or a value with a language."""
    value = next(iter(_many(value)), None)
    if isinstance(value, dict):
        value = next(iter(_many(value.get("name") or value.get("@value"))), None)
    if not isinstance(value, str | int | float):
        return None
    return " ".join((html.unescape(str(value)) if unescape else str(value)).split()) or None


def _many(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
