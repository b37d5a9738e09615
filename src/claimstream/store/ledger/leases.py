"""Taking, keeping and giving back the right to work on posts."""

from collections.abc import Collection
from uuid import uuid4

from sqlalchemy import ColumnElement, case, literal, or_, update

from claimstream.schemas.ledger import Lease
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Status
from claimstream.settings import Settings
from claimstream.store.leasing import attempts, deadline, stored_error
from claimstream.store.ledger.contexts import with_stored_parents
from claimstream.store.ledger.states import PostRows, among, finished, locking, move
from claimstream.store.locks import work_alongside
from claimstream.store.tables import posts
from claimstream.store.transaction import Transaction

_POST_FIELDS = [
    posts.c.post_id.label("id"),
    *(posts.c[name] for name in Post.model_fields if name in posts.c),
]


def take(transaction: Transaction, settings: Settings, numbers: Collection[int]) -> Lease | None:
    work_alongside(transaction)
    free = locking(
        posts.c.number.in_(numbers),
        posts.c.status == Status.PENDING.value,
        or_(posts.c.token.is_(None), posts.c.due_at <= transaction.now),
        posts.c.attempts_alone < settings.max_attempts,
    )
    rows = transaction.execute(free.add_columns(*_POST_FIELDS)).all()
    if not rows:
        return None
    token = uuid4().hex
    taken = [Post.model_validate(row, from_attributes=True) for row in rows]
    transaction.execute(
        update(posts)
        .where(among(rows))
        .values(token=token, due_at=deadline(transaction, settings), **attempts(posts, +1, len(rows)))
    )
    return Lease(
        token=token,
        numbers=tuple(row.number for row in rows),
        posts=with_stored_parents(transaction, taken, settings.max_post_characters),
        attempts=1 + max(row.attempts for row in rows),
        taken_at=transaction.now,
    )


def renew(transaction: Transaction, settings: Settings, lease: Lease) -> bool:
    rows = _lock_held(transaction, lease)
    transaction.execute(update(posts).where(among(rows)).values(due_at=deadline(transaction, settings)))
    return bool(rows)


def refund(transaction: Transaction, lease: Lease) -> None:
    rows = _lock_held(transaction, lease)
    transaction.execute(update(posts).where(among(rows)).values(attempts(posts, -1, len(lease.numbers))))
    put_back(transaction, among(rows))


def fail(transaction: Transaction, settings: Settings, lease: Lease, error: str) -> int:
    spent = fail_spent(transaction, settings, _lock_held(transaction, lease), error)
    put_back(transaction, held_by(lease))
    return len(spent)


def fail_spent(transaction: Transaction, settings: Settings, rows: PostRows, error: str) -> PostRows:
    """Only attempts made alone count, as any other may have been a batch mate's fault."""
    spent = [row for row in rows if row.attempts_alone >= settings.max_attempts]
    move(transaction, spent, finished(transaction, Status.FAILED) | {"error": stored_error(error)})
    return spent


def put_back(transaction: Transaction, *where: ColumnElement[bool]) -> None:
    """A post that was never tried goes back to its place in the lane; any other is overdue at once."""
    work_alongside(transaction)
    transaction.execute(locking(*where))
    due_at = case((posts.c.attempts > 0, literal(transaction.now, posts.c.due_at.type)))
    transaction.execute(update(posts).where(*where).values(token=None, due_at=due_at))


def held_by(lease: Lease) -> ColumnElement[bool]:
    return posts.c.number.in_(lease.numbers) & (posts.c.token == lease.token)


def _lock_held(transaction: Transaction, lease: Lease) -> PostRows:
    work_alongside(transaction)
    return transaction.execute(locking(held_by(lease))).all()
