"""The verdicts that may have aged, and what a recheck makes of them."""

from collections.abc import Collection, Sequence
from datetime import date

from sqlalchemy import bindparam, func, select, update

from claimstream.schemas.claims import CheckedClaim, StoredClaim, StoredVerdict
from claimstream.schemas.results import Versions
from claimstream.store.claims.lookup import IS_STANDING, read_verdicts, stored_claim
from claimstream.store.claims.precedence import Offer
from claimstream.store.claims.verdicts import lock_claims, offer_verdicts
from claimstream.store.database import Database, retried
from claimstream.store.locks import work_alongside
from claimstream.store.tables import claims, verdicts


def count_claims(database: Database) -> int:
    with database.read() as transaction:
        count: int = transaction.scalar(select(func.count()).where(IS_STANDING))
    return count


def claims_after(
    database: Database, after: str, limit: int, only: Collection[str] = ()
) -> list[tuple[StoredClaim, list[StoredVerdict]]]:
    """In order of id, each with its verdicts in force: the current one, and one for each as-of date."""
    chosen = [claims.c.id.in_(only)] if only else []
    page = select(claims).where(IS_STANDING, claims.c.id > after, *chosen).order_by(claims.c.id).limit(limit)
    with database.read() as transaction:
        found = {row.id: stored_claim(row) for row in transaction.execute(page)}
        dated = select(verdicts.c.claim_id, verdicts.c.as_of).where(
            verdicts.c.claim_id.in_(found), verdicts.c.as_of.is_not(None)
        )
        cases = {(id, None) for id in found} | {
            (row.claim_id, row.as_of) for row in transaction.execute(dated.distinct())
        }
        in_force = read_verdicts(transaction, cases)
    by_claim: dict[str, list[StoredVerdict]] = {id: [] for id in found}
    for (id, _), verdict in in_force.items():
        by_claim[id].append(verdict)
    return [(claim, by_claim[id]) for id, claim in found.items()]


@retried
def store_rechecks(
    database: Database,
    rechecked: Sequence[tuple[CheckedClaim, date | None]],
    versions: Versions,
    insist: bool,
) -> dict[tuple[str, date | None], int]:
    """Says which verdict stands in each case. A claim that was merged or erased meanwhile is left out."""
    with database.write() as transaction:
        work_alongside(transaction)
        rows = lock_claims(transaction, {claim.claim_id for claim, _ in rechecked})
        standing = {id for id, row in rows.items() if row.text is not None and not row.merged_into}
        kept = [(claim, day) for claim, day in rechecked if claim.claim_id in standing]
        transaction.execute_many(
            update(claims).where(claims.c.id == bindparam("claim")),
            [
                {"claim": one.claim_id, "vector": one.stored.vector}
                for one, _ in kept
                if one.stored and not rows[one.claim_id].vector and one.text == rows[one.claim_id].text
            ],
        )
        return offer_verdicts(
            transaction, {(one.claim_id, day): Offer(one, versions, insist) for one, day in kept}
        )
