"""Reading the change log, which `Transaction.log` writes. A reader of `number > last` misses nothing."""

from collections.abc import Collection

from sqlalchemy import func, select

from claimstream.schemas.ledger import Change, ChangeKind
from claimstream.store.tables import changes
from claimstream.store.transaction import Transaction


def changes_after(
    transaction: Transaction, number: int, kinds: Collection[ChangeKind], limit: int = 1000
) -> list[Change]:
    rows = transaction.execute(
        select(changes.c.number, changes.c.kind, changes.c.subject)
        .where(changes.c.number > number, changes.c.kind.in_([kind.value for kind in kinds]))
        .order_by(changes.c.number)
        .limit(limit)
    )
    return [Change(row.number, ChangeKind(row.kind), row.subject) for row in rows]


def evidence_version(transaction: Transaction) -> int:
    return latest_change(transaction, [ChangeKind.PASSAGE, ChangeKind.FACT_CHECK])


def latest_change(transaction: Transaction, kinds: Collection[ChangeKind]) -> int:
    """0 if there is none. Asks for each kind apart, which an index answers at once."""
    latest = select(func.max(changes.c.number))
    return max(transaction.scalar(latest.where(changes.c.kind == kind.value)) or 0 for kind in kinds)
