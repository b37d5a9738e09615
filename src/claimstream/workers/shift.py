"""Takes jobs on claims from lease to commit, as `worker.py` does with posts."""

from collections.abc import Callable

from claimstream.monitoring import metrics
from claimstream.monitoring.logs import describe_error, get_logger
from claimstream.queues.crew import Crew
from claimstream.schemas.jobs import JobKind, JobLease
from claimstream.store.jobs.leases import Jobs

log = get_logger(__name__)


class Shift:
    """Holds one lease at a time. The worker renews it, and hands it back when the process stops."""

    def __init__(self, jobs: Jobs, crew: Crew, check_known_good: Callable[[], None]) -> None:
        self.jobs = jobs
        self._crew = crew
        self._check_known_good = check_known_good
        self._lease: JobLease | None = None

    def work(
        self, kind: JobKind, limit: int, do: Callable[[JobLease], int], *, only_asked: bool = False
    ) -> int:
        """Returns how many jobs were taken. `do` stores their outcomes, and says how many it stored.

        Raises only if this process is unfit to go on. Then `hand_back` refunds the jobs.
        """
        if not self.jobs.is_due(kind, only_asked=only_asked):
            return 0
        self._lease = lease = self.jobs.take(kind, limit, only_asked=only_asked)
        if lease is None:
            return 0
        try:
            metrics.JOBS.labels(kind).inc(do(lease))
        except Exception as error:
            log.warning("A batch of jobs failed", kind=kind, jobs=len(lease.subjects), error=error)
            # The jobs pay for an error only if the process is sound. A broken one would soon fail them all.
            self._crew.through_outages(self._check_known_good)
            reason = f"The job raised {describe_error(error)}."
            self._crew.through_outages(lambda: self.fail(reason))
        self._lease = None
        return len(lease.subjects)

    def renew(self) -> None:
        if lease := self._lease:
            self.jobs.renew(lease)

    def fail(self, reason: str) -> None:
        if (lease := self._lease) and self.jobs.fail(lease, reason):
            log.error(
                "Gave up on a job. `claimstream retry` tries it again.",
                kind=lease.kind,
                subject=lease.subjects[0],
            )

    def hand_back(self) -> None:
        if lease := self._lease:
            self.jobs.refund(lease)
