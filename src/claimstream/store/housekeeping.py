"""Ageing and pruning, in short transactions. Any number of processes may do it at once."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from sqlalchemy import ColumnElement, Table, delete, select, tuple_

from claimstream.schemas.events import Lane
from claimstream.schemas.results import Status
from claimstream.settings import Settings
from claimstream.store.counters import PRUNED
from claimstream.store.database import Database, retried
from claimstream.store.intake import INTAKE_LOCK
from claimstream.store.picking import waiting_in
from claimstream.store.removal import unlink_claims
from claimstream.store.states import CHUNK, among, locking, move
from claimstream.store.tables import buckets, heartbeats, posts, rejects, tombstones
from claimstream.store.transaction import BUCKET_WIDTHS, Transaction

# Returns how many rows it handled, at most CHUNK.
Chore = Callable[[Transaction], int]

# Keeps one round short when much is overdue. The next round goes on.
_MOST_CHUNKS = 10
_DAY = timedelta(days=1)


def keep_house(database: Database) -> None:
    for chore in _chores(database.settings):
        for _ in range(_MOST_CHUNKS):
            if _do(database, chore) < CHUNK:
                break
    database.scrub()


@retried
def _do(database: Database, chore: Chore) -> int:
    with database.write() as transaction:
        return chore(transaction)


def _chores(settings: Settings) -> list[Chore]:
    unchecked = settings.keep_unchecked_days * _DAY
    kept = dict.fromkeys([Status.NO_CLAIM, Status.UNSUPPORTED_LANGUAGE], unchecked)
    # A deleted post's row is what stops a replay, so it lasts as long as a tombstone would.
    kept[Status.DELETED] = max(unchecked, settings.keep_tombstones_days * _DAY)
    if settings.keep_checked_days:
        kept[Status.CHECKED] = settings.keep_checked_days * _DAY
    return [
        partial(_age_live_posts, timedelta(seconds=settings.live_max_age_seconds)),
        *(partial(_prune_posts, status, age) for status, age in kept.items()),
        lambda t: _drop(
            t, tombstones, tombstones.c.created_at < t.now - settings.keep_tombstones_days * _DAY
        ),
        lambda t: _drop(t, rejects, rejects.c.created_at < t.now - unchecked),
        lambda t: _drop(t, heartbeats, heartbeats.c.seen_at < t.now - _DAY),
        _drop_fine_buckets,
    ]


def _age_live_posts(age: timedelta, transaction: Transaction) -> int:
    aged = locking(waiting_in(Lane.LIVE), posts.c.queued_at < transaction.now - age, skip_locked=True)
    rows = transaction.execute(aged.order_by(None).order_by(posts.c.queued_at).limit(CHUNK)).all()
    move(transaction, rows, {"status": Status.PENDING.value, "lane": Lane.BACKFILL.value})
    return len(rows)


def _prune_posts(status: Status, age: timedelta, transaction: Transaction) -> int:
    transaction.hold(INTAKE_LOCK)
    old = locking(posts.c.live, posts.c.status == status.value, posts.c.finished_at < transaction.now - age)
    rows = transaction.execute(old.order_by(None).order_by(posts.c.finished_at).limit(CHUNK)).all()
    if rows:
        unlink_claims(transaction, rows)
        transaction.execute(delete(posts).where(among(rows)))
        transaction.count(PRUNED, len(rows))
    return len(rows)


def _drop_fine_buckets(transaction: Transaction) -> int:
    yesterday = int((transaction.now - _DAY).timestamp())
    return _drop(transaction, buckets, (buckets.c.width == BUCKET_WIDTHS[0]) & (buckets.c.start < yesterday))


def _drop(transaction: Transaction, table: Table, where: ColumnElement[bool]) -> int:
    some = select(*table.primary_key).where(where).limit(CHUNK).correlate(None)
    return transaction.execute(delete(table).where(tuple_(*table.primary_key).in_(some))).rowcount
