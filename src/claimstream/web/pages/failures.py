"""Failed posts and jobs, rejected records and undelivered alerts."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from claimstream.schemas.ledger import ResultFilter
from claimstream.schemas.results import Status
from claimstream.schemas.values import Text
from claimstream.store.claims.alerts import failing_deliveries, retry_deliveries
from claimstream.store.jobs.backlog import failed_jobs
from claimstream.store.jobs.leases import Jobs
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.results import Results
from claimstream.web.parameters import Cursor
from claimstream.web.rendering import redirect, render
from claimstream.web.site import FULL_ACCESS, Here

router = APIRouter()

_ROWS = 25
# By a part of a post's error: what went wrong, and what to do.
_CAUSES = {
    "MemoryError": (
        "The worker ran out of memory on this post.",
        "Give it more memory, or run fewer workers on its machine. Then retry.",
    ),
    "no answer in": (
        "The models took too long over this post.",
        "If the machine is only slow, raise CLAIMSTREAM_BATCH_TIMEOUT_SECONDS. Then retry.",
    ),
    "died or hung": (
        "The worker stopped each time that it read this post, most often for lack of memory.",
        "Look for an out-of-memory kill in the machine's log, and give the worker more. Then retry.",
    ),
}
_OTHER_CAUSE = (
    "Checking this post raised an error each time, although the worker could check others.",
    "Retry it, as the cause may have passed. If it fails again, report the error below with the post's text.",
)


@router.get("/failures")
def failures(request: Request, site: Here, cursor: Cursor = None, rejects: Cursor = None) -> Response:
    results = Results(site.database)
    rejected = results.numbered_rejects(rejects, _ROWS + 1)
    return render(
        request,
        "failures.html",
        summary=Ledger(site.database).status(),
        page=results.page(ResultFilter(status=Status.FAILED), after=cursor, limit=_ROWS, newest_first=True),
        cursor=cursor,
        explain=_explain,
        rejects=list(rejected.values())[:_ROWS],
        rejects_cursor=rejects,
        older_rejects=list(rejected)[_ROWS - 1] if len(rejected) > _ROWS else None,
        jobs=failed_jobs(site.database, _ROWS),
        deliveries=failing_deliveries(site.database, _ROWS),
    )


@router.post("/failures/retry", dependencies=[FULL_ACCESS])
def retry(request: Request, site: Here, post_id: Annotated[Text | None, Form()] = None) -> Response:
    Ledger(site.database).retry(post_id)
    return redirect(request, "/failures", done="retry")


@router.post("/failures/jobs", dependencies=[FULL_ACCESS])
def retry_jobs(request: Request, site: Here) -> Response:
    Jobs(site.database).retry()
    return redirect(request, "/failures", done="retry")


@router.post("/failures/resend", dependencies=[FULL_ACCESS])
def resend(request: Request, site: Here) -> Response:
    retry_deliveries(site.database)
    return redirect(request, "/failures", done="resend")


def _explain(error: str) -> tuple[str, str]:
    return next((cause for part, cause in _CAUSES.items() if part in error), _OTHER_CAUSE)
