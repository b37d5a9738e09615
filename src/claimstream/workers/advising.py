"""Second opinions, one at a time, in a thread of their own. No post waits for the LLM."""

import time
from collections.abc import Callable
from functools import partial

from claimstream.errors import UnavailableError, UsageError
from claimstream.monitoring import metrics
from claimstream.monitoring.logs import get_logger
from claimstream.pipeline.second_opinion.adviser import Adviser
from claimstream.queues.crew import Crew
from claimstream.schemas.claims import StoredClaim
from claimstream.schemas.events import Lane
from claimstream.schemas.jobs import JobKind, JobLease
from claimstream.schemas.opinions import Advice, Brief, Outcome
from claimstream.schemas.results import Versions
from claimstream.store.claims.opinions import claim_to_advise_on, finish_opinion, finish_unadvised
from claimstream.store.jobs.budget import calls_left, release_call, reserve_call
from claimstream.store.ledger.ledger import Ledger
from claimstream.workers.pace import Share
from claimstream.workers.shift import Shift

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 2, 60
_NO_REPLY = "The LLM server answers other prompts, but refused or timed out on this one."

log = get_logger(__name__)


class Advising:
    def __init__(
        self,
        ledger: Ledger,
        brief: Callable[[StoredClaim], tuple[list[Brief], Versions]],
        shift: Shift,
        crew: Crew,
    ) -> None:
        """`brief` waits for its turn at the local models."""
        self._ledger = ledger
        self._database = ledger.database
        settings = ledger.database.settings
        self._brief = brief
        self._shift = shift
        self._crew = crew
        self._adviser = Adviser(settings)
        self._share = Share(settings.backfill_share, settings.batch_seconds)
        self._pause = 0

    @property
    def is_held_up(self) -> bool:
        """The last call met an outage, or the server refused the settings."""
        return bool(self._pause)

    def do_what_is_due(self) -> None:
        while calls_left(self._database) and (self._share.is_earned or not self._ledger.pending()[Lane.LIVE]):
            if not self._shift.work(JobKind.SECOND_OPINION, 1, self._advise):
                return
            self._crew.pause(self._pause)

    def _advise(self, lease: JobLease) -> int:
        patiently, database = self._crew.through_outages, self._database
        if (claim := patiently(partial(claim_to_advise_on, database, lease))) is None:
            return patiently(partial(finish_unadvised, database, lease))
        started = time.monotonic()
        [brief], versions = patiently(partial(self._brief, claim))
        self._share.spend(time.monotonic() - started)
        advice = self._adviser.advise(brief) if brief.obstacle else self._call(brief)
        if advice is None:
            patiently(self._shift.hand_back)
        elif advice.outcome is Outcome.NO_REPLY:
            patiently(partial(self._shift.fail, _NO_REPLY))
        else:
            return patiently(partial(finish_opinion, database, lease, brief, advice, versions))
        return 0

    def _call(self, brief: Brief) -> Advice | None:
        """None if the job must wait, for the budget or for the server."""
        if (day := self._crew.through_outages(partial(reserve_call, self._database))) is None:
            return None
        try:
            advice = self._adviser.advise(brief)
        except (UnavailableError, UsageError) as error:
            metrics.UNANSWERED.inc()
            log.warning("Second opinions are held up. Posts and rechecks go on.", error=error)
            self._pause = min(2 * self._pause or _FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS)
            self._crew.through_outages(partial(release_call, self._database, day))
            return None
        self._pause = 0
        return advice
