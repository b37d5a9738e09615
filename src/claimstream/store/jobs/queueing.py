"""Adding jobs, each in the transaction of its cause, so that none can be lost.

A batch of posts may be under way while the evidence changes. The change takes the exclusive lock, so the
batch commits either before it or after it. If before, the search finds the batch's claims. If after,
`recheck_if_behind` sees that their verdicts missed the change.
"""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, case, delete, exists, func, literal, or_, select, true

from claimstream.schemas.jobs import JobKind
from claimstream.store.changes import evidence_version
from claimstream.store.database import Database, retried
from claimstream.store.locks import work_alone, work_alongside
from claimstream.store.tables import SPREADS_CLAIM, citations, claims, jobs, post_claims, reposts, verdicts
from claimstream.store.transaction import Transaction

UNTRIED: dict[str, Any] = {"due_at": None, "token": None, "attempts": 0, "attempts_alone": 0, "error": None}

# Fewer searches than this are quick, however few the claims.
_MANY_SEARCHES = 200
_SPREADING = post_claims.c.claim_id == claims.c.id, SPREADS_CLAIM
# Only for ordering: an account that both posts and reposts a claim counts twice.
_SPREAD = (
    select(func.count(post_claims.c.account.distinct())).where(*_SPREADING).scalar_subquery()
    + select(func.count(reposts.c.account.distinct()))
    .where(reposts.c.post == post_claims.c.post, *_SPREADING)
    .scalar_subquery()
)


def queue_claims(
    transaction: Transaction, kind: JobKind, which: ColumnElement[bool], *, asked: bool = False
) -> None:
    """Queue a job for each claim that matches `which`.

    A job that exists already starts afresh. A worker that holds it read older evidence, and loses the lease.
    """
    row = {
        "kind": kind.value,
        "asked": asked,
        "queued_at": transaction.now,
        "attempts": 0,
        "attempts_alone": 0,
    }
    chosen = (
        select(claims.c.id, _SPREAD, *(literal(value, jobs.c[name].type) for name, value in row.items()))
        .where(which, claims.c.merged_into.is_(None), claims.c.text.is_not(None))
        .order_by(claims.c.id)
    )
    insert = transaction.insert(jobs).from_select(["subject", "spread", *row], chosen)
    again = {
        "spread": insert.excluded.spread,
        "asked": or_(jobs.c.asked, insert.excluded.asked),
        # The time that a job spent as failed is no part of the backlog's lag.
        "queued_at": case((jobs.c.error.is_(None), jobs.c.queued_at), else_=insert.excluded.queued_at),
    }
    transaction.execute(
        insert.on_conflict_do_update(index_elements=["kind", "subject"], set_=UNTRIED | again)
    )


@retried
def ask_for(database: Database, kind: JobKind, claim_id: str) -> None:
    """A reviewer's request goes before other jobs. Asking again while it waits changes nothing."""
    waiting = jobs.c.kind == kind.value, jobs.c.subject == claim_id, jobs.c.asked, jobs.c.error.is_(None)
    with database.write() as transaction:
        work_alongside(transaction)
        if not transaction.scalar(select(exists().where(*waiting))):
            queue_claims(transaction, kind, claims.c.id == claim_id, asked=True)


@retried
def queue_opinions(database: Database, claim_ids: Collection[str]) -> None:
    """Queue a second opinion on each of the claims that has neither had one nor is waiting for one."""
    queued, kind = jobs.alias(), JobKind.SECOND_OPINION
    has_job = exists().where(queued.c.kind == kind.value, queued.c.subject == claims.c.id)
    has_outcome = exists().where(verdicts.c.id == claims.c.verdict_id, verdicts.c.opinion.is_not(None))
    with database.write() as transaction:
        work_alongside(transaction)
        queue_claims(transaction, kind, claims.c.id.in_(claim_ids) & ~has_job & ~has_outcome)


def search_from(transaction: Transaction, keys: Collection[int]) -> None:
    """Queue a search for the claims that each of these newly embedded items bears on."""
    if keys:
        work_alone(transaction)
        if transaction.scalar(select(claims.c.id).limit(1)):
            row = {"kind": JobKind.SEARCH.value, "asked": False, "spread": 0, "queued_at": transaction.now}
            transaction.insert_missing(jobs, [row | UNTRIED | {"subject": str(key)} for key in keys])


def recheck_citing(transaction: Transaction, sources: Collection[str]) -> None:
    """Queue a recheck of each claim that cited a removed item. `sources` are the items' `source_key`s."""
    if sources:
        work_alone(transaction)
        cited = claims.alias()
        citing = (
            select(func.coalesce(cited.c.merged_into, cited.c.id))
            .join_from(citations, cited, cited.c.id == citations.c.claim_id)
            .where(citations.c.source.in_(sources))
        )
        queue_claims(transaction, JobKind.RECHECK, claims.c.id.in_(citing))


def recheck_if_behind(transaction: Transaction, verdict_ids: Collection[int]) -> None:
    """Queue a recheck for each of these verdicts that is older than the last change of evidence."""
    if verdict_ids and (version := evidence_version(transaction)):
        # A review is left out: a post reads it back without looking at any evidence.
        behind = (
            verdicts.c.id.in_(verdict_ids),
            verdicts.c.models.is_not(None),
            verdicts.c.holds_through < version,
        )
        if ids := transaction.scalars(select(verdicts.c.claim_id).where(*behind)):
            queue_claims(transaction, JobKind.RECHECK, claims.c.id.in_(ids))


@retried
def shorten_searches(database: Database) -> None:
    """When more evidence waits than there are claims, it is less work to recheck every claim."""
    untried = (jobs.c.kind == JobKind.SEARCH.value) & jobs.c.due_at.is_(None) & jobs.c.error.is_(None)
    with database.read() as transaction:
        searches = transaction.scalar(select(func.count()).where(untried))
        if searches < _MANY_SEARCHES or transaction.scalar(select(claims.c.id).offset(searches).limit(1)):
            return
    with database.write() as transaction:
        work_alone(transaction)
        if transaction.execute(delete(jobs).where(untried)).rowcount:
            queue_claims(transaction, JobKind.RECHECK, true())
