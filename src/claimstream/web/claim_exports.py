"""The whole ranking of claims as one file."""

from collections.abc import Iterator
from typing import Literal

from claimstream.exports import writers
from claimstream.exports.columns import source_cells
from claimstream.schemas.claims import ClaimFilter, RankedClaim
from claimstream.store.reports.ranking import Ranking

_PAGE = 1000
_COLUMNS = (
    *("claim_id", "text", "verdict", "confidence", "basis", "reason", "spread", "growth"),
    *("posts", "reposts", "questions", "first_posted_at", "last_posted_at", "evidence", "evidence_url"),
    *("fact_check_rating", "fact_check_publisher", "fact_check_url", "review_note"),
    *("evidence_title", "evidence_quote", "narrative_id", "explanation", "explained_by"),
)


def export_claims(ranking: Ranking, only: ClaimFilter, format: Literal["jsonl", "csv"]) -> Iterator[bytes]:
    claims = _every_claim(ranking, only)
    if format == "jsonl":
        return writers.write_jsonl(claim.model_dump(mode="json") for claim in claims)
    rows = ({**dict(claim), "evidence": None, **source_cells(claim)} for claim in claims)
    return writers.for_excel(writers.write_table(_COLUMNS, rows))


def _every_claim(ranking: Ranking, only: ClaimFilter) -> Iterator[RankedClaim]:
    page = ranking.page(only, limit=_PAGE)
    yield from page.claims
    while page.after:
        page = ranking.page(only, after=page.after, limit=_PAGE)
        yield from page.claims
