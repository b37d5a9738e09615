"""Adding, listing and removing passages and fact-checks."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import Body, HTTPException, Query, Request
from pydantic import Field

from claimstream.evidence.intake import Listener
from claimstream.evidence.library import add_rows
from claimstream.monitoring.logs import without_secrets
from claimstream.schemas.events import Reject
from claimstream.schemas.evidence import FactCheck, Origin, Passage
from claimstream.schemas.values import Text, Value
from claimstream.store.evidence.origins import has_origin, list_origins, remove_by_id, remove_origin
from claimstream.store.reports.search import find_evidence
from claimstream.web.api.routing import Page, new_router
from claimstream.web.parameters import Cursor, Limit, Words
from claimstream.web.problems import FieldFault, invalid
from claimstream.web.site import FULL_ACCESS, Here

router = new_router("Evidence")

_MOST_NOTICES = 100


class Added(Value):
    passages: int = Field(description="New passages.")
    fact_checks: int = Field(description="New fact-checks.")
    known: int = Field(description="Items that were there already.")
    rejects: int
    faults: tuple[FieldFault, ...] = Field(
        description=f"The first {_MOST_NOTICES} rows that were not read in full."
    )


class Removed(Value):
    removed: int


@router.post("/evidence", dependencies=[FULL_ACCESS])
def add_evidence(
    site: Here,
    rows: Annotated[list[dict[str, Any]], Body(examples=[[{"text": "The bridge reopened on 2 May."}]])],
    origin: Annotated[
        Text, Query(min_length=1, max_length=200, description="What to list them under.")
    ] = "api",
) -> Added:
    """Takes passages (`text`, and optionally `id`, `url`, `publisher`, `published_at`) and ClaimReviews."""
    notices: list[Reject] = []
    tally = add_rows(site.database, rows, origin, Listener(notice=notices.append))
    faults = (
        FieldFault(field=f"[{(one.line or 1) - 1}]", message=one.reason) for one in notices[:_MOST_NOTICES]
    )
    return Added(**{name: n for name, n in asdict(tally).items() if name != "removed"}, faults=tuple(faults))


@router.get("/evidence")
def list_evidence(
    site: Here, q: Words = "", cursor: Cursor = None, limit: Limit = 100
) -> Page[Passage | FactCheck]:
    """Passages and fact-checks, newest first."""
    found = find_evidence(site.database, q, after=cursor, limit=limit)
    return Page(items=tuple(found.values()), next=str(min(found)) if len(found) == limit else None)


@router.get("/evidence/origins")
def list_evidence_origins(request: Request, site: Here) -> list[Origin]:
    """The files, URLs and names under which evidence was added."""
    origins = list_origins(site.database)
    if request.state.caller.can_change:
        return origins
    # A feed's URL can hold its key.
    return [
        origin.model_copy(
            update={
                "name": without_secrets(origin.name),
                "error": origin.error and without_secrets(origin.error),
            }
        )
        for origin in origins
    ]


@router.delete("/evidence", dependencies=[FULL_ACCESS])
def remove_evidence(site: Here, origin: Text | None = None, id: Text | None = None) -> Removed:
    """Removes an origin, or the items with an id. Verdicts keep their copies of what they cite."""
    if bool(origin) == bool(id):
        raise invalid("Give either origin or id.", "origin")
    if origin and has_origin(site.database, origin):
        return Removed(removed=remove_origin(site.database, origin))
    if id and (removed := remove_by_id(site.database, id)):
        return Removed(removed=removed)
    raise HTTPException(404, f"No evidence has that {'origin' if origin else 'id'}.")
