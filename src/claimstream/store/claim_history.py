"""Every verdict that a claim has had."""

from sqlalchemy import select

from claimstream.schemas.claims import PastVerdict
from claimstream.schemas.results import Versions
from claimstream.store.claim_lookup import home_of
from claimstream.store.database import Database
from claimstream.store.results import PAGE, claim_of
from claimstream.store.tables import claims, verdicts


def read_history(database: Database, claim_id: str, limit: int = PAGE) -> list[PastVerdict]:
    """Newest first. A merged claim's id gives the history of the claim that stands for it."""
    query = (
        select(claims.c.text, claims.c.verdict_id, verdicts)
        .join_from(claims, verdicts, verdicts.c.claim_id == claims.c.id)
        .order_by(verdicts.c.id.desc())
        .limit(limit)
    )
    with database.read() as transaction:
        rows = transaction.execute(query.where(claims.c.id == home_of(transaction, claim_id))).all()
    return [
        PastVerdict(
            **dict(claim_of(row)),
            verdict_id=row.id,
            created_at=row.created_at,
            versions=row.models
            and Versions(profile=row.profile, models=row.models, evidence=row.evidence_version),
            as_of=row.as_of,
            current=row.id == row.verdict_id,
        )
        for row in rows
    ]
