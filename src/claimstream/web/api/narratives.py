"""Narratives, ranked and one by one, and reviewers' changes to them."""

from typing import Annotated, Literal

from fastapi import Query, Response

from claimstream.errors import UsageError
from claimstream.exports.results import export_narratives
from claimstream.exports.writers import for_excel
from claimstream.schemas.exports import Format
from claimstream.schemas.narratives import Narrative
from claimstream.schemas.reviews import Review
from claimstream.schemas.values import Text
from claimstream.web.api.routing import Page, download, new_router
from claimstream.web.claim_search import Search
from claimstream.web.narrative_edits import (
    Application,
    Move,
    NamedNarrative,
    NarrativeMerge,
    Rename,
    find_narrative,
)
from claimstream.web.parameters import Limit
from claimstream.web.problems import invalid
from claimstream.web.site import Here, Reviewer

router = new_router("Narratives")


@router.get("/narratives")
def list_narratives(
    site: Here,
    search: Search,
    cursor: Annotated[Text | None, Query(max_length=500, description="`next` from the page before.")] = None,
    limit: Limit = 50,
) -> Page[Narrative]:
    """Narratives, ranked. `q`, `verdict` and `reviewed` choose those that have such a claim."""
    try:
        page = site.narratives.page(search.filter, after=cursor, limit=limit)
    except UsageError:
        raise invalid("Send `next` from the page before, unchanged.", "cursor") from None
    return Page(items=page.narratives, next=page.after)


@router.get(
    "/narratives/export",
    response_class=Response,
    responses={200: {"content": {Format.JSONL.media_type: {}, Format.CSV.media_type: {}}}},
)
def export_ranked_narratives(
    site: Here, search: Search, format: Literal["jsonl", "csv"] = "jsonl"
) -> Response:
    """The whole ranking as one file."""
    chunks = export_narratives(site.database, Format(format), search.filter)
    return download(
        for_excel(chunks) if format == "csv" else chunks, f"narratives.{format}", Format(format).media_type
    )


@router.get("/narratives/{narrative_id}")
def get_narrative(narrative: NamedNarrative) -> Narrative:
    """One narrative, or the one that it was merged into. `/v1/posts?narrative_id=` lists its posts."""
    return narrative


@router.post("/narratives/{narrative_id}/rename")
def rename_narrative(site: Here, caller: Reviewer, narrative: NamedNarrative, edit: Rename) -> Narrative:
    """Gives it a title of your own."""
    return find_narrative(site, edit.make(site, caller, narrative.narrative_id))


@router.post("/narratives/{narrative_id}/merge")
def merge_narrative(
    site: Here, caller: Reviewer, narrative: NamedNarrative, edit: NarrativeMerge
) -> Narrative:
    """Moves its claims, present and future, to another narrative, and returns that."""
    return find_narrative(site, edit.make(site, caller, narrative.narrative_id))


@router.post("/narratives/{narrative_id}/move")
def move_claims(site: Here, caller: Reviewer, narrative: NamedNarrative, edit: Move) -> Narrative:
    """Moves some of its claims to another narrative or a new one, and returns that."""
    return find_narrative(site, edit.make(site, caller, narrative.narrative_id))


@router.post("/narratives/{narrative_id}/apply", status_code=201)
def apply_ruling(site: Here, caller: Reviewer, narrative: NamedNarrative, edit: Application) -> list[Review]:
    """Applies one claim's review to others of the narrative, all or none. A denial gets the opposite."""
    return edit.make(site, caller, narrative.narrative_id)
