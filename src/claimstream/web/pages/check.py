"""A box for one pasted post."""

from typing import Annotated
from uuid import uuid4

from fastapi import APIRouter, Form, HTTPException, Request, Response

from claimstream.schemas.events import Arrival, Lane
from claimstream.schemas.posts import Post
from claimstream.schemas.values import Text
from claimstream.store.evidence.items import count_evidence
from claimstream.store.heartbeats import read_heartbeats
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.results import Results
from claimstream.web.checking import refuse_unusable
from claimstream.web.rendering import redirect, render
from claimstream.web.site import Admin, Here

router = APIRouter()


@router.get("/check")
def check_box(request: Request, site: Here, post: Text = "") -> Response:
    result = Results(site.database).by_key([post]).get(post)
    if post and result is None:
        raise HTTPException(404, "That post is no longer in the ledger. Paste it again.")
    evidence = count_evidence(site.database)
    return render(
        request,
        "check.html",
        result=result,
        has_evidence=bool(evidence.passages or evidence.fact_checks),
        has_worker=any(worker.alive for worker in read_heartbeats(site.database, "worker")),
        is_embedded=site.settings.redis_url is None,
    )


@router.post("/check")
def check(request: Request, site: Here, caller: Admin, text: Annotated[Text, Form()] = "") -> Response:
    # Spread counts accounts, so with the caller as author, trying a post many times adds only one.
    post = Post(id=uuid4().hex, text=text.replace("\r\n", "\n"), source="dashboard", author=caller.name)
    refuse_unusable(post, site.settings)
    Ledger(site.database).accept([Arrival(post)], Lane.LIVE)
    return redirect(request, "/check", post=post.key)
