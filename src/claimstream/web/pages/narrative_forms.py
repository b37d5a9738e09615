"""The forms that rename a narrative, move its claims, merge it, and apply a ruling to its claims."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Request, Response
from pydantic import Field, StringConstraints

from claimstream.errors import UsageError
from claimstream.schemas.claims import ClaimFilter
from claimstream.schemas.narratives import Narrative, carried_verdict, takes_other_side
from claimstream.schemas.results import Basis
from claimstream.schemas.values import Text
from claimstream.store.claims.acts import ChangedError
from claimstream.store.narratives.lookup import narrative_of
from claimstream.store.reports.search import find_alike
from claimstream.web.claim_search import find_claim
from claimstream.web.narrative_edits import (
    MOST_CLAIMS,
    Application,
    Move,
    NamedNarrative,
    NarrativeMerge,
    Rename,
)
from claimstream.web.pages.narratives import Start, narrative_page, some_claims
from claimstream.web.parameters import Words
from claimstream.web.rendering import redirect, render
from claimstream.web.reviewing import Signed
from claimstream.web.site import Here, Reviewer, Site

router = APIRouter()

_CHOICES = 15
_CLAIMS_SEARCHED = 20_000


class ApplicationForm(Signed):
    claim_id: Text
    # Each is a claim's id and its revision.
    to: list[Annotated[str, StringConstraints(pattern=r"^\w{1,64}:[0-9]{1,9}$")]] = Field(
        [], max_length=MOST_CLAIMS
    )


@router.post("/narratives/{narrative_id}/rename")
def rename(
    request: Request, site: Here, caller: Reviewer, narrative: NamedNarrative, form: Annotated[Rename, Form()]
) -> Response:
    return redirect(request, f"/narratives/{form.make(site, caller, narrative.narrative_id)}", done="rename")


@router.get("/narratives/{narrative_id}/merge")
def choose_to_merge(
    request: Request, site: Here, _: Reviewer, narrative: NamedNarrative, q: Words = ""
) -> Response:
    others = _others(site, narrative, q, narrative.title)
    return render(request, "narrative_target.html", narrative=narrative, moving=(), others=others, q=q)


@router.post("/narratives/{narrative_id}/merge")
def merge(
    request: Request,
    site: Here,
    caller: Reviewer,
    narrative: NamedNarrative,
    form: Annotated[NarrativeMerge, Form()],
) -> Response:
    return redirect(request, f"/narratives/{form.make(site, caller, narrative.narrative_id)}", done="join")


@router.get("/narratives/{narrative_id}/move")
def choose_to_move(
    request: Request,
    site: Here,
    _: Reviewer,
    narrative: NamedNarrative,
    claim_ids: Annotated[tuple[Text, ...], Query(max_length=MOST_CLAIMS)] = (),
    q: Words = "",
) -> Response:
    moving = site.ranking.page(ClaimFilter(ids=claim_ids), limit=MOST_CLAIMS).claims if claim_ids else ()
    if not moving:
        refusal = "Tick the claims to move first."
        return narrative_page(request, site, narrative.narrative_id, status=422, refusal=refusal)
    others = _others(site, narrative, q, moving[0].text)
    return render(request, "narrative_target.html", narrative=narrative, moving=moving, others=others, q=q)


@router.post("/narratives/{narrative_id}/move")
def move(
    request: Request, site: Here, caller: Reviewer, narrative: NamedNarrative, form: Annotated[Move, Form()]
) -> Response:
    return redirect(request, f"/narratives/{form.make(site, caller, narrative.narrative_id)}", done="move")


@router.get("/narratives/{narrative_id}/apply")
def choose_to_apply(
    request: Request, site: Here, _: Reviewer, narrative: NamedNarrative, claim_id: Text, start: Start = 0
) -> Response:
    return _application_page(request, site, narrative, claim_id, start)


@router.post("/narratives/{narrative_id}/apply")
def apply(
    request: Request,
    site: Here,
    caller: Reviewer,
    narrative: NamedNarrative,
    form: Annotated[ApplicationForm, Form()],
    start: Start = 0,
) -> Response:
    """A refused form comes back with its note, and with the claims as they are now."""
    ticked = {id: int(revision) for id, revision in (one.split(":") for one in form.to)}
    try:
        Application(**form.model_dump(exclude={"to"}), to=ticked).make(site, caller, narrative.narrative_id)
    except ChangedError:
        status, refusal = 409, "A claim changed while you had this open, so nothing was recorded. Look again."
    except UsageError as error:
        status, refusal = 422, str(error)
    else:
        return redirect(request, f"/narratives/{narrative.narrative_id}", done="apply")
    return _application_page(
        request, site, narrative, form.claim_id, start, status, draft=form, refusal=refusal
    )


def _application_page(
    request: Request,
    site: Site,
    narrative: Narrative,
    claim_id: str,
    start: int,
    status: int = 200,
    **outcome: Any,
) -> Response:
    ruled = find_claim(site, claim_id)
    if ruled.basis is not Basis.REVIEW or ruled.claim_id not in narrative.claim_ids:
        raise UsageError(
            "That claim is not a reviewed claim of this narrative, so it has no ruling to apply."
        )
    return render(
        request,
        "narrative_apply.html",
        status,
        narrative=narrative,
        claim=ruled,
        carried_verdict=carried_verdict,
        takes_other_side=takes_other_side,
        **some_claims(site, narrative, start),
        **outcome,
    )


def _others(site: Site, narrative: Narrative, words: str, like: str) -> list[Narrative]:
    """The narratives that have these words or, with none, those with a claim that is `like` this text."""
    only = ClaimFilter(search=words.strip() or None)
    if not only.search:
        most = len(narrative.claim_ids[:MOST_CLAIMS]) + _CHOICES
        alike = find_alike(site.database, like, but="", limit=most, latest=_CLAIMS_SEARCHED)
        homes = (narrative_of(site.database, id) for id in alike if id not in narrative.claim_ids)
        only = ClaimFilter(ids=tuple(filter(None, homes)))  # with none alike, the most widespread
    found = site.narratives.page(only, limit=_CHOICES).narratives
    return [other for other in found if other.narrative_id != narrative.narrative_id]
