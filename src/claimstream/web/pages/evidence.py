"""What the verdicts can rest on."""

from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response, UploadFile

from claimstream.errors import InputError
from claimstream.evidence.intake import Listener
from claimstream.evidence.library import add_rows
from claimstream.formats.urls import web_link
from claimstream.schemas.events import Reject
from claimstream.schemas.values import Text
from claimstream.store.evidence.items import count_evidence
from claimstream.store.evidence.origins import list_origins, remove_item, remove_origin
from claimstream.store.reports.search import find_evidence
from claimstream.web.parameters import LARGEST_NUMBER, Cursor, Words
from claimstream.web.rendering import redirect, render
from claimstream.web.site import FULL_ACCESS, Here, Site
from claimstream.web.uploads import add_upload

router = APIRouter()

_ITEMS = 20

Typed = Annotated[Text, Form()]


@router.get("/evidence")
def evidence(request: Request, site: Here, q: Words = "", cursor: Cursor = None) -> Response:
    return _page(request, site, q, cursor)


@router.post("/evidence/upload", dependencies=[FULL_ACCESS])
def upload(
    request: Request,
    site: Here,
    file: UploadFile,
    url: Typed = "",
    publisher: Typed = "",
    published_at: Annotated[date | None, Form()] = None,
) -> Response:
    if url.strip() and not web_link(url.strip()):
        return _page(
            request, site, status=422, refusal="Give an address that starts with http:// or https://."
        )
    about = {"url": url.strip(), "publisher": publisher.strip(), "published_at": published_at}
    notices: list[Reject] = []
    try:
        added = add_upload(site.database, file, about, Listener(notice=notices.append))
    except InputError as error:
        return _page(request, site, status=422, refusal=str(error))
    return _page(request, site, added=added, notices=notices)


@router.post("/evidence/add", dependencies=[FULL_ACCESS])
def add(
    request: Request,
    site: Here,
    text: Typed,
    url: Typed = "",
    publisher: Typed = "",
    published_at: Typed = "",
) -> Response:
    row = {"text": text, "url": url, "publisher": publisher, "published_at": published_at}
    notices: list[Reject] = []
    added = add_rows(site.database, [row], "dashboard", Listener(notice=notices.append))
    return _page(request, site, added=added, notices=notices)


@router.post("/evidence/remove", dependencies=[FULL_ACCESS])
def remove(request: Request, site: Here, origin: Typed) -> Response:
    remove_origin(site.database, origin)
    return redirect(request, "/evidence", done="remove")


@router.post("/evidence/remove-one", dependencies=[FULL_ACCESS])
def remove_one(
    request: Request, site: Here, key: Annotated[int, Form(ge=0, le=LARGEST_NUMBER)], q: Words = ""
) -> Response:
    remove_item(site.database, key)
    return redirect(request, "/evidence", q=q, done="remove")


def _page(
    request: Request, site: Site, q: str = "", cursor: int | None = None, status: int = 200, **outcome: Any
) -> Response:
    items = find_evidence(site.database, q, after=cursor, limit=_ITEMS)
    return render(
        request,
        "evidence.html",
        status,
        counts=count_evidence(site.database),
        origins=list_origins(site.database),
        items=items,
        older=min(items) if len(items) == _ITEMS else None,
        q=q,
        cursor=cursor,
        largest=site.settings.max_request_bytes,
        **outcome,
    )
