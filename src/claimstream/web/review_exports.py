"""Reviews in the shapes that other programs read."""

from collections.abc import Iterator
from typing import Any

from claimstream.exports.writers import write_jsonl
from claimstream.formats.urls import web_link
from claimstream.schemas.results import Verdict
from claimstream.schemas.reviews import ReviewedClaim
from claimstream.settings import Settings
from claimstream.store.claims.reviews import NOTE_ID, stream_reviewed
from claimstream.store.database import Database
from claimstream.web.site import claim_url

# Words that fact-checkers use, and that `evidence add` reads back as the same verdicts. Unproven has no rank.
_RATINGS: dict[Verdict, dict[str, Any]] = {
    Verdict.SUPPORTED: {"alternateName": "True", "ratingValue": 5, "bestRating": 5, "worstRating": 1},
    Verdict.CONFLICTING: {"alternateName": "Mixture", "ratingValue": 3, "bestRating": 5, "worstRating": 1},
    Verdict.REFUTED: {"alternateName": "False", "ratingValue": 1, "bestRating": 5, "worstRating": 1},
    Verdict.NOT_ENOUGH_EVIDENCE: {"alternateName": "Unproven"},
}


def training_lines(database: Database) -> Iterator[bytes]:
    """A verdict that rests on a note alone is left out: the note would give the label away."""
    rows = (
        {
            "id": claim.claim_id,
            "claim": claim.text,
            "label": claim.verdict,
            "evidence": [citation.text for citation in claim.evidence if citation.id != NOTE_ID],
        }
        for claim in (reviewed.claim for reviewed in stream_reviewed(database))
    )
    return write_jsonl(row for row in rows if row["evidence"])


def claim_reviews(database: Database) -> Iterator[bytes]:
    """One JSON array, with a review to a line."""
    yield b"["
    for index, reviewed in enumerate(stream_reviewed(database)):
        yield (b"," if index else b"\n") + b"".join(write_jsonl([_claim_review(reviewed, database.settings)]))
    yield b"]\n"


def _claim_review(reviewed: ReviewedClaim, settings: Settings) -> dict[str, Any]:
    claim, review = reviewed.claim, reviewed.review
    reviewer = {"@type": "Person", "name": review.reviewer}
    fields = {
        "@context": "https://schema.org",
        "@type": "ClaimReview",
        "identifier": claim.claim_id,
        "url": claim_url(settings, claim.claim_id),
        "datePublished": review.created_at.date(),
        "author": {"@type": "Organization", "name": settings.organization}
        if settings.organization
        else reviewer,
        "claimReviewed": claim.text,
        "reviewRating": {"@type": "Rating", **_RATINGS[claim.verdict]},
        "reviewBody": review.note,
        "citation": list(dict.fromkeys(filter(None, (web_link(cited.url) for cited in claim.evidence)))),
    }
    return {name: value for name, value in fields.items() if value}
