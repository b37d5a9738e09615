"""Signs of life from workers, dispatchers and sources."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import delete, select

from claimstream.schemas.ledger import Heartbeat
from claimstream.schemas.values import storable
from claimstream.store.database import Database, retried
from claimstream.store.tables import heartbeats

# Beat at least three times as often.
ALIVE_SECONDS = 30


@retried
def beat(database: Database, role: str, name: str, details: Mapping[str, Any] | None = None) -> None:
    with database.write() as transaction:
        news = {"seen_at": transaction.now, "details": dict(details or {})}
        transaction.execute(
            transaction.insert(heartbeats)
            .values(role=role, name=storable(name), started_at=transaction.now, **news)
            .on_conflict_do_update(index_elements=list(heartbeats.primary_key), set_=news)
        )


@retried
def sign_off(database: Database, role: str, name: str) -> None:
    """A process that stops without this stays listed for a day, as silent."""
    with database.write() as transaction:
        transaction.execute(
            delete(heartbeats).where(heartbeats.c.role == role, heartbeats.c.name == storable(name))
        )


def read_heartbeats(database: Database, role: str | None = None) -> list[Heartbeat]:
    query = select(heartbeats).order_by(heartbeats.c.role, heartbeats.c.name)
    with database.read() as transaction:
        rows = transaction.execute(query.where(heartbeats.c.role == role) if role else query).all()
        silences = [max((transaction.now - row.seen_at).total_seconds(), 0) for row in rows]
    return [
        Heartbeat(**row._asdict(), silent_seconds=round(silence, 1), alive=silence < ALIVE_SECONDS)
        for row, silence in zip(rows, silences, strict=True)
    ]
