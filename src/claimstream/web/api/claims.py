"""Claims, ranked and one by one."""

from typing import Annotated, Literal

from fastapi import Query, Response

from claimstream.errors import UsageError
from claimstream.schemas.claims import PastVerdict, RankedClaim
from claimstream.schemas.exports import Format
from claimstream.schemas.jobs import JobKind
from claimstream.schemas.values import Text
from claimstream.store.claims.history import read_history
from claimstream.store.jobs.queueing import ask_for
from claimstream.web.api.routing import Page, download, new_router
from claimstream.web.claim_exports import export_claims
from claimstream.web.claim_search import NamedClaim, Search
from claimstream.web.parameters import Limit
from claimstream.web.problems import invalid
from claimstream.web.reviewing import ask_for_second_opinion
from claimstream.web.site import Here, Reviewer

router = new_router("Claims")


@router.get("/claims")
def list_claims(
    site: Here,
    search: Search,
    cursor: Annotated[Text | None, Query(max_length=500, description="`next` from the page before.")] = None,
    limit: Limit = 50,
) -> Page[RankedClaim]:
    """Claims, ranked. Spread is the number of accounts that posted or reposted one."""
    try:
        page = site.ranking.page(search.filter, after=cursor, limit=limit)
    except UsageError:
        raise invalid("Send `next` from the page before, unchanged.", "cursor") from None
    return Page(items=page.claims, next=page.after)


@router.get(
    "/claims/export",
    response_class=Response,
    responses={200: {"content": {Format.JSONL.media_type: {}, Format.CSV.media_type: {}}}},
)
def export_ranked_claims(site: Here, search: Search, format: Literal["jsonl", "csv"] = "jsonl") -> Response:
    """The whole ranking as one file."""
    chunks = export_claims(site.ranking, search.filter, format)
    return download(chunks, f"claims.{format}", Format(format).media_type)


@router.get("/claims/{claim_id}")
def get_claim(claim: NamedClaim) -> RankedClaim:
    """One claim, or the claim that it was merged into. `/v1/posts?claim_id=` lists its posts."""
    return claim


@router.get("/claims/{claim_id}/history")
def get_history(site: Here, claim: NamedClaim) -> list[PastVerdict]:
    """Every verdict that the claim has had, newest first."""
    return read_history(site.database, claim.claim_id)


@router.post("/claims/{claim_id}/recheck", status_code=202)
def recheck_claim(site: Here, caller: Reviewer, claim: NamedClaim) -> RankedClaim:
    """Queues the claim ahead of other rechecks, and returns it as it is now. A review is never replaced."""
    ask_for(site.database, JobKind.RECHECK, claim.claim_id)
    return claim


@router.post("/claims/{claim_id}/second-opinion", status_code=202)
def seek_second_opinion(site: Here, caller: Reviewer, claim: NamedClaim) -> RankedClaim:
    """Queues the claim for the LLM, within the daily budget, and returns it as it is now.

    The answer is 409 if second opinions are off, or the verdict is a reviewer's or a fact-check's.
    """
    ask_for_second_opinion(site, claim)
    return claim
