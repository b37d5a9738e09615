"""Failed posts, rejected records and undelivered alerts."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from claimstream.schemas.ledger import ResultFilter
from claimstream.schemas.results import Status
from claimstream.schemas.values import Text
from claimstream.store.claims.alerts import failing_deliveries, retry_deliveries
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.results import Results
from claimstream.web.parameters import Cursor
from claimstream.web.rendering import redirect, render
from claimstream.web.site import FULL_ACCESS, Here

router = APIRouter()

_ROWS = 25


@router.get("/failures")
def failures(request: Request, site: Here, cursor: Cursor = None) -> Response:
    results = Results(site.database)
    return render(
        request,
        "failures.html",
        summary=Ledger(site.database).status(),
        page=results.page(ResultFilter(status=Status.FAILED), after=cursor, limit=_ROWS, newest_first=True),
        cursor=cursor,
        rejects=results.rejects(_ROWS),
        deliveries=failing_deliveries(site.database, _ROWS),
    )


@router.post("/failures/retry", dependencies=[FULL_ACCESS])
def retry(request: Request, site: Here, post_id: Annotated[Text | None, Form()] = None) -> Response:
    Ledger(site.database).retry(post_id)
    return redirect(request, "/failures", done="retry")


@router.post("/failures/resend", dependencies=[FULL_ACCESS])
def resend(request: Request, site: Here) -> Response:
    retry_deliveries(site.database)
    return redirect(request, "/failures", done="resend")
