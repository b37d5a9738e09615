"""What a request must pass before any of its body is read, and the headers of every answer."""

from ipaddress import ip_address

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from claimstream.errors import UnavailableError
from claimstream.printing import printable
from claimstream.store.sign_outs import is_signed_out
from claimstream.web.access import ADMIN, COOKIE, Caller
from claimstream.web.problems import answer_error
from claimstream.web.site import Site

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_SAFE_METHODS = {"GET", "HEAD", "OPTIONS"}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._public = site.settings.public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        # A proxy may or may not have removed its folder from the path.
        if f"{scope['path']}/".startswith(f"{self._site.prefix}/"):
            scope["path"] = scope["path"].removeprefix(self._site.prefix) or "/"
        request = Request(scope)
        request.state.caller = None
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            self._check_size(received)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            await self._admit(request)
        except (HTTPException, UnavailableError) as refusal:
            return await answer_error(request, refusal)(scope, receive, send_with_headers)
        return await self._app(scope, receive_within_limit, send_with_headers)

    async def _admit(self, request: Request) -> None:
        path = request.scope["path"]
        if path == "/healthz" or path.startswith("/static/"):
            return
        self._check_host(request.headers.get("host", ""))
        if request.method not in _SAFE_METHODS and self._is_cross_site(request):
            raise HTTPException(403, "A page of another site sent this request, so it was refused.")
        request.state.caller = await self._identify(request)
        if request.state.caller is None and path != "/sign-in":
            raise HTTPException(
                401,
                "Send a valid token in the header `Authorization: Bearer TOKEN`.",
                {"WWW-Authenticate": "Bearer"},
            )
        self._check_size(int(request.headers.get("content-length", 0)))

    def _check_host(self, header: str) -> None:
        """Guard against DNS rebinding: a site that points its name at this machine could read these pages."""
        name = (header[1:].partition("]")[0] if header.startswith("[") else header.partition(":")[0]).lower()
        if is_loopback(name) or (self._public and name == str(self._public.host).strip("[]")):
            return
        # With tokens, a rebound name has no cookie and gets nothing. So any name is then allowed or, once
        # the public URL is set, any internal one that a proxy might use.
        is_internal = "." not in name or name.replace(".", "").isdecimal()
        if not self._site.keys.are_required or (self._public and not is_internal):
            raise HTTPException(
                400,
                f"This server does not answer to the host {printable(name, 100)}. "
                "If that is its address behind a proxy, put it in CLAIMSTREAM_PUBLIC_URL.",
            )

    def _is_cross_site(self, request: Request) -> bool:
        """Browsers say where a request comes from, and pages cannot forge that. Other clients say nothing."""
        headers = request.headers
        if relation := headers.get("sec-fetch-site"):
            return relation not in {"same-origin", "none"}
        if (origin := headers.get("origin")) is None:
            return False
        public = str(self._public).split("/")[2] if self._public else None
        return origin.partition("://")[2] not in {
            headers.get("host"),
            headers.get("x-forwarded-host"),
            public,
        }

    async def _identify(self, request: Request) -> Caller | None:
        keys = self._site.keys
        if not keys.are_required:
            return ADMIN
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return keys.bearer(token.encode("latin-1").strip())
        caller = keys.session(cookie := request.cookies.get(COOKIE, ""))
        if caller is None:
            return None
        has_ended = await run_in_threadpool(is_signed_out, self._site.database, cookie)
        return None if has_ended else caller

    def _check_size(self, size: int) -> None:
        if size > (limit := self._site.settings.max_request_bytes):
            raise HTTPException(
                413, f"The request is larger than {limit:,} bytes (CLAIMSTREAM_MAX_REQUEST_BYTES). Send less."
            )
