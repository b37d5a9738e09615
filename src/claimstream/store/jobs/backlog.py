"""Reading the jobs that are unfinished or failed. A finished job leaves no row."""

from sqlalchemy import func, select

from claimstream.schemas.jobs import Job, JobBacklog, JobKind
from claimstream.store.database import Database
from claimstream.store.tables import jobs
from claimstream.store.transaction import Transaction


def read_backlog(transaction: Transaction) -> dict[JobKind, JobBacklog]:
    is_pending = jobs.c.error.is_(None)
    totals = select(
        func.count().filter(is_pending).label("pending"),
        func.count(jobs.c.error).label("failed"),
        func.min(jobs.c.queued_at).filter(is_pending).label("oldest"),
    )
    backlog = {}
    for kind in JobKind:
        row = transaction.execute(totals.where(jobs.c.kind == kind.value)).one()
        lag = max((transaction.now - row.oldest).total_seconds(), 0) if row.oldest else 0
        backlog[kind] = JobBacklog(pending=row.pending, failed=row.failed, lag_seconds=round(lag, 3))
    return backlog


def job_backlog(database: Database) -> dict[JobKind, JobBacklog]:
    with database.read() as transaction:
        return read_backlog(transaction)


def jobs_on(database: Database, claim_id: str) -> dict[JobKind, Job]:
    kinds = [JobKind.RECHECK.value, JobKind.SECOND_OPINION.value]
    with database.read() as transaction:
        rows = transaction.execute(select(jobs).where(jobs.c.kind.in_(kinds), jobs.c.subject == claim_id))
        return {JobKind(row.kind): Job(JobKind(row.kind), row.subject, row.error) for row in rows}


def failed_jobs(database: Database, limit: int) -> list[Job]:
    """Newest first."""
    failed = select(jobs).where(jobs.c.error.is_not(None)).order_by(jobs.c.number.desc()).limit(limit)
    with database.read() as transaction:
        return [Job(JobKind(row.kind), row.subject, row.error) for row in transaction.execute(failed)]
