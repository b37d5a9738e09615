"""A box for one pasted post."""

import re
from typing import Annotated, Any
from uuid import uuid4

from fastapi import APIRouter, Form, HTTPException, Request, Response

from claimstream.formats.urls import is_url
from claimstream.schemas.events import Arrival, Lane
from claimstream.schemas.ledger import LOOKUP_SOURCE
from claimstream.schemas.posts import Post
from claimstream.schemas.values import Text
from claimstream.store.evidence.items import count_evidence
from claimstream.store.heartbeats import read_heartbeats
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.results import Results
from claimstream.web.checking import refuse_unusable
from claimstream.web.rendering import redirect, render
from claimstream.web.site import Admin, Here, Site

router = APIRouter()

_BARE_LINK = re.compile(r"[\w-]+(?:\.[\w-]+)+/\S*")  # such as x.com/ida/status/1
_ONLY_A_LINK = (
    "That is only a link, and claimstream does not open links. Open it, copy the post's text, and paste that."
)


@router.get("/check")
def check_box(request: Request, site: Here, post: Text = "") -> Response:
    result = Results(site.database).by_key([post]).get(post)
    if post and result is None:
        raise HTTPException(404, "That post is no longer in the ledger. Paste it again.")
    return _page(request, site, result=result)


@router.post("/check")
def check(request: Request, site: Here, caller: Admin, text: Annotated[Text, Form()] = "") -> Response:
    post = Post(id=uuid4().hex, text=text.replace("\r\n", "\n"), source=LOOKUP_SOURCE, author=caller.name)
    refuse_unusable(post, site.settings)
    if all(is_url(word) or _BARE_LINK.fullmatch(word) for word in text.split()):
        return _page(request, site, 422, result=None, draft=text, refusal=_ONLY_A_LINK)
    Ledger(site.database).accept([Arrival(post)], Lane.LIVE)
    return redirect(request, "/check", post=post.key)


def _page(request: Request, site: Site, status: int = 200, **outcome: Any) -> Response:
    evidence = count_evidence(site.database)
    return render(
        request,
        "check.html",
        status,
        has_evidence=bool(evidence.passages or evidence.fact_checks),
        has_worker=any(worker.alive for worker in read_heartbeats(site.database, "worker")),
        is_embedded=site.settings.redis_url is None,
        **outcome,
    )
