"""When a worker turns from posts to searches and rechecks, and what it does with each."""

import time
from collections.abc import Callable
from typing import TypeVar

from claimstream.claim_checker import ClaimChecker
from claimstream.monitoring import metrics
from claimstream.monitoring.logs import get_logger
from claimstream.queues.crew import Crew
from claimstream.schemas.events import Lane
from claimstream.schemas.jobs import JobKind, JobLease
from claimstream.store.claims.rechecks import finish_rechecks, finish_search
from claimstream.store.jobs.queueing import shorten_searches
from claimstream.store.ledger.ledger import Ledger
from claimstream.workers.pace import Pace, Share
from claimstream.workers.shift import Shift
from claimstream.workers.watchdog import Watchdog

T = TypeVar("T")

KINDS = JobKind.SEARCH, JobKind.RECHECK
_MOST_JOBS = 64
# Searches go first, so that the widest claims are known. A long run of them still lets rechecks through.
_SEARCHES_IN_A_ROW = 5

log = get_logger(__name__)


class Rechecking:
    def __init__(
        self, ledger: Ledger, checker: ClaimChecker, shift: Shift, crew: Crew, watchdog: Watchdog
    ) -> None:
        self._ledger = ledger
        self._database = ledger.database
        self._settings = settings = ledger.database.settings
        self._checker = checker
        self._shift = shift
        self._crew = crew
        self._watchdog = watchdog
        self._paces = {kind: Pace(settings.batch_seconds, _MOST_JOBS) for kind in KINDS}
        self._searches = 0
        self._share = Share(settings.backfill_share, settings.batch_seconds)

    def do_a_batch(self) -> bool:
        """False if no job is due, or live posts go first. The caller has the turn at the models."""
        if not any(map(self._shift.jobs.is_due, KINDS)):
            return False
        if not self._share.is_earned and self._ledger.pending()[Lane.LIVE]:
            return False
        if self._work(JobKind.RECHECK, only_asked=self._searches < _SEARCHES_IN_A_ROW):
            self._searches = 0
            return True
        shorten_searches(self._database)
        if self._work(JobKind.SEARCH):
            self._searches += 1
            return True
        self._searches = 0
        return self._work(JobKind.RECHECK)

    def _work(self, kind: JobKind, only_asked: bool = False) -> bool:
        do = self._search if kind is JobKind.SEARCH else self._recheck
        started = time.monotonic()
        if taken := self._shift.work(kind, self._paces[kind].batch_posts, do, only_asked=only_asked):
            seconds = time.monotonic() - started
            self._share.spend(seconds)
            self._paces[kind].record(taken, seconds)
        return bool(taken)

    def _search(self, lease: JobLease) -> int:
        keys = [int(subject) for subject in lease.subjects] if self._settings.auto_recheck else []
        found = self._run_models(lambda: self._checker.search(self._database, keys))
        by_subject = {str(key): ids for key, ids in found.items()}
        return self._crew.through_outages(lambda: finish_search(self._database, lease, by_subject))

    def _recheck(self, lease: JobLease) -> int:
        outcome = self._run_models(lambda: self._checker.recheck(self._database, lease.subjects, lease.asked))
        stored, reversals = self._crew.through_outages(
            lambda: finish_rechecks(self._database, lease, *outcome)
        )
        for reversal in reversals:
            metrics.REVERSALS.labels(reversal.verdict).inc()
            log.debug("A recheck changed a verdict", claim_id=reversal.claim_id, verdict=reversal.verdict)
        return stored

    def _run_models(self, call: Callable[[], T]) -> T:
        def watched() -> T:
            with self._watchdog.watching():
                return call()

        return self._crew.through_outages(watched)
