"""What the verdicts can rest on."""

import shutil
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response, UploadFile

from claimstream.errors import InputError
from claimstream.evidence.intake import Listener
from claimstream.evidence.library import add_file, add_rows
from claimstream.printing import printable
from claimstream.schemas.events import Reject
from claimstream.schemas.values import Text
from claimstream.store.evidence.items import count_evidence
from claimstream.store.evidence.origins import list_origins, remove_origin
from claimstream.store.reports.search import find_evidence
from claimstream.web.parameters import Cursor, Words
from claimstream.web.rendering import redirect, render
from claimstream.web.site import FULL_ACCESS, Here, Site

router = APIRouter()

_ITEMS = 20
_LONGEST_NAME = 60  # a file's name may have 255 bytes, and a character four

Typed = Annotated[Text, Form()]


@router.get("/evidence")
def evidence(request: Request, site: Here, q: Words = "", cursor: Cursor = None) -> Response:
    return _page(request, site, q, cursor)


@router.post("/evidence/upload", dependencies=[FULL_ACCESS])
def upload(request: Request, site: Here, file: UploadFile) -> Response:
    """A file of the same name replaces the last."""
    name = printable(PureWindowsPath(file.filename or "").name[-_LONGEST_NAME:], _LONGEST_NAME).lstrip(".")
    notices: list[Reject] = []
    with TemporaryDirectory() as folder:
        path = Path(folder, name or "upload")
        with path.open("wb") as copy:
            shutil.copyfileobj(file.file, copy)
        try:
            added = add_file(site.database, path, f"upload: {path.name}", Listener(notice=notices.append))
        except InputError as error:
            return _page(request, site, status=422, refusal=str(error).replace(str(path), path.name))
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
        items=list(items.values()),
        older=min(items) if len(items) == _ITEMS else None,
        q=q,
        cursor=cursor,
        largest=site.settings.max_request_bytes,
        **outcome,
    )
