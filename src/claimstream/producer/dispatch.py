"""Feeds Redis from the ledger, a few batches ahead of the workers. The backlog stays in the database."""

import time
from contextlib import closing, suppress
from functools import partial

from claimstream.errors import UnavailableError
from claimstream.monitoring import metrics
from claimstream.monitoring.logs import get_logger
from claimstream.queues.broker import Broker
from claimstream.queues.crew import HEARTBEAT_SECONDS, HOUSEKEEPING_SECONDS, RETRY_SECONDS, Crew, process_name
from claimstream.queues.schedule import Capacity, Schedule
from claimstream.queues.spreading import watch_spread
from claimstream.schemas.events import Lane
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.heartbeats import beat, read_heartbeats, sign_off
from claimstream.store.ledger.ledger import Ledger

# A worker tops a batch up as it takes it, so a second live batch in the queue would only split the posts.
_BATCHES_PER_WORKER = {Lane.LIVE: 1, Lane.BACKFILL: 2}
_ROUND_SECONDS = 0.1
_CAPACITY_SECONDS = 1

log = get_logger(__name__)


def run_dispatch(settings: Settings) -> None:
    """Runs until interrupted. A server that is away at the start is an error; later it is waited for."""
    with closing(Broker(settings)) as broker:
        broker.ping()
        with open_database(settings) as database:
            ledger = Ledger(database)
            try:
                with Crew(settings.shutdown_seconds) as crew:
                    crew.repeat(HEARTBEAT_SECONDS, partial(beat, database, "dispatch", process_name()))
                    crew.repeat(HOUSEKEEPING_SECONDS, ledger.housekeeping)
                    crew.repeat(_ROUND_SECONDS, Dispatcher(ledger, broker).fill_queues)
                    crew.start(partial(watch_spread, database, crew))
                    log.info("Dispatch is ready", database=database.name, redis=broker.address)
                    crew.stopping.wait()
            finally:
                with suppress(UnavailableError):
                    sign_off(database, "dispatch", process_name())


class Dispatcher:
    def __init__(self, ledger: Ledger, broker: Broker) -> None:
        self._ledger = ledger
        self._broker = broker
        self._schedule = Schedule(ledger)
        self._capacity: Capacity | None = None
        self._capacity_expires = 0.0
        self._was_cut_off = False

    def fill_queues(self) -> None:
        try:
            pending = self._ledger.pending()
            if self._was_cut_off:
                # Leases ran out in the outage. Their holders get time to renew them and keep their work.
                self._was_cut_off = False
                time.sleep(3 * RETRY_SECONDS)
            if any(pending.values()) and (capacity := self._current_capacity()).workers:
                for queue in Lane:
                    if pending[queue]:
                        self._fill(queue, capacity)
        except UnavailableError:
            self._was_cut_off = True
            raise

    def _fill(self, queue: Lane, capacity: Capacity) -> None:
        # Bounded by the queue's length, not by the batches' age, so a slow worker is never sent copies.
        for _ in range(_BATCHES_PER_WORKER[queue] * capacity.workers - self._broker.waiting(queue)):
            batch = self._schedule.next_batch(queue, capacity)
            if batch is None:
                return
            try:
                self._broker.send(queue, batch)
            except UnavailableError:
                self._ledger.release(batch.numbers)
                raise
            metrics.DISPATCHED.labels(batch.lane).inc()

    def _current_capacity(self) -> Capacity:
        """Any worker may take any batch, so batches are sized for the slowest."""
        if self._capacity is None or time.monotonic() > self._capacity_expires:
            workers = [worker for worker in read_heartbeats(self._ledger.database, "worker") if worker.alive]
            if not workers and (self._capacity is None or self._capacity.workers):
                log.warning("Posts are waiting and no worker is ready. Start one with `claimstream worker`.")
            sizes = [worker.details["batch_posts"] for worker in workers]
            self._capacity = Capacity(
                len(workers), {lane: min((size[lane] for size in sizes), default=1) for lane in Lane}
            )
            self._capacity_expires = time.monotonic() + _CAPACITY_SECONDS
        return self._capacity
