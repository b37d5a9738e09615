"""Reading the claims that wait for a narrative, and storing where each went."""

from collections.abc import Collection, Mapping
from datetime import datetime

from sqlalchemy import bindparam, func, select, update

from claimstream.schemas.claims import StoredClaim
from claimstream.store.claims.lookup import IS_STANDING, in_chunks, stored_claim
from claimstream.store.claims.verdicts import lock_claims
from claimstream.store.database import Database
from claimstream.store.locks import NARRATIVES_LOCK, work_alongside
from claimstream.store.tables import claims, counters, narratives
from claimstream.store.transaction import Transaction

_LAST_CHANGE = "last_narrative_change"
_IS_UNJOINED = claims.c.narrative_id.is_(None) & IS_STANDING


def read_unjoined(database: Database, limit: int) -> list[StoredClaim]:
    """In order of arrival."""
    query = select(claims).where(_IS_UNJOINED).order_by(claims.c.first_seen_at, claims.c.id).limit(limit)
    with database.read() as transaction:
        return list(map(stored_claim, transaction.execute(query)))


def has_unjoined(database: Database, seen_by: datetime | None = None) -> bool:
    query = select(claims.c.id).where(_IS_UNJOINED, *([claims.c.first_seen_at <= seen_by] if seen_by else []))
    with database.read() as transaction:
        return bool(transaction.scalar(select(query.exists())))


def last_change(transaction: Transaction) -> int:
    return transaction.scalar(select(counters.c.value).where(counters.c.name == _LAST_CHANGE)) or 0


def read_founders(transaction: Transaction, after: int, most: int) -> dict[str, list[StoredClaim]]:
    """Of the clusters that changed last, and since the change `after`, in the order in which they did."""
    changed = select(narratives.c.id).where(narratives.c.changed > after)
    ids = transaction.scalars(changed.order_by(narratives.c.changed.desc()).limit(most))
    founders: dict[str, list[StoredClaim]] = {id: [] for id in reversed(ids)}
    for some in in_chunks(ids):
        for row in transaction.execute(select(claims).where(claims.c.founds.in_(some), IS_STANDING)):
            founders[row.founds].append(stored_claim(row))
    return founders


def take_turn(transaction: Transaction, ids: Collection[str]) -> dict[str, str]:
    """Wait until no other worker is joining. Gives the text of each of these claims that still waits."""
    work_alongside(transaction)
    transaction.hold(NARRATIVES_LOCK)
    rows = lock_claims(transaction, ids).values()
    return {row.id: row.text for row in rows if row.text and not (row.narrative_id or row.merged_into)}


def place_claims(transaction: Transaction, placements: Mapping[str, tuple[str, bool]]) -> int:
    """Store each claim's cluster, and whether it is a founder of it. Returns the number of this change."""
    clusters = {cluster for cluster, _ in placements.values()}
    change = mark_changed(transaction, clusters)
    home = select(narratives.c.id, func.coalesce(narratives.c.merged_into, narratives.c.id).label("home"))
    homes = {row.id: row.home for row in transaction.execute(home.where(narratives.c.id.in_(clusters)))}
    transaction.execute_many(
        update(claims).where(claims.c.id == bindparam("claim")),
        [
            {"claim": id, "narrative_id": homes[cluster], "founds": cluster if is_founder else None}
            for id, (cluster, is_founder) in placements.items()
        ],
    )
    return change


def mark_changed(transaction: Transaction, clusters: Collection[str]) -> int:
    """Creates those that are new. Call it once in a transaction that has its turn, or works alone."""
    change = last_change(transaction) + 1
    transaction.count(_LAST_CHANGE)
    transaction.execute_many(
        transaction.insert(narratives).on_conflict_do_update(
            index_elements=[narratives.c.id], set_={"changed": change}
        ),
        [{"id": id, "changed": change} for id in clusters],
    )
    return change
