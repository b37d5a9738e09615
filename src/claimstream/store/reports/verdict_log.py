"""Verdicts in the order in which they became current, for readers that must miss none."""

from sqlalchemy import exists, func, select

from claimstream.schemas.ledger import ChangeKind
from claimstream.schemas.results import Claim
from claimstream.store.changes import changes_after, latest_change
from claimstream.store.claims.lookup import claim_of, in_chunks
from claimstream.store.database import PAGE, Database
from claimstream.store.tables import changes, claims, verdicts

_KINDS = [ChangeKind.VERDICT]


def latest_position(database: Database) -> int:
    with database.read() as transaction:
        return latest_change(transaction, _KINDS)


def can_resume(database: Database, position: int) -> bool:
    """Verdicts are pruned oldest first, so while a position is there, so is everything after it."""
    with database.read() as transaction:
        return position == 0 or bool(transaction.scalar(select(exists().where(changes.c.number == position))))


def count_reversals(database: Database, position: int) -> int:
    """How many verdicts since the position differ from the one before them in their claim's history."""
    earlier = verdicts.alias()
    previous = (
        select(earlier.c.verdict)
        .where(earlier.c.claim_id == verdicts.c.claim_id, earlier.c.id < verdicts.c.id)
        .where(earlier.c.as_of.is_not_distinct_from(verdicts.c.as_of))
        .order_by(earlier.c.id.desc())
        .limit(1)
        .scalar_subquery()
    )
    with database.read() as transaction:
        logged = select(changes.c.subject).where(changes.c.kind == ChangeKind.VERDICT.value)
        ids = map(int, transaction.scalars(logged.where(changes.c.number > position)))
        reversed_ = select(func.count()).where(verdicts.c.verdict != previous)
        return sum(transaction.scalar(reversed_.where(verdicts.c.id.in_(some))) for some in in_chunks(ids))


def verdicts_after(database: Database, position: int) -> dict[int, Claim | None]:
    """The next page, by position. None stands for a verdict whose claim has since lost its text."""
    with database.read() as transaction:
        ids = {
            change.number: int(change.subject)
            for change in changes_after(transaction, position, _KINDS, PAGE)
        }
        if not ids:
            return {}
        rows = transaction.execute(
            select(claims.c.text, verdicts)
            .join_from(verdicts, claims, claims.c.id == verdicts.c.claim_id)
            .where(verdicts.c.id.in_(ids.values()), claims.c.text.is_not(None))
        )
        found = {row.id: claim_of(row) for row in rows}
    return {number: found.get(verdict_id) for number, verdict_id in ids.items()}
