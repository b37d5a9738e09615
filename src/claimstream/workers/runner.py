"""Embedded mode's dispatch and worker in one, with no broker between them."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from filelock import FileLock, Timeout

from claimstream.monitoring.logs import get_logger
from claimstream.queues.crew import HOUSEKEEPING_SECONDS, Crew
from claimstream.queues.schedule import Capacity, Schedule
from claimstream.queues.spreading import queue_the_widest, watch_spread
from claimstream.schemas.events import Lane
from claimstream.schemas.jobs import JobKind
from claimstream.schemas.ledger import Batch
from claimstream.settings import Settings
from claimstream.store.database import Database, open_database
from claimstream.store.deployment import require_deployment
from claimstream.store.jobs.backlog import job_backlog
from claimstream.store.jobs.budget import calls_left
from claimstream.store.jobs.leases import Jobs
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.narratives.membership import has_unjoined
from claimstream.workers.loaded import LoadedModels
from claimstream.workers.rechecking import KINDS
from claimstream.workers.worker import Worker

_IDLE_SECONDS = 0.1

log = get_logger(__name__)


@contextmanager
def running(settings: Settings, preload: bool, on_failure: Callable[[], None]) -> Iterator[None]:
    """Check posts in the background until the block ends. After `on_failure`, its end raises the error."""
    with open_database(settings) as database:
        require_deployment(database)
        crew = Crew(settings.shutdown_seconds, on_failure)
        runner = _Runner(database, crew, preload)
        try:
            with crew:
                crew.start(runner.run)
                yield
                if not preload:  # a server is being shut down, and goes on with them when it next starts
                    runner.wait_for_narratives()
                    runner.wait_for_opinions()
        finally:
            runner.sign_off()


class _Runner:
    def __init__(self, database: Database, crew: Crew, preload: bool) -> None:
        self._ledger = Ledger(database)
        self._jobs = Jobs(database)
        self._schedule = Schedule(self._ledger)
        self._crew = crew
        self._preload = preload
        # SQLite lives on one machine, so whoever holds this lock knows that no other process is checking.
        self._lock = None if database.is_postgres else FileLock(f"{database.name}.runner", thread_local=False)
        self._worker: Worker | None = None

    def run(self) -> None:
        crew = self._crew
        if self._lock:
            self._wait_for_turn(self._lock)
            crew.through_outages(self._ledger.reclaim)
            crew.through_outages(self._jobs.reclaim)
        crew.repeat(HOUSEKEEPING_SECONDS, self._ledger.housekeeping)
        crew.start(lambda: watch_spread(self._ledger.database, crew))
        while not (self._preload or crew.through_outages(self._has_work)):
            crew.pause(_IDLE_SECONDS)

        self._worker = worker = Worker(self._ledger, LoadedModels(self._ledger.database), crew)
        worker.sign_on(self._preload)
        while not crew.stopping.is_set():
            if batch := crew.through_outages(lambda: self._next_batch(worker)):
                worker.check(worker.top_up(batch))
                if batch.lane is Lane.BACKFILL and not any(
                    crew.through_outages(self._ledger.pending).values()
                ):
                    worker.place_new_claims()  # the command is waiting for that
            else:
                crew.pause(_IDLE_SECONDS)

    def wait_for_narratives(self) -> None:
        """Until the claims so far have joined theirs, so that a command's results are whole when it ends."""
        now = datetime.now(UTC)
        while has_unjoined(self._ledger.database, now) and not self._crew.stopping.wait(_IDLE_SECONDS):
            pass

    def wait_for_opinions(self) -> None:
        """Until the claims that have spread have theirs, or the budget, the server or the time gives out."""
        database = self._ledger.database
        if not database.settings.second_opinions:
            return
        deadline = time.monotonic() + database.settings.finish_seconds
        while (
            self._opinions_are_due()
            or self._jobs.is_held(JobKind.SECOND_OPINION)
            or queue_the_widest(database)
        ):
            is_held_up = self._worker and self._worker.advising and self._worker.advising.is_held_up
            if is_held_up or time.monotonic() > deadline or self._crew.stopping.wait(_IDLE_SECONDS):
                break
        if left := job_backlog(database)[JobKind.SECOND_OPINION].pending:
            log.warning("Second opinions are left. `claimstream serve` goes on with them.", claims=left)

    def sign_off(self) -> None:
        if self._worker:
            self._worker.sign_off()
        if self._lock:
            self._lock.release()

    def _wait_for_turn(self, lock: FileLock) -> None:
        if not _acquired(lock):
            log.info("Another claimstream process is checking posts. This one takes over when it ends.")
            while not _acquired(lock):
                self._crew.pause(5 * _IDLE_SECONDS)

    def _has_work(self) -> bool:
        is_queued = (
            any(self._ledger.pending().values())
            or any(map(self._jobs.is_due, KINDS))
            or self._opinions_are_due()
        )
        return is_queued or self._schedule.evidence_is_waiting() or has_unjoined(self._ledger.database)

    def _opinions_are_due(self) -> bool:
        database = self._ledger.database
        return (
            database.settings.second_opinions
            and self._jobs.is_due(JobKind.SECOND_OPINION)
            and calls_left(database) > 0
        )

    def _next_batch(self, worker: Worker) -> Batch | None:
        pending = self._ledger.pending()  # a read, where a pick would take SQLite's write lock
        capacity = Capacity(1, worker.batch_posts)
        batches = (self._schedule.next_batch(queue, capacity) for queue in Lane if pending[queue])
        return next(filter(None, batches), None)


def _acquired(lock: FileLock) -> bool:
    with suppress(Timeout):
        lock.acquire(blocking=False)
    return lock.is_locked
