"""The ledger: every accepted post ends with exactly one result, or in a visible `failed` state.

    accept ─▶ pending ─ pick ─▶ sent ─ lease ─▶ held ─ commit ─▶ checked, no_claim, unsupported_language
                 ▲                │               ├─ fail, or silence, too often alone ─▶ failed
                 └─── release ────┴── refund ─────┘

Each call is one short transaction, unless it says otherwise, and raises `UnavailableError` in an outage.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from uuid import uuid4

from sqlalchemy import ColumnElement, case, func, literal, or_, select, update

from claimstream.schemas.events import Cursor, Event, Lane
from claimstream.schemas.ledger import Batch, Lease, Receipt, Selection, Summary
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result, Status
from claimstream.schemas.values import digest, storable
from claimstream.store import backfills
from claimstream.store.counters import GAPS, SAMPLED_OUT, read_counters, state_name, tally
from claimstream.store.database import Database, retried
from claimstream.store.housekeeping import keep_house
from claimstream.store.intake import INTAKE_LOCK, write_events
from claimstream.store.outcomes import write_results
from claimstream.store.picking import pick_batch
from claimstream.store.states import CHUNK, IS_LIVE, among, finished, locking, move, queued, selected
from claimstream.store.summary import read_summary
from claimstream.store.tables import cursors, posts
from claimstream.store.transaction import Transaction

_LONGEST_ERROR = 500


class Ledger:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._settings = database.settings

    @retried
    def accept(
        self,
        events: Sequence[Event],
        lane: Lane,
        *,
        cursor: Cursor | None = None,
        sampled_out: int = 0,
        gaps: int = 0,
    ) -> Receipt:
        """The events, the cursor and the counts commit together. Accepting events again adds nothing."""
        with self.database.write() as transaction:
            transaction.hold(INTAKE_LOCK)
            receipt = Receipt()
            for start in range(0, len(events), CHUNK):
                receipt += write_events(transaction, events[start : start + CHUNK], lane)
            if cursor:
                _move_cursor(transaction, *cursor)
            tally(transaction, SAMPLED_OUT, sampled_out)
            tally(transaction, GAPS, gaps)
        return receipt

    def cursor(self, name: str) -> str | None:
        with self.database.read() as transaction:
            position: str | None = transaction.scalar(
                select(cursors.c.position).where(cursors.c.key == digest(name))
            )
        return position

    def known(self, keys: Collection[str]) -> set[str]:
        """Those of a batch's `Post.key`s that have been accepted."""
        with self.database.read() as transaction:
            return set(transaction.scalars(select(posts.c.key).where(posts.c.key.in_(keys))))

    @retried
    def pick(self, lane: Lane, limit: int, *, fresh_only: bool = False) -> Batch | None:
        """Mark a batch as sent. If nobody leases it within the lease's time, it is picked again."""
        with self.database.write() as transaction:
            return pick_batch(transaction, self._settings, lane, limit, fresh_only)

    def release(self, numbers: Collection[int]) -> None:
        """Put back a batch that could not be sent."""
        self._put_back(posts.c.number.in_(numbers), posts.c.token.is_(None), posts.c.due_at.is_not(None))

    def reclaim(self) -> None:
        """End every lease now, for the one process that can know that their holders are dead."""
        self._put_back(posts.c.lane.in_([lane.value for lane in Lane]), posts.c.due_at.is_not(None))

    @retried
    def lease(self, numbers: Collection[int]) -> Lease | None:
        """Take those of the posts that are pending and free. The attempt counts from now, crash or not."""
        with self.database.write() as transaction:
            free = locking(
                posts.c.number.in_(numbers),
                posts.c.status == Status.PENDING.value,
                or_(posts.c.token.is_(None), posts.c.due_at <= transaction.now),
                posts.c.attempts_alone < self._settings.max_attempts,
            )
            fields = [posts.c[name] for name in Post.model_fields if name != "id"]
            rows = transaction.execute(free.add_columns(posts.c.post_id, *fields)).all()
            if not rows:
                return None
            token = uuid4().hex
            transaction.execute(
                update(posts)
                .where(among(rows))
                .values(token=token, due_at=self._deadline(transaction), **_attempts(+1, len(rows)))
            )
        return Lease(
            token=token,
            numbers=tuple(row.number for row in rows),
            posts=tuple(
                Post(id=row.post_id, **{field.name: getattr(row, field.name) for field in fields})
                for row in rows
            ),
            attempts=1 + max(row.attempts for row in rows),
            taken_at=transaction.now,
        )

    @retried
    def renew(self, lease: Lease) -> bool:
        """False once the lease holds none of its posts."""
        with self.database.write() as transaction:
            rows = transaction.execute(locking(_held_by(lease))).all()
            transaction.execute(update(posts).where(among(rows)).values(due_at=self._deadline(transaction)))
        return bool(rows)

    @retried
    def commit(self, lease: Lease, results: Sequence[Result]) -> list[Result]:
        """Takes one result for each of the lease's posts, in order, and returns those that were stored.

        A post that was since edited, deleted or given to another worker is left out.
        """
        if any(result.status in {Status.PENDING, Status.DELETED} for result in results):
            raise ValueError("A check cannot end in pending or deleted.")
        with self.database.write() as transaction:
            return write_results(transaction, lease, results)

    @retried
    def refund(self, lease: Lease) -> None:
        """Give the posts back through no fault of theirs, so the attempt does not count."""
        with self.database.write() as transaction:
            rows = transaction.execute(locking(_held_by(lease))).all()
            transaction.execute(update(posts).where(among(rows)).values(_attempts(-1, len(lease.numbers))))
            _make_due(transaction, among(rows))

    @retried
    def fail(self, lease: Lease, error: str) -> int:
        """Give the posts back after an attempt that counts. Returns how many are now `failed`."""
        with self.database.write() as transaction:
            rows = transaction.execute(locking(_held_by(lease))).all()
            spent = [row for row in rows if row.attempts_alone >= self._settings.max_attempts]
            move(
                transaction,
                spent,
                finished(transaction, Status.FAILED) | {"error": storable(error)[:_LONGEST_ERROR]},
            )
            _make_due(transaction, _held_by(lease))
        return len(spent)

    def retry(self, post_id: str | None = None, *, source: str | None = None) -> int:
        """Give failed posts a fresh start on the backfill lane, a chunk to a transaction."""
        where = [posts.c.error.is_not(None), *selected(Selection(post_id=post_id, source=source))]
        count = after = 0
        while numbers := self._requeue(*where, posts.c.number > after):
            count, after = count + len(numbers), numbers[-1]
        return count

    def status(self) -> Summary:
        return read_summary(self.database)

    def pending(self) -> dict[Lane, int]:
        with self.database.read() as transaction:
            counts = read_counters(transaction)
        return {lane: counts[state_name(Status.PENDING, lane)] for lane in Lane}

    def live_backlog(self) -> int:
        """Pending posts that came from a stream, also those that have aged into the backfill lane."""
        with self.database.read() as transaction:
            count: int = transaction.scalar(select(func.count()).where(IS_LIVE, posts.c.lane.is_not(None)))
        return count

    def progress(self, files: Collection[str]) -> Mapping[Status, int]:
        """The states of the distinct posts in these files, whoever brought them first. It reads them all."""
        with self.database.read() as transaction:
            return backfills.count_states(transaction, files)

    @retried
    def restart_file(self, file: str) -> None:
        """Forget which posts a changed file held, before it is read again from the top. The posts stay."""
        with self.database.write() as transaction:
            backfills.forget_records(transaction, file)

    def housekeeping(self) -> None:
        """Call it every half minute or so, in any number of processes."""
        keep_house(self.database)

    def _deadline(self, transaction: Transaction) -> datetime:
        return transaction.now + timedelta(seconds=self._settings.lease_seconds)

    @retried
    def _put_back(self, *where: ColumnElement[bool]) -> None:
        with self.database.write() as transaction:
            _make_due(transaction, *where)

    @retried
    def _requeue(self, *where: ColumnElement[bool]) -> list[int]:
        with self.database.write() as transaction:
            rows = transaction.execute(locking(*where).limit(CHUNK)).all()
            move(transaction, rows, queued(transaction, Lane.BACKFILL))
        return [row.number for row in rows]


def _held_by(lease: Lease) -> ColumnElement[bool]:
    return posts.c.number.in_(lease.numbers) & (posts.c.token == lease.token)


def _attempts(step: int, batch_size: int) -> dict[str, ColumnElement[int]]:
    alone = step if batch_size == 1 else 0
    return {"attempts": posts.c.attempts + step, "attempts_alone": posts.c.attempts_alone + alone}


def _make_due(transaction: Transaction, *where: ColumnElement[bool]) -> None:
    """A post that was never tried goes back to its place in the lane; any other is overdue at once."""
    due_at = case((posts.c.attempts > 0, literal(transaction.now, posts.c.due_at.type)))
    transaction.execute(update(posts).where(*where).values(token=None, due_at=due_at))


def _move_cursor(transaction: Transaction, name: str, position: str) -> None:
    moved = {"position": storable(position), "moved_at": transaction.now}
    insert = transaction.insert(cursors).values(key=digest(name), name=storable(name), **moved)
    transaction.execute(insert.on_conflict_do_update(index_elements=[cursors.c.key], set_=moved))
