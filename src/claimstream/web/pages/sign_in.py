"""Exchanging a token for a session cookie."""

import re
from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from claimstream.schemas.values import Text
from claimstream.store import sign_outs
from claimstream.web.access import COOKIE, SESSION_SECONDS
from claimstream.web.rendering import redirect, render
from claimstream.web.site import Here

router = APIRouter()

# Browsers take `//host` and `/\host` for other sites, and drop tabs and line breaks before they look.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


@router.get("/sign-in")
def sign_in_form(request: Request) -> Response:
    return redirect(request, "/") if request.state.caller else render(request, "sign_in.html", next="/")


@router.post("/sign-in")
def sign_in(
    request: Request, site: Here, token: Annotated[Text, Form()] = "", next: Annotated[Text, Form()] = "/"
) -> Response:
    if (session := site.keys.open_session(token.strip().encode())) is None:
        return render(request, "sign_in.html", 401, next=next, is_refused=True)
    response = redirect(request, next if _OWN_PATH.fullmatch(next) else "/")
    # Behind a proxy that ends TLS, only the browser's own word shows that it used https.
    is_secure = request.headers.get("origin", str(request.url)).startswith("https://")
    # Lax, so that a link in an alert opens signed in.
    response.set_cookie(COOKIE, session, SESSION_SECONDS, secure=is_secure, httponly=True, samesite="lax")
    return response


@router.post("/sign-out")
def sign_out(request: Request, site: Here) -> Response:
    if site.keys.session(cookie := request.cookies.get(COOKIE, "")):
        sign_outs.sign_out(site.database, cookie, timedelta(seconds=SESSION_SECONDS))
    response = redirect(request, "/sign-in")
    response.delete_cookie(COOKIE)
    return response
