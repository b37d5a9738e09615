"""The rules that the leases of posts and of jobs share."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Table

from claimstream.schemas.values import storable
from claimstream.settings import Settings
from claimstream.store.transaction import Transaction

_LONGEST_ERROR = 500


def deadline(transaction: Transaction, settings: Settings) -> datetime:
    return transaction.now + timedelta(seconds=settings.lease_seconds)


def attempts(table: Table, step: int, batch_size: int) -> dict[str, ColumnElement[int]]:
    """Only an attempt that a row has to itself can show that the row is at fault."""
    alone = step if batch_size == 1 else 0
    return {"attempts": table.c.attempts + step, "attempts_alone": table.c.attempts_alone + alone}


def stored_error(error: str) -> str:
    return storable(error)[:_LONGEST_ERROR]
