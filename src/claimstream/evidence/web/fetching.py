"""Downloading politely and within bounds: robots.txt, pauses, conditional requests, time and size limits."""

import io
import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from typing import IO, Any, Literal, Self
from urllib.request import getproxies

import httpx
from protego import Protego

from claimstream.errors import InputError, UnavailableError
from claimstream.evidence.web.addresses import is_public, is_public_host
from claimstream.evidence.web.watchdog import Watchdog
from claimstream.schemas.evidence import Validators
from claimstream.settings import Settings

SizeLimit = Literal["max_document_bytes", "max_download_bytes"]

AGENT = "claimstream"
_MOST_REDIRECTS = 10
_ROBOTS_BYTES = 2**19  # what RFC 9309 asks a crawler to read at least
_LONGEST_PAUSE_SECONDS = 60
_PAGE_TYPES = {"text/html", "application/xhtml+xml"}
_PAGE_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)", re.IGNORECASE)


class SiteUnavailableError(UnavailableError):
    """One site's failure, unlike the database's, is no reason to stop reading the others."""


class PrivateAddressError(InputError):
    """Nothing was sent."""


@dataclass(frozen=True, slots=True)
class Download:
    url: str  # after redirects
    media_type: str
    encoding: str | None
    validators: Validators


class Fetcher:
    """Raises `SiteUnavailableError` where trying again later may work, and `InputError` where it will not.

    `named` is a URL that the user gave. Its host may be private, as may those of `trusted_hosts`.
    """

    def __init__(self, settings: Settings, named: str | None = None) -> None:
        self._settings = settings
        self._trusted = {host.casefold() for host in settings.trusted_hosts}
        if named:
            self._trusted.add(parse_url(named).host)
        self._client = httpx.Client(
            headers={"User-Agent": f"{AGENT}/{version('claimstream')}", "Accept-Encoding": "gzip"},
            timeout=settings.fetch_timeout_seconds,
            limits=httpx.Limits(max_keepalive_connections=0),  # a watchdog needs to see its connection made
        )
        self._robots: dict[httpx.URL, Protego] = {}
        self._rested_at: dict[str, float] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def get(
        self,
        url: str,
        into: IO[bytes],
        limit: SizeLimit,
        known: Validators | None = None,
        progress: Callable[[int, int | None], None] | None = None,
    ) -> Download | None:
        """Write the body to `into`. None if it has not changed since `known`.

        A web page has the limit of a document, whatever `limit` says.
        """
        conditions = {"If-None-Match": known.etag, "If-Modified-Since": known.modified} if known else {}
        headers = {name: value for name, value in conditions.items() if value and value.isascii()}
        with self._open(parse_url(url), headers, self._wait_for_turn) as (response, watchdog):
            if headers and response.status_code == httpx.codes.NOT_MODIFIED:
                return None
            if not response.is_success:
                raise _refusal(url, response)
            declared = response.headers.get("Content-Length", "")
            total = int(declared) if declared.isdecimal() and len(declared) < 20 else None
            media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
            size, is_page = 0, media_type in _PAGE_TYPES
            for chunk in _body(response):
                is_page = is_page or (not size and bool(_PAGE_START.match(chunk)))
                size += into.write(chunk)
                self._check_size(url, max(size, total or 0), "max_document_bytes" if is_page else limit)
                if not is_page:  # a data file may take its time, so long as it keeps coming
                    watchdog.credit(len(chunk))
                if progress:
                    progress(response.num_bytes_downloaded, total)
            return Download(
                url=str(response.url),
                media_type=media_type,
                encoding=response.encoding if response.charset_encoding else None,
                validators=Validators(response.headers.get("ETag"), response.headers.get("Last-Modified")),
            )

    def _check_size(self, url: str, size: int, limit: SizeLimit) -> None:
        if size > (most_bytes := getattr(self._settings, limit)):
            raise InputError(f"{url} is larger than {most_bytes:,} bytes (CLAIMSTREAM_{limit.upper()}).")

    @contextmanager
    def _open(
        self, url: httpx.URL, headers: dict[str, str], before_each: Callable[[httpx.URL], None] | None = None
    ) -> Iterator[tuple[httpx.Response, Watchdog]]:
        """Redirects are followed here and not by httpx, so that every step is checked."""
        for _ in range(_MOST_REDIRECTS):
            self._refuse_private_host(url)
            if before_each:
                before_each(url)
            with self._request(url, headers) as (response, watchdog):
                if response.next_request is None:
                    yield response, watchdog
                    return
            url = parse_url(str(response.next_request.url))
        raise InputError(f"{url} redirects more than {_MOST_REDIRECTS} times.")

    @contextmanager
    def _request(self, url: httpx.URL, headers: dict[str, str]) -> Iterator[tuple[httpx.Response, Watchdog]]:
        # Behind a proxy, the peer is the proxy.
        checks_peer = url.host not in self._trusted and not getproxies().keys() & {url.scheme, "all"}

        def on_connection(event: str, details: dict[str, Any]) -> None:
            if event.endswith(".connect_tcp.complete"):
                stream = details["return_value"]
                # A name may resolve to a public address when asked, and to a private one a moment later.
                if checks_peer and not is_public(stream.get_extra_info("server_addr")[0]):
                    stream.close()
                    raise _private(url)
                watchdog.start(stream.get_extra_info("socket"))

        with Watchdog(self._settings.fetch_timeout_seconds) as watchdog:
            try:
                request = self._client.build_request(
                    "GET", url, headers=headers, extensions={"trace": on_connection}
                )
                with closing(self._client.send(request, stream=True)) as response:
                    yield response, watchdog
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                if not watchdog.has_cut:
                    reason = str(error) or type(error).__name__
                    raise SiteUnavailableError(f"Cannot fetch {url}: {reason}.") from error
        if watchdog.has_cut:  # with no error above, if the site named no length
            raise SiteUnavailableError(
                f"{url} answers too slowly, and timed out (CLAIMSTREAM_FETCH_TIMEOUT_SECONDS)."
            )

    def _refuse_private_host(self, url: httpx.URL) -> None:
        try:
            if url.host not in self._trusted and not is_public_host(url.raw_host.decode()):
                raise _private(url)
        except (OSError, UnicodeError) as error:
            raise SiteUnavailableError(f"Cannot fetch {url}: its host's address was not found.") from error

    def _wait_for_turn(self, url: httpx.URL) -> None:
        rules = self._rules(url.join("/robots.txt"))
        if not rules.can_fetch(str(url), AGENT):
            raise InputError(f"The site's robots.txt forbids fetching {url}.")
        time.sleep(max(0, self._rested_at.get(url.host, 0) - time.monotonic()))
        pause = max(self._settings.fetch_pause_seconds, rules.crawl_delay(AGENT) or 0)
        self._rested_at[url.host] = time.monotonic() + min(pause, _LONGEST_PAUSE_SECONDS)

    def _rules(self, robots_url: httpx.URL) -> Protego:
        if robots_url not in self._robots:
            text = io.BytesIO()
            with self._open(robots_url, {}) as (response, _):
                # By RFC 9309 a missing file allows everything, and a failing server nothing.
                if isinstance(error := _refusal(str(robots_url), response), SiteUnavailableError):
                    raise error
                for chunk in _body(response) if response.is_success else ():
                    if text.write(chunk) and text.tell() > _ROBOTS_BYTES:
                        break
            self._robots[robots_url] = Protego.parse(text.getvalue().decode("utf-8-sig", errors="replace"))
        return self._robots[robots_url]


def _body(response: httpx.Response) -> Iterator[bytes]:
    # One read of gzip unpacks to a bounded size. Other codings, and gzip twice over, do not.
    if response.headers.get("Content-Encoding", "").lower() not in {"", "identity", "gzip", "deflate"}:
        raise InputError(f"{response.url} is compressed in a way that was not asked for.")
    return response.iter_bytes()


def parse_url(url: str) -> httpx.URL:
    try:
        parsed = httpx.URL(url)
        is_web_address = parsed.scheme in {"http", "https"} and parsed.host and (parsed.port or 0) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        is_web_address = False
    if not is_web_address:
        raise InputError(f"{url!r} is not an http:// or https:// address.")
    if parsed.userinfo:
        raise InputError(
            f"The address at {parsed.host} holds a password, which citations would show. "
            "Download the file and add that."
        )
    return parsed.copy_with(fragment=None)


def _private(url: httpx.URL) -> PrivateAddressError:
    return PrivateAddressError(
        f"{url} is on a private address. To allow it, add {url.host} to CLAIMSTREAM_TRUSTED_HOSTS."
    )


def _refusal(url: str, response: httpx.Response) -> InputError | SiteUnavailableError:
    passing = response.is_server_error or response.status_code in {408, 429}
    message = f"{url} answered {response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}."
    return SiteUnavailableError(message) if passing else InputError(message)
