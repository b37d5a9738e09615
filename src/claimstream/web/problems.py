"""The one place where an error becomes an answer: JSON for the API, and a page for people."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field
from starlette.exceptions import HTTPException

from claimstream.errors import ClaimstreamError, UnavailableError, UsageError
from claimstream.monitoring.logs import get_logger
from claimstream.schemas.values import Text, Value
from claimstream.store.claims.acts import ChangedError
from claimstream.web.rendering import render

_MOST_FAULTS = 20
_FOR_PROGRAMS = ("/v1/", "/healthz", "/metrics", "/openapi.json")

log = get_logger(__name__)


class FieldFault(Value):
    field: Text = Field(description="Such as `limit`, or `[3].text` for the fourth item of the body.")
    message: Text


class Problem(Value):
    error: Text = Field(description="What went wrong, and what to do next.")
    faults: tuple[FieldFault, ...] = Field((), description=f"The first {_MOST_FAULTS} fields at fault.")


def invalid(message: str, *place: str | int) -> RequestValidationError:
    """For a fault that only the settings or the database can show. `place` is the path to the field."""
    return RequestValidationError([{"loc": ("body", *place), "msg": message}])


def handle_errors(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, ClaimstreamError, Exception):
        app.add_exception_handler(kind, answer_error)


def answer_error(request: Request, error: Exception) -> Response:
    status, problem = _describe(error)
    path = request.scope["path"]
    if path.startswith(_FOR_PROGRAMS):
        response = Response(problem.model_dump_json(), status, media_type="application/json")
    elif status == HTTPStatus.UNAUTHORIZED:
        wanted = f"{path}?{request.url.query}".removesuffix("?") if request.method == "GET" else "/"
        response = render(request, "sign_in.html", status, next=wanted)
    else:
        response = render(request, "problem.html", status, problem=problem, title=HTTPStatus(status).phrase)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _describe(error: Exception) -> tuple[int, Problem]:
    match error:
        case RequestValidationError():
            faults = tuple(map(_fault, error.errors()[:_MOST_FAULTS]))
            return 422, Problem(error=f"{faults[0].field}: {faults[0].message}", faults=faults)
        case HTTPException(status_code=404, detail="Not Found"):
            return 404, Problem(error="There is nothing at this address.")
        case HTTPException():
            return error.status_code, Problem(error=error.detail)
        case ChangedError():
            return 409, Problem(error=str(error))
        case UsageError():
            return 422, Problem(error=str(error))
        case UnavailableError():
            # Its message names the database's host and user, and /healthz is open to all.
            log.warning("A request could not be served", error=error)
            return 503, Problem(error="The database is not answering. Try again; the server's log says more.")
    return 500, Problem(error="Something went wrong on the server. Its log says where.")


def _fault(fault: Mapping[str, Any]) -> FieldFault:
    part, *steps = fault["loc"]
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:100]}" for step in steps)
    return FieldFault(
        field=field.removeprefix(".") or part, message=fault["msg"].removeprefix("Value error, ")
    )
