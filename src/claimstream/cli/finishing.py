"""A command that has caused work on claims finishes it, or says what is left."""

import time

from claimstream.cli.console import err, say
from claimstream.cli.embedded import embedded_runner
from claimstream.errors import ClaimstreamError
from claimstream.printing import counted
from claimstream.schemas.jobs import JobKind
from claimstream.store.claims.rechecks import claims_after
from claimstream.store.database import Database
from claimstream.store.jobs.backlog import job_backlog
from claimstream.store.reports.verdict_log import count_reversals, latest_position

_POLL_SECONDS = 0.25
_TASKS = {JobKind.SEARCH: ("new item", "to find the claims of"), JobKind.RECHECK: ("claim", "to recheck")}


def follow_up_evidence(database: Database) -> None:
    """After evidence was added or removed: recheck the claims here, or say who will."""
    if not claims_after(database, "", 1):
        return
    if not database.settings.auto_recheck:
        say("`claimstream recheck` brings earlier verdicts up to date.")
    elif database.settings.redis_url:
        say("The workers will recheck any claims that this could change.")
    else:
        finish_rechecks(database)


def finish_rechecks(database: Database) -> None:
    """With a broker, do nothing. Ctrl-C ends the wait, and loses no job."""
    settings = database.settings
    if settings.redis_url or not _left(database):
        return
    position, deadline = latest_position(database), time.monotonic() + settings.finish_seconds
    try:
        if settings.finish_seconds:
            with embedded_runner(settings), err.status("Rechecking claims") as status:
                while (left := _left(database)) and time.monotonic() < deadline:
                    status.update(f"Rechecking claims: {left}")
                    time.sleep(_POLL_SECONDS)
    except ClaimstreamError as error:  # the evidence is stored all the same, and the jobs keep
        say(f"The claims cannot be rechecked here. {error}")
    finally:
        say(f"Verdicts changed: {count_reversals(database, position):,}.")
        if left := _left(database):
            say(f"Left to do: {left}. `claimstream serve` or `claimstream recheck` finishes it.")
        if failed := sum(backlog.failed for backlog in job_backlog(database).values()):
            say(f"Failed jobs: {failed:,}. `claimstream retry` queues them again.")


def _left(database: Database) -> str:
    jobs = job_backlog(database)
    return " and ".join(
        f"{counted(jobs[kind].pending, noun)} {task}"
        for kind, (noun, task) in _TASKS.items()
        if jobs[kind].pending
    )
