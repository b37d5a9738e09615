"""Which pending posts go out next."""

from sqlalchemy import ColumnElement, func, select, update

from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import Batch
from claimstream.settings import Settings
from claimstream.store.leasing import deadline
from claimstream.store.ledger.leases import fail_spent
from claimstream.store.ledger.states import PostRows, among, first_free
from claimstream.store.tables import posts
from claimstream.store.transaction import Transaction

_NO_WORKER_SURVIVED = "The worker died or hung each time that it checked this post."


def pick_batch(
    transaction: Transaction, settings: Settings, lane: Lane, limit: int, fresh_only: bool
) -> Batch | None:
    rows = [] if fresh_only else _overdue(transaction, settings, lane, limit)
    rows = rows or _fresh(transaction, settings, lane, limit)
    if not rows:
        return None
    due_at = deadline(transaction, settings)
    transaction.execute(update(posts).where(among(rows)).values(due_at=due_at, token=None))
    return Batch(lane, tuple(sorted(row.number for row in rows)), is_retry=rows[0].attempts > 0)


def waiting_in(lane: Lane) -> ColumnElement[bool]:
    return (posts.c.lane == lane.value) & posts.c.due_at.is_(None)


def _overdue(transaction: Transaction, settings: Settings, lane: Lane, limit: int) -> PostRows:
    """Posts that were tried before go out in ever smaller batches, until a poison post is alone."""
    overdue = (posts.c.lane == lane.value) & (posts.c.due_at <= transaction.now)
    while rows := transaction.execute(first_free(limit, overdue, posts.c.due_at, posts.c.number)).all():
        spent = fail_spent(transaction, settings, rows, _NO_WORKER_SURVIVED)
        if left := [row for row in rows if row not in spent]:
            attempts = left[0].attempts
            size = {0: limit, 1: max(limit // 4, 1)}.get(attempts, 1)
            return [row for row in left if row.attempts == attempts][:size]
    return []


def _fresh(transaction: Transaction, settings: Settings, lane: Lane, limit: int) -> PostRows:
    order: list[ColumnElement[object]] = [posts.c.queued_at, posts.c.number]
    if lane is Lane.LIVE:
        # Under overload, oldest first would make every live post late.
        oldest = transaction.scalar(select(func.min(posts.c.queued_at)).where(waiting_in(lane)))
        if oldest and (transaction.now - oldest).total_seconds() > settings.newest_first_after_seconds:
            order = [column.desc() for column in order]
    return transaction.execute(first_free(limit, waiting_in(lane), *order)).all()
