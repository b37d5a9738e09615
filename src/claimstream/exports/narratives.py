"""Narratives as the rows of an export."""

from collections.abc import Mapping
from datetime import UTC, datetime

from claimstream.errors import UsageError
from claimstream.schemas.claims import ClaimFilter
from claimstream.schemas.ledger import ResultFilter
from claimstream.schemas.narratives import Narrative
from claimstream.schemas.results import Verdict

NARRATIVE_COLUMNS = (
    *("narrative_id", "title", "claims", "posts", "spread", "growth"),
    *(verdict.value for verdict in Verdict),
    *("denials", "questions", "reposts", "first_posted_at", "last_posted_at", "edited_by"),
)


def narrative_cells(narrative: Narrative) -> Mapping[str, object]:
    by_verdict = {verdict.value: posts for verdict, posts in narrative.verdicts.items()}
    return {**dict(narrative), **by_verdict, "claims": len(narrative.claim_ids)}


def narratives_among(only: ResultFilter) -> ClaimFilter:
    if only.status or only.claim_id is not None:
        raise UsageError("Narratives cannot be chosen by a post's status or by a claim. Export per post.")
    until = only.until or datetime.now(UTC)
    if only.since and only.since >= until:
        raise UsageError("`since` must be earlier than `until`, and than now.")
    return ClaimFilter(
        window=only.since and until - only.since,
        until=until,
        source=only.source,
        verdicts=(only.verdict,) if only.verdict else (),
        narrative_id=only.narrative_id,
    )
