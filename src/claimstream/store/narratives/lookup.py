"""Finding a narrative by its id, or by a claim."""

import re

from sqlalchemy import ColumnElement, func, select

from claimstream.errors import UsageError
from claimstream.schemas.values import storable
from claimstream.store.database import Database
from claimstream.store.tables import claims, narratives
from claimstream.store.transaction import Transaction

_ID_LENGTH = 32
_HOMES = select(func.coalesce(narratives.c.merged_into, narratives.c.id))


def home_of_narrative(transaction: Transaction, narrative_id: str) -> str | None:
    """The id of the narrative that stands for this one, which is its own unless it was merged."""
    home: str | None = transaction.scalar(_HOMES.where(narratives.c.id == storable(narrative_id)))
    return home


def is_member(narrative_id: str) -> ColumnElement[bool]:
    """The condition on a row of `claims`."""
    return claims.c.narrative_id == _HOMES.where(narratives.c.id == narrative_id).scalar_subquery()


def in_narrative(claim_id: ColumnElement[str], narrative_id: str) -> ColumnElement[bool]:
    return claim_id.in_(select(claims.c.id).where(is_member(narrative_id)).correlate(None))


def narrative_of(database: Database, claim_id: str) -> str | None:
    with database.read() as transaction:
        found: str | None = transaction.scalar(select(claims.c.narrative_id).where(claims.c.id == claim_id))
    return found


def complete_narrative_id(database: Database, start: str) -> str:
    start = start.strip().lower()
    starting = _HOMES.where(narratives.c.id.between(start, start.ljust(_ID_LENGTH, "f"))).distinct().limit(2)
    with database.read() as transaction:
        found = transaction.scalars(starting) if re.fullmatch("[0-9a-f]+", start) else []
    if len(found) != 1:
        fault = "Several narratives have ids that start" if found else "No narrative has an id that starts"
        raise UsageError(f"{fault} with {start[:_ID_LENGTH]!r}. `claimstream narratives --json` gives them.")
    return str(found[0])
