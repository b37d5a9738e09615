"""Jobs are leased by the rules of posts: each is finished exactly once, or ends in a visible `failed` state.

    queued ─ take ─▶ held ─ finish ─▶ deleted, as its outcome commits
       ▲              ├─ fail, or silence, too often alone ─▶ failed
       └─── refund ───┘

Workers take jobs straight from the database, so Redis and dispatch have no part in them.
"""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from sqlalchemy import ColumnElement, Row, case, delete, exists, literal, select, text, update

from claimstream.schemas.jobs import JobKind, JobLease
from claimstream.store.database import Database, retried
from claimstream.store.jobs.queueing import UNTRIED
from claimstream.store.leasing import attempts, deadline, stored_error
from claimstream.store.locks import work_alongside
from claimstream.store.tables import jobs
from claimstream.store.tables.job_rows import IS_UNTRIED
from claimstream.store.transaction import Transaction

Rows = Sequence[Row[Any]]

_NO_WORKER_SURVIVED = "The worker died or hung each time that it did this job."
_OF_ANY_KIND = jobs.c.kind.in_([kind.value for kind in JobKind])


class Jobs:
    """Each call is one short transaction, and raises `UnavailableError` in an outage."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._settings = database.settings

    def is_due(self, kind: JobKind, *, only_asked: bool = False) -> bool:
        """Whether `take` would find a job. This only reads, so it never waits for SQLite's write lock."""
        with self.database.read() as transaction:
            chosen = _chosen(kind, only_asked)
            untried, overdue = text(IS_UNTRIED), jobs.c.due_at <= transaction.now
            return bool(
                transaction.scalar(
                    select(exists().where(*chosen, untried) | exists().where(*chosen, overdue))
                )
            )

    def is_held(self, kind: JobKind) -> bool:
        with self.database.read() as transaction:
            held = exists().where(jobs.c.kind == kind.value, jobs.c.due_at > transaction.now)
            return bool(transaction.scalar(select(held)))

    @retried
    def take(self, kind: JobKind, limit: int, *, only_asked: bool = False) -> JobLease | None:
        """Overdue jobs go first, then requests, then the widest spread. The attempt counts from now."""
        free = select(jobs).where(*_chosen(kind, only_asked)).limit(limit).with_for_update(skip_locked=True)
        in_order = free.order_by(jobs.c.asked.desc(), jobs.c.spread.desc(), jobs.c.number.desc())
        with self.database.write() as transaction:
            work_alongside(transaction)
            overdue = transaction.execute(in_order.where(jobs.c.due_at <= transaction.now)).all()
            rows = self._fail_spent(transaction, overdue, _NO_WORKER_SURVIVED)
            rows = rows or transaction.execute(in_order.where(text(IS_UNTRIED))).all()
            if not rows:
                return None
            first, token = rows[0], uuid4().hex
            # Jobs that were tried before go out in ever smaller batches, until the one at fault is alone.
            size = {0: limit, 1: max(limit // 4, 1)}.get(first.attempts, 1)
            rows = [row for row in rows if (row.attempts, row.asked) == (first.attempts, first.asked)][:size]
            due_at = deadline(transaction, self._settings)
            _set(transaction, rows, token=token, due_at=due_at, **attempts(jobs, +1, len(rows)))
        return JobLease(token, kind, tuple(row.subject for row in rows), first.asked, first.attempts + 1)

    @retried
    def renew(self, lease: JobLease) -> None:
        with self.database.write() as transaction:
            _set(transaction, _lock_held(transaction, lease), due_at=deadline(transaction, self._settings))

    @retried
    def refund(self, lease: JobLease) -> None:
        """Give the jobs back through no fault of theirs, so the attempt does not count."""
        with self.database.write() as transaction:
            due_at = case((jobs.c.attempts > 1, literal(transaction.now, jobs.c.due_at.type)))
            rows = _lock_held(transaction, lease)
            _set(transaction, rows, token=None, due_at=due_at, **attempts(jobs, -1, len(lease.subjects)))

    @retried
    def fail(self, lease: JobLease, error: str) -> int:
        """Give the jobs back after an attempt that counts. Returns how many are now `failed`."""
        with self.database.write() as transaction:
            rows = _lock_held(transaction, lease)
            left = self._fail_spent(transaction, rows, error)
            _set(transaction, left, token=None, due_at=transaction.now)
        return len(rows) - len(left)

    @retried
    def reclaim(self) -> None:
        """End every lease now. Only the embedded runner may call this: it knows that no worker is alive."""
        with self.database.write() as transaction:
            held = update(jobs).where(_OF_ANY_KIND, jobs.c.due_at.is_not(None))
            transaction.execute(held.values(token=None, due_at=transaction.now))

    @retried
    def retry(self) -> int:
        """Give failed jobs a fresh start."""
        with self.database.write() as transaction:
            failed = update(jobs).where(_OF_ANY_KIND, jobs.c.error.is_not(None))
            return transaction.execute(failed.values(UNTRIED | {"queued_at": transaction.now})).rowcount

    def _fail_spent(self, transaction: Transaction, rows: Rows, error: str) -> Rows:
        """Mark the jobs that have used up their attempts as failed, and return the rest.

        Only attempts made alone count, as any other may be a batch mate's fault.
        """
        spent = [row for row in rows if row.attempts_alone >= self._settings.max_attempts]
        _set(transaction, spent, token=None, due_at=None, error=stored_error(error))
        return [row for row in rows if row not in spent]


def finish(transaction: Transaction, lease: JobLease) -> set[str]:
    """End the jobs that the lease still holds. The caller stores outcomes for these subjects only."""
    rows = _lock_held(transaction, lease)
    transaction.execute(delete(jobs).where(jobs.c.number.in_([row.number for row in rows])))
    return {row.subject for row in rows}


def _chosen(kind: JobKind, only_asked: bool) -> list[ColumnElement[bool]]:
    return [jobs.c.kind == kind.value, *([jobs.c.asked] if only_asked else [])]


def _lock_held(transaction: Transaction, lease: JobLease) -> Rows:
    work_alongside(transaction)
    held = jobs.c.kind == lease.kind.value, jobs.c.subject.in_(lease.subjects), jobs.c.token == lease.token
    return transaction.execute(select(jobs).where(*held).order_by(jobs.c.subject).with_for_update()).all()


def _set(transaction: Transaction, rows: Rows, **columns: Any) -> None:
    if rows:
        transaction.execute(
            update(jobs).where(jobs.c.number.in_([row.number for row in rows])).values(columns)
        )
