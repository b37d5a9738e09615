"""Every verdict that a claim has had."""

import re

from sqlalchemy import func, select

from claimstream.errors import UsageError
from claimstream.schemas.claims import PastVerdict
from claimstream.store.claims.lookup import claim_of, home_of, versions_of
from claimstream.store.database import PAGE, Database
from claimstream.store.tables import claims, verdicts

_ID_LENGTH = 32
_ID = re.compile("[0-9a-f]+")


def complete_id(database: Database, start: str) -> str:
    """The id of the claim that stands for the one whose id starts so."""
    start = start.strip().lower()
    homes = select(func.coalesce(claims.c.merged_into, claims.c.id)).where(claims.c.text.is_not(None))
    with database.read() as transaction:
        in_range = claims.c.id.between(start, start.ljust(_ID_LENGTH, "f"))
        found = transaction.scalars(homes.where(in_range).distinct().limit(2)) if _ID.fullmatch(start) else []
    if len(found) != 1:
        fault = "Several claims have ids that start" if found else "No claim has an id that starts"
        raise UsageError(f"{fault} with {start[:_ID_LENGTH]!r}. `claimstream claims --json` gives whole ids.")
    return str(found[0])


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
            versions=versions_of(row),
            as_of=row.as_of,
            current=row.id == row.verdict_id,
        )
        for row in rows
    ]
