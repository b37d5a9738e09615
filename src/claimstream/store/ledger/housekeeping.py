"""Ageing and pruning, in short transactions. Any number of processes may do it at once."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import ColumnElement, Table, delete, exists, func, select, tuple_

from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import ChangeKind
from claimstream.schemas.results import Status
from claimstream.settings import Settings
from claimstream.store import tables
from claimstream.store.claims.narrative_traces import drop_unused
from claimstream.store.claims.wording import unlink_posts
from claimstream.store.counters import PRUNED
from claimstream.store.database import Database, retried
from claimstream.store.ledger.picking import waiting_in
from claimstream.store.ledger.states import CHUNK, IS_LIVE, among, first_free, move
from claimstream.store.locks import INTAKE_LOCK, work_alone
from claimstream.store.tables import buckets, changes, claims, post_claims, posts, reviews
from claimstream.store.transaction import BUCKET_WIDTHS, Transaction

# Handles at most CHUNK rows from before the given time, and returns how many.
Chore = Callable[[Transaction, datetime], int]

# Keeps one round short when much is overdue. The next round goes on.
_MOST_CHUNKS = 50
_DAY = timedelta(days=1)


def keep_house(database: Database) -> None:
    for chore, age in _chores(database.settings):
        for _ in range(_MOST_CHUNKS):
            if _do(database, chore, age) < CHUNK:
                break
    database.scrub()


@retried
def _do(database: Database, chore: Chore, age: timedelta) -> int:
    with database.write() as transaction:
        return chore(transaction, transaction.now - age)


def _chores(settings: Settings) -> Iterator[tuple[Chore, timedelta]]:
    unchecked = settings.keep_unchecked_days * _DAY
    replay_window = settings.keep_tombstones_days * _DAY
    yield _age_live_posts, timedelta(seconds=settings.live_max_age_seconds)
    yield partial(_prune_posts, Status.NO_CLAIM), unchecked
    yield partial(_prune_posts, Status.UNSUPPORTED_LANGUAGE), unchecked
    # A deleted post's row stops a replay as a tombstone does, so it lasts at least as long.
    yield partial(_prune_posts, Status.DELETED), max(unchecked, replay_window)
    yield partial(_expire, tables.tombstones, "created_at"), replay_window
    yield partial(_expire, tables.rejects, "created_at"), unchecked
    yield partial(_expire, tables.heartbeats, "seen_at"), _DAY
    yield partial(_expire, tables.sign_outs, "ends_at"), timedelta(0)
    yield _prune_fine_buckets, _DAY
    if settings.keep_checked_days:
        checked = settings.keep_checked_days * _DAY
        yield partial(_prune_posts, Status.CHECKED), checked
        yield _prune_claims, checked
        # Evidence indexes replay their changes from the start, so those stay.
        yield partial(_prune_changes, ChangeKind.CLAIM), checked
        yield partial(_prune_changes, ChangeKind.VERDICT), checked


def _age_live_posts(transaction: Transaction, before: datetime) -> int:
    aged = first_free(CHUNK, waiting_in(Lane.LIVE) & (posts.c.queued_at < before), posts.c.queued_at)
    rows = transaction.execute(aged).all()
    move(transaction, rows, {"status": Status.PENDING.value, "lane": Lane.BACKFILL.value})
    return len(rows)


def _prune_posts(status: Status, transaction: Transaction, before: datetime) -> int:
    transaction.hold(INTAKE_LOCK)
    old = IS_LIVE & (posts.c.status == status.value) & (posts.c.finished_at < before)
    rows = transaction.execute(first_free(CHUNK, old, posts.c.finished_at)).all()
    if rows:
        unlink_posts(transaction, rows)
        transaction.execute(delete(posts).where(among(rows)))
        transaction.count(PRUNED, len(rows))
    return len(rows)


def _prune_claims(transaction: Transaction, before: datetime) -> int:
    """Claims with no post left go with their verdicts. A reviewed one stays, for when the rumour returns."""
    work_alone(transaction)
    unused = select(claims.c.id).where(
        claims.c.text.is_(None),
        claims.c.last_seen_at < before,
        claims.c.merged_into.is_(None),
        ~exists().where(post_claims.c.claim_id == claims.c.id),
        ~exists().where(reviews.c.claim_id == claims.c.id),
        ~exists().where(reviews.c.other_claim_id == claims.c.id),
    )
    ids = transaction.scalars(unused.limit(CHUNK))
    if ids:
        for pruned in (claims.c.merged_into.in_(ids), claims.c.id.in_(ids)):
            pruning = delete(claims).where(pruned).returning(claims.c.narrative_id, claims.c.founds)
            drop_unused(transaction, {id for row in transaction.execute(pruning) for id in row if id})
    return len(ids)


def _prune_changes(kind: ChangeKind, transaction: Transaction, before: datetime) -> int:
    """Times have no index, but the oldest changes have the lowest numbers."""
    of_kind = changes.c.kind == kind.value
    oldest = select(changes).where(of_kind).order_by(changes.c.number).limit(CHUNK).subquery()
    last = transaction.scalar(select(func.max(oldest.c.number)).where(oldest.c.created_at < before))
    return _drop(transaction, changes, of_kind & (changes.c.number <= last)) if last else 0


def _prune_fine_buckets(transaction: Transaction, before: datetime) -> int:
    fine = buckets.c.width == BUCKET_WIDTHS[0]
    return _drop(transaction, buckets, fine & (buckets.c.start < int(before.timestamp())))


def _expire(table: Table, column: str, transaction: Transaction, before: datetime) -> int:
    return _drop(transaction, table, table.c[column] < before)


def _drop(transaction: Transaction, table: Table, where: ColumnElement[bool]) -> int:
    some = select(*table.primary_key).where(where).limit(CHUNK).correlate(None)
    return transaction.execute(delete(table).where(tuple_(*table.primary_key).in_(some))).rowcount
