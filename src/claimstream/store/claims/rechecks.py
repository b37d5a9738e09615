"""Reading the claims to recheck, and storing the outcomes of searches and rechecks."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import bindparam, delete, func, select, update

from claimstream.schemas.claims import Rechecked, Reversal, StoredClaim, StoredVerdict
from claimstream.schemas.jobs import JobKind, JobLease
from claimstream.schemas.results import Versions
from claimstream.store.changes import evidence_version
from claimstream.store.claims.disputes import weigh_against_reviews
from claimstream.store.claims.lookup import IS_STANDING, in_chunks, read_verdicts, stored_claim
from claimstream.store.claims.precedence import Offer
from claimstream.store.claims.verdicts import Subject, lock_claims, offer_verdicts
from claimstream.store.database import Database, retried
from claimstream.store.jobs.leases import finish
from claimstream.store.jobs.queueing import queue_claims, recheck_if_behind
from claimstream.store.locks import work_alone, work_alongside
from claimstream.store.tables import claims, jobs, verdicts
from claimstream.store.transaction import Transaction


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
def finish_search(database: Database, lease: JobLease, found: Mapping[str, Collection[str]]) -> int:
    """`found` has the ids of each subject's claims. Returns how many of the jobs were still held."""
    with database.write() as transaction:
        held = finish(transaction, lease)
        for ids in in_chunks(sorted({id for subject in held for id in found.get(subject, ())})):
            queue_claims(transaction, JobKind.RECHECK, claims.c.id.in_(ids))
    return len(held)


@retried
def finish_rechecks(
    database: Database, lease: JobLease, rechecked: Sequence[Rechecked], versions: Versions
) -> tuple[int, list[Reversal]]:
    """How many of the jobs were still held, and the verdicts that they changed."""
    with database.write() as transaction:
        work_alongside(transaction)
        lock_claims(transaction, lease.subjects)
        held = finish(transaction, lease)
        kept = [one for one in rechecked if one.new.claim_id in held]
        standing = _write(transaction, kept, versions, lease.asked)
        if database.settings.auto_recheck:
            recheck_if_behind(transaction, standing.values())
    return len(held), _reversals(kept, standing)


@retried
def store_rechecks(
    database: Database, rechecked: Sequence[Rechecked], versions: Versions, insist: bool
) -> list[Reversal]:
    """For the `recheck` command, which holds no lease."""
    with database.write() as transaction:
        work_alongside(transaction)
        return _reversals(rechecked, _write(transaction, rechecked, versions, insist))


@retried
def drop_overtaken_jobs(database: Database, version: int) -> None:
    """Delete the jobs that a recheck of every claim made needless, unless the evidence has changed since."""
    kinds = [JobKind.SEARCH.value, JobKind.RECHECK.value]
    with database.write() as transaction:
        work_alone(transaction)
        if evidence_version(transaction) == version:
            transaction.execute(delete(jobs).where(jobs.c.kind.in_(kinds), ~jobs.c.asked))


def _write(
    transaction: Transaction, rechecked: Sequence[Rechecked], versions: Versions, insist: bool
) -> dict[Subject, int]:
    """Says which verdict stands in each case. A claim that was merged or erased meanwhile is left out."""
    rows = lock_claims(transaction, {one.new.claim_id for one in rechecked})
    standing = {id for id, row in rows.items() if row.text is not None and not row.merged_into}
    kept = {(one.new.claim_id, one.old.as_of): one.new for one in rechecked if one.new.claim_id in standing}
    transaction.execute_many(
        update(claims).where(claims.c.id == bindparam("claim")),
        [
            {"claim": one.claim_id, "vector": one.stored.vector}
            for one in kept.values()
            if one.stored and not rows[one.claim_id].vector and one.text == rows[one.claim_id].text
        ],
    )
    weigh_against_reviews(transaction, [one for (_, day), one in kept.items() if day is None], versions)
    return offer_verdicts(
        transaction, {subject: Offer(one, versions, insist) for subject, one in kept.items()}
    )


def _reversals(rechecked: Sequence[Rechecked], standing: Mapping[Subject, int]) -> list[Reversal]:
    return [
        Reversal.of(one.old, one.new)
        for one in rechecked
        if one.new.verdict is not one.old.claim.verdict
        and standing.get((one.new.claim_id, one.old.as_of), one.old.id) != one.old.id
    ]
