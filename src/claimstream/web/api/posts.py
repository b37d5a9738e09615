"""Sending posts, and reading their results."""

from typing import Annotated
from urllib.parse import quote
from uuid import uuid4

from fastapi import Body, Depends, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import ConfigDict, Field

from claimstream.exports.results import export_results
from claimstream.exports.writers import for_excel
from claimstream.printing import printable
from claimstream.schemas.events import Arrival, Lane
from claimstream.schemas.exports import Format, Per
from claimstream.schemas.ledger import ResultFilter
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result, Status, Verdict
from claimstream.schemas.values import Text, Time, Value
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.results import Results
from claimstream.web.api.routing import Page, download, new_router
from claimstream.web.checking import refuse_unusable, wait_for_result
from claimstream.web.parameters import Cursor, Limit
from claimstream.web.site import FULL_ACCESS, Here

router = new_router("Posts")


class NewPost(Post):
    """One message. Other fields are ignored, and a time with no zone is taken as UTC."""

    model_config = ConfigDict(extra="ignore")

    source: Text | None = "api"


class PostToCheck(NewPost):
    """A post that needs no id."""

    id: Text = Field(default_factory=lambda: uuid4().hex, min_length=1)


class Acceptance(Value):
    accepted: int = Field(description="Posts that were new.")
    duplicates: int = Field(description="Posts that the ledger already had.")


class Retried(Value):
    retried: int


async def _result_filter(
    since: Annotated[Time | None, Query(description="Posted at or after this time.")] = None,
    until: Annotated[Time | None, Query(description="Posted before this time.")] = None,
    source: Text | None = None,
    status: Status | None = None,
    verdict: Verdict | None = None,
    claim_id: Text | None = None,
    narrative_id: Text | None = None,
) -> ResultFilter:
    return ResultFilter(
        since=since,
        until=until,
        source=source,
        status=status,
        verdict=verdict,
        claim_id=claim_id,
        narrative_id=narrative_id,
    )


Only = Annotated[ResultFilter, Depends(_result_filter)]


async def _within_limit(site: Here, request: Request) -> None:
    """Runs before the posts are validated, which for millions of them would take minutes."""
    posts = await request.json() if await request.body() else None
    if isinstance(posts, list) and len(posts) > (limit := site.settings.max_request_posts):
        raise HTTPException(413, f"Send at most {limit:,} posts a request (CLAIMSTREAM_MAX_REQUEST_POSTS).")


@router.post("/posts", status_code=202, dependencies=[FULL_ACCESS, Depends(_within_limit)])
def send_posts(
    site: Here,
    posts: Annotated[list[NewPost], Body()],
    lane: Annotated[Lane, Query(description="Live posts are checked first.")] = Lane.LIVE,
) -> Acceptance:
    """Accepts an array of posts, all or none, and answers once they are stored. Sending twice is harmless."""
    for index, post in enumerate(posts):
        refuse_unusable(post, site.settings, index)
    receipt = Ledger(site.database).accept([Arrival(post) for post in posts], lane)
    return Acceptance(accepted=receipt.new, duplicates=len(posts) - receipt.new)


@router.get("/posts")
def list_results(site: Here, only: Only, cursor: Cursor = None, limit: Limit = 100) -> Page[Result]:
    """Results, in the order in which the posts were accepted."""
    page = Results(site.database).page(only, after=cursor, limit=limit)
    return Page(items=page.results, next=None if page.after is None else str(page.after))


@router.get("/posts/{post_id:path}")
def get_result(site: Here, post_id: str, source: Text | None = None) -> Result:
    """A post's result. Of several posts with the id, the last to arrive; `source` tells them apart."""
    if found := Results(site.database).by_id(post_id, source=source, limit=1):
        return found[0]
    raise HTTPException(404, f"No post has the id {printable(post_id, 200)}.")


@router.post(
    "/check", dependencies=[FULL_ACCESS], responses={202: {"model": Result, "description": "Still pending"}}
)
async def check_post(
    site: Here,
    response: Response,
    post: PostToCheck,
    wait: Annotated[float, Query(ge=0, le=300, description="The most seconds to wait.")] = 60,
) -> Result:
    """Accepts one post and waits for its result. If time runs out, `Location` says where that will be."""
    refuse_unusable(post, site.settings)
    await run_in_threadpool(Ledger(site.database).accept, [Arrival(post)], Lane.LIVE)
    result = await wait_for_result(site, post.key, wait)
    if result.status is Status.PENDING:
        response.status_code = 202
        response.headers["Location"] = site.url(f"/v1/posts/{quote(post.id, safe='')}")
    return result


@router.post("/retry", dependencies=[FULL_ACCESS])
def retry_posts(site: Here, post_id: Text | None = None, source: Text | None = None) -> Retried:
    """Queues failed posts again: all of them, or those with this id or source."""
    return Retried(retried=Ledger(site.database).retry(post_id, source=source))


@router.get(
    "/export",
    response_class=Response,
    responses={200: {"content": {format.media_type: {} for format in Format}}},
)
def export(site: Here, only: Only, format: Format = Format.JSONL, per: Per = Per.POST) -> Response:
    """Every matching result as one file, with a row for each post, claim or narrative."""
    chunks = export_results(site.database, format, per, only)
    return download(
        for_excel(chunks) if format is Format.CSV else chunks, f"{per}s.{format}", format.media_type
    )
