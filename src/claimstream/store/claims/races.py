"""New claims, and those that were committed while they were being checked."""

from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import Row, or_, select, update

from claimstream.schemas.claims import StoredClaim
from claimstream.schemas.ledger import ChangeKind
from claimstream.store.claims.lookup import IS_STANDING, home_of, stored_claim
from claimstream.store.claims.merging import fold
from claimstream.store.claims.verdicts import lock_claims
from claimstream.store.database import Database, retried
from claimstream.store.locks import work_alone, work_alongside
from claimstream.store.tables import changes, claims, reviews

_MOST_CLAIMS = 1000
_MOST_RIVALS = 5000


def read_races(database: Database) -> list[tuple[StoredClaim, list[StoredClaim]]]:
    """Each claim that is waiting to be compared, with the rivals that were committed before it, unseen."""
    waiting = select(claims).where(claims.c.seen_through.is_not(None)).order_by(claims.c.seen_through)
    with database.read() as transaction:
        new = transaction.execute(waiting.limit(_MOST_CLAIMS)).all()
        if not new:
            return []
        logged = transaction.execute(
            select(changes.c.number, claims)
            .join_from(changes, claims, claims.c.id == changes.c.subject)
            .where(
                changes.c.kind == ChangeKind.CLAIM.value, changes.c.number > new[0].seen_through, IS_STANDING
            )
            .order_by(changes.c.number)
            .limit(_MOST_RIVALS)
        ).all()
    rivals = [(row.number, row.first_seen_at, stored_claim(row)) for row in logged]
    numbers = {row.id: row.number for row in logged}

    def rivals_of(row: Row[Any]) -> list[StoredClaim]:
        seen, own, committed = row.seen_through, numbers.get(row.id, 0), row.first_seen_at
        # Claims that were committed together were compared in their batch.
        return [rival for number, time, rival in rivals if seen < number < own and time != committed]

    return [(stored_claim(row), rivals_of(row)) for row in new]


@retried
def settle_races(database: Database, compared: Collection[str], twins: Mapping[str, str]) -> int:
    """Merge each claim into its twin, unless a person has had a say on it. Returns how many were merged."""
    merged = 0
    with database.write() as transaction:
        (work_alone if twins else work_alongside)(transaction)
        homes = {id: home_of(transaction, twin) or twin for id, twin in twins.items()}
        rows = lock_claims(transaction, {*compared, *homes.values()})
        gone = {id for id, row in rows.items() if row.merged_into or row.text is None}
        for id, home in homes.items():
            home = home_of(transaction, home) or home
            reviewed = select(reviews.c.id).where(
                or_(reviews.c.claim_id == id, reviews.c.other_claim_id == id)
            )
            if id != home and {id, home} <= rows.keys() - gone and not transaction.scalar(reviewed.limit(1)):
                fold(transaction, id, home)
                gone.add(id)
                merged += 1
        transaction.execute(update(claims).where(claims.c.id.in_(compared)).values(seen_through=None))
    return merged
