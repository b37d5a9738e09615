"""Takes a batch from lease to commit. The Celery task and the embedded runner both run this."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from claimstream.errors import ClaimstreamError, UnavailableError
from claimstream.models.running import is_loading
from claimstream.monitoring import metrics
from claimstream.monitoring.logs import describe_error, get_logger
from claimstream.narratives.clusters import BATCH
from claimstream.queues.crew import HEARTBEAT_SECONDS, Crew, process_name
from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import Batch, Lease
from claimstream.schemas.results import Result
from claimstream.store.heartbeats import beat, sign_off
from claimstream.store.jobs.leases import Jobs
from claimstream.store.ledger.ledger import Ledger
from claimstream.workers.loaded import LoadedModels
from claimstream.workers.pace import Pace
from claimstream.workers.rechecking import Rechecking
from claimstream.workers.shift import Shift
from claimstream.workers.watchdog import Watchdog

T = TypeVar("T")

_SIDE_WORK_SECONDS = 0.5
# One call of an LLM takes seconds, and only the calls within a batch overlap.
_LLM_STRETCH = 10
# Larger batches keep the cores busier. Backfill takes them once there has long been no live post to delay.
_QUIET_STRETCH = 4
_QUIET_SECONDS = 600

log = get_logger(__name__)


@dataclass(frozen=True, slots=True)
class _Commit:
    lane: Lane
    lease: Lease
    outcome: Future[None]

    @property
    def is_stored(self) -> bool:
        return self.outcome.done() and self.outcome.exception() is None


class Worker:
    def __init__(self, ledger: Ledger, models: LoadedModels, crew: Crew) -> None:
        self._ledger = ledger
        self._models = models
        self._crew = crew
        self._settings = settings = ledger.database.settings
        batch_seconds = settings.batch_seconds * (_LLM_STRETCH if settings.uses_llm else 1)
        self._paces = {lane: Pace(batch_seconds, settings.max_batch_posts) for lane in Lane}
        self._watchdog = Watchdog(settings.batch_timeout_seconds)
        self._turn = threading.Lock()  # batches and side work share the models and the cores
        self._lease: Lease | None = None
        self._committer = ThreadPoolExecutor(1, "commit")
        self._commit: _Commit | None = None
        self._quiet_from = 0.0
        jobs = Jobs(ledger.database)
        self._rechecks = rechecks = Shift(jobs, crew, self._check_known_good)
        self._opinions = opinions = Shift(jobs, crew, partial(self._in_turn, models.check_known_good))
        self._shifts = rechecks, opinions
        self._opinion_has_turn = False
        self._rechecking = Rechecking(ledger, models.checker, rechecks, crew, self._watchdog)
        self.advising = None
        if settings.second_opinions:
            from claimstream.workers.advising import Advising  # its HTTP client is slow to import

            self.advising = Advising(
                ledger, lambda claim: self._in_turn(partial(models.checker.brief, [claim])), opinions, crew
            )

    @property
    def batch_posts(self) -> dict[Lane, int]:
        return {lane: pace.batch_posts for lane, pace in self._paces.items()}

    def sign_on(self, preload: bool = True) -> None:
        """Prove the models before the first lease, then start what goes on beside the batches.

        Without `preload`, a model loads when a batch needs it, and all are proved only if a batch fails.
        """
        prepare = self._models.check_known_good if preload else self._models.load_indexes
        self._crew.through_outages(prepare)  # unwatched, as it may build the indexes
        self._crew.repeat(HEARTBEAT_SECONDS, self._beat)
        self._crew.repeat(self._settings.lease_seconds / 4, self._renew_lease)
        self._crew.repeat(self._watchdog.tick_seconds, self._exit_if_hung)
        self._crew.repeat(_SIDE_WORK_SECONDS, self._do_side_work)
        if self.advising:
            self._crew.repeat(_SIDE_WORK_SECONDS, self.advising.do_what_is_due)

    def sign_off(self) -> None:
        """Hand back a batch that is unfinished. It was not the posts' fault, so it is no attempt."""
        with suppress(UnavailableError):  # then the lease runs out, as after a crash
            for lease in self._held():
                self._ledger.refund(lease)
                log.info("Handed back the unfinished batch", posts=len(lease.posts))
            for shift in self._shifts:
                shift.hand_back()
            sign_off(self._ledger.database, "worker", process_name())
        self._committer.shutdown(wait=False)

    def top_up(self, batch: Batch) -> Batch:
        """Add posts that arrived while the batch was queued, up to what this worker gets through in time."""
        room = self._most_posts(batch.lane) - len(batch.numbers)
        # A retried batch was made small to find the post at fault.
        if batch.is_retry or room < len(batch.numbers) / 4 or self._crew.stopping.is_set():
            return batch
        more = self._crew.through_outages(lambda: self._ledger.pick(batch.lane, room, fresh_only=True))
        return Batch(batch.lane, batch.numbers + more.numbers, is_retry=False) if more else batch

    def check(self, batch: Batch) -> None:
        """Raises only if this process is unfit to go on. Then `sign_off` refunds the batch."""
        through_outages = self._crew.through_outages
        with self._turn:
            through_outages(self._embed_some_evidence)  # the posts may have come right behind it
            if self._crew.stopping.is_set():
                self._ledger.release(batch.numbers)
                return
            self._lease = lease = through_outages(lambda: self._ledger.lease(batch.numbers))
            if lease is None:
                return
            if is_retry := lease.attempts > 1:
                metrics.RETRIES.labels(batch.lane).inc(len(lease.posts))
                self._await_commit()  # a post that kills its worker must take no other batch with it
            try:
                results = through_outages(lambda: self._run_models(batch.lane, lease))
            except Exception as error:
                self._blame(batch.lane, lease, error)
            else:
                self._await_commit()
                self._commit = _Commit(
                    batch.lane, lease, self._committer.submit(self._store, batch.lane, lease, results)
                )
                # A GPU goes on to the next batch meanwhile. A CPU gains more by reusing this one's claims.
                if is_retry or not self._models.is_on_gpu:
                    self._await_commit()
            self._lease = None

    def place_new_claims(self) -> None:
        """Join them to their narratives now, instead of at the next round of side work."""
        with self._turn:
            self._crew.through_outages(self._place_new_claims)

    def _most_posts(self, lane: Lane) -> int:
        """Only `top_up` stretches a batch, so that no long one is queued when live posts start to come."""
        pace = self._paces[lane]
        if lane is Lane.LIVE:
            self._quiet_from = time.monotonic() + _QUIET_SECONDS
        if time.monotonic() < self._quiet_from:
            return pace.batch_posts
        return max(pace.batch_posts, pace.posts_in(_QUIET_STRETCH * self._settings.batch_seconds))

    def _store(self, lane: Lane, lease: Lease, results: list[Result]) -> None:
        stored = self._crew.through_outages(lambda: self._ledger.commit(lease, results))
        metrics.count_results(lane, stored)
        log.debug("Checked a batch", lane=lane, posts=len(results), stored=len(stored))

    def _await_commit(self) -> None:
        if commit := self._commit:
            try:
                commit.outcome.result()
            except Exception as error:
                self._blame(commit.lane, commit.lease, error)
            self._commit = None

    def _held(self) -> list[Lease]:
        commit = self._commit
        leases = self._lease, commit.lease if commit and not commit.is_stored else None
        return list({lease.token: lease for lease in leases if lease}.values())

    def _run_models(self, lane: Lane, lease: Lease) -> list[Result]:
        started = time.monotonic()
        with self._watchdog.watching():
            results = self._models.check(lease.posts)
        seconds = time.monotonic() - started
        self._paces[lane].record(len(results), seconds)
        metrics.BATCH_POSTS.labels(lane).observe(len(results))
        metrics.BATCH_SECONDS.labels(lane).observe(seconds)
        return results

    def _blame(self, lane: Lane, lease: Lease, error: Exception) -> None:
        """The posts pay for an error only if the process is sound. A broken one would soon fail them all."""
        metrics.BATCH_ERRORS.labels(lane).inc()
        log.warning("A batch failed", lane=lane, posts=len(lease.posts), attempt=lease.attempts, error=error)
        self._crew.through_outages(self._check_known_good)
        self._crew.through_outages(lambda: self._fail(lease, f"The check raised {describe_error(error)}."))

    def _check_known_good(self) -> None:
        with self._watchdog.watching():
            self._models.check_known_good()

    def _fail(self, lease: Lease, reason: str) -> None:
        if self._ledger.fail(lease, reason):
            log.error("Gave up on a post. `claimstream retry` tries it again.", post_id=lease.posts[0].id)

    def _embed_some_evidence(self) -> int:
        with self._watchdog.watching():
            embedded = self._models.embed_evidence()
        metrics.EMBEDDED.inc(embedded)
        return embedded

    def _do_side_work(self) -> None:
        """Waits for its turn at the models, which comes between batches and when there are none."""
        while True:
            with self._turn:
                self._crew.pause(0)  # the wait may have outlasted the crew
                joined = self._place_new_claims()
                is_busy = self._embed_some_evidence() or self._rechecking.do_a_batch()
                if not is_busy and joined < BATCH:
                    return
            self._crew.pause(0.01)  # locks are not fair, and a batch may be waiting

    def _place_new_claims(self) -> int:
        if self._commit and self._commit.outcome.done():
            self._await_commit()
        with self._watchdog.watching():
            self._models.merge_racing_claims()
            return self._models.join_narratives()

    def _in_turn(self, use_models: Callable[[], T]) -> T:
        """A second opinion holds its lease while it waits for the models. Note when it really has them."""
        with self._turn, self._watchdog.watching():
            self._opinion_has_turn = True
            try:
                return use_models()
            finally:
                self._opinion_has_turn = False

    def _beat(self) -> None:
        beat(self._ledger.database, "worker", process_name(), {"batch_posts": self.batch_posts})

    def _renew_lease(self) -> None:
        for lease in self._held():
            self._ledger.renew(lease)
        for shift in self._shifts:
            shift.renew()

    def _exit_if_hung(self) -> None:
        if not is_loading() and self._watchdog.tick():
            reason = f"The models gave no answer in {self._settings.batch_timeout_seconds:g} s."
            if lease := self._lease:
                self._fail(lease, reason)
                self._lease = None
            (self._opinions if self._opinion_has_turn else self._rechecks).fail(reason)
            raise ClaimstreamError(
                f"{reason} No post is lost: start it again. "
                "If the machine is only slow, raise CLAIMSTREAM_BATCH_TIMEOUT_SECONDS."
            )
