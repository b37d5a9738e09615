"""Dispatch, or the embedded runner, notices the claims that have spread far enough for a second opinion."""

import time

from claimstream.queues.crew import Crew
from claimstream.schemas.claims import ClaimFilter
from claimstream.schemas.jobs import JobKind
from claimstream.store.database import PAGE, Database
from claimstream.store.jobs.backlog import job_backlog
from claimstream.store.jobs.budget import calls_left
from claimstream.store.jobs.queueing import queue_opinions
from claimstream.store.reports.spread import count_reach

_ROUND_SECONDS = 3
# Counting spread reads every mention, so a round that was slow is followed by a long rest.
_REST = 20


def watch_spread(database: Database, crew: Crew) -> None:
    while database.settings.second_opinions:
        started = time.monotonic()
        crew.through_outages(lambda: queue_the_widest(database))
        crew.pause(_ROUND_SECONDS + _REST * (time.monotonic() - started))


def queue_the_widest(database: Database) -> int:
    """Queue second opinions on the most widespread claims, and return how many.

    Only as many are queued as today's budget can serve, so tomorrow's goes to the claims that lead then.
    """
    room = calls_left(database) - job_backlog(database)[JobKind.SECOND_OPINION].pending
    if room <= 0:
        return 0
    wide = ClaimFilter(min_spread=database.settings.second_opinion_spread, without_opinion=True)
    with database.read() as transaction:
        ids = [reach.id for reach in count_reach(transaction, wide, None, min(room, PAGE))]
    if ids:
        queue_opinions(database, ids)
    return len(ids)
