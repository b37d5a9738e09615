"""The ledger: every accepted post ends with exactly one result, or in a visible `failed` state.

    accept ─▶ pending ─ pick ─▶ sent ─ lease ─▶ held ─ commit ─▶ checked, no_claim, unsupported_language
                 ▲                │               ├─ fail, or silence, too often alone ─▶ failed
                 └─── release ────┴── refund ─────┘

Each call is one short transaction, unless it says otherwise, and raises `UnavailableError` in an outage.
"""

from collections.abc import Collection, Mapping, Sequence

from more_itertools import chunked
from sqlalchemy import ColumnElement, func, select

from claimstream.schemas.events import Cursor, Event, Lane
from claimstream.schemas.ledger import Batch, Lease, Receipt, Selection, Summary
from claimstream.schemas.results import Result, Status
from claimstream.schemas.values import digest, storable
from claimstream.store.counters import GAPS, SAMPLED_OUT, read_counters, state_name, tally
from claimstream.store.database import Database, retried
from claimstream.store.ledger import backfills, leases
from claimstream.store.ledger.housekeeping import keep_house
from claimstream.store.ledger.intake import write_events
from claimstream.store.ledger.outcomes import write_results
from claimstream.store.ledger.picking import pick_batch
from claimstream.store.ledger.states import CHUNK, IS_LIVE, locking, move, queued, selected
from claimstream.store.ledger.summary import read_summary
from claimstream.store.locks import INTAKE_LOCK, work_alongside
from claimstream.store.tables import cursors, posts
from claimstream.store.transaction import Transaction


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
            for some in chunked(events, CHUNK):
                receipt += write_events(transaction, self._settings, some, lane)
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
            return leases.take(transaction, self._settings, numbers)

    @retried
    def renew(self, lease: Lease) -> bool:
        """False once the lease holds none of its posts."""
        with self.database.write() as transaction:
            return leases.renew(transaction, self._settings, lease)

    @retried
    def commit(self, lease: Lease, results: Sequence[Result]) -> list[Result]:
        """Takes one result for each of the lease's posts, in order, and returns those that were stored.

        A post that was since edited, deleted or given to another worker is left out.
        """
        if any(result.status in {Status.PENDING, Status.DELETED} for result in results):
            raise ValueError("A check cannot end in pending or deleted.")
        with self.database.write() as transaction:
            return write_results(transaction, self._settings, lease, results)

    @retried
    def refund(self, lease: Lease) -> None:
        """Give the posts back through no fault of theirs, so the attempt does not count."""
        with self.database.write() as transaction:
            leases.refund(transaction, lease)

    @retried
    def fail(self, lease: Lease, error: str) -> int:
        """Give the posts back after an attempt that counts. Returns how many are now `failed`."""
        with self.database.write() as transaction:
            return leases.fail(transaction, self._settings, lease, error)

    def retry(self, post_id: str | None = None, *, source: str | None = None) -> int:
        """Give failed posts a fresh start on the backfill lane, a chunk to a transaction."""
        where = [posts.c.status == Status.FAILED.value, *selected(Selection(post_id=post_id, source=source))]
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

    @retried
    def _put_back(self, *where: ColumnElement[bool]) -> None:
        with self.database.write() as transaction:
            leases.put_back(transaction, *where)

    @retried
    def _requeue(self, *where: ColumnElement[bool]) -> list[int]:
        with self.database.write() as transaction:
            work_alongside(transaction)
            rows = transaction.execute(locking(*where).limit(CHUNK)).all()
            move(transaction, rows, queued(transaction, Lane.BACKFILL))
        return [row.number for row in rows]


def _move_cursor(transaction: Transaction, name: str, position: str) -> None:
    moved = {"position": storable(position), "moved_at": transaction.now}
    insert = transaction.insert(cursors).values(key=digest(name), name=storable(name), **moved)
    transaction.execute(insert.on_conflict_do_update(index_elements=[cursors.c.key], set_=moved))
