"""Downloading politely and within bounds: robots.txt, pauses, conditional requests, time and size limits."""

import io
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
from claimstream.schemas.evidence import Validators
from claimstream.settings import Settings

SizeLimit = Literal["max_document_bytes", "max_download_bytes"]

AGENT = "claimstream"
_MOST_REDIRECTS = 10
_ROBOTS_BYTES = 2**19  # what RFC 9309 asks a crawler to read at least
_LONGEST_PAUSE_SECONDS = 60
# Each byte earns a little more time, so that a large file can finish and a trickle cannot go on for ever.
_SLOWEST_BYTES_A_SECOND = 20_000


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
        """Write the body to `into`. None if it has not changed since `known`."""
        most_bytes = getattr(self._settings, limit)
        conditions = {"If-None-Match": known.etag, "If-Modified-Since": known.modified} if known else {}
        headers = {name: value for name, value in conditions.items() if value and value.isascii()}
        with self._open(parse_url(url), headers, self._wait_for_turn) as response:
            if headers and response.status_code == httpx.codes.NOT_MODIFIED:
                return None
            if not response.is_success:
                raise _refusal(url, response)
            declared = response.headers.get("Content-Length", "")
            total = int(declared) if declared.isdecimal() and len(declared) < 20 else None
            size = 0
            for chunk in self._body(response):
                size += into.write(chunk)
                if max(size, total or 0) > most_bytes:
                    raise InputError(
                        f"{url} is larger than {most_bytes:,} bytes (CLAIMSTREAM_{limit.upper()})."
                    )
                if progress:
                    progress(response.num_bytes_downloaded, total)
            return Download(
                url=str(response.url),
                media_type=response.headers.get("Content-Type", "").partition(";")[0].strip().lower(),
                encoding=response.encoding if response.charset_encoding else None,
                validators=Validators(response.headers.get("ETag"), response.headers.get("Last-Modified")),
            )

    @contextmanager
    def _open(
        self, url: httpx.URL, headers: dict[str, str], before_each: Callable[[httpx.URL], None] | None = None
    ) -> Iterator[httpx.Response]:
        """Redirects are followed here and not by httpx, so that every step is checked."""
        try:
            for _ in range(_MOST_REDIRECTS):
                guard = self._guard(url)
                if before_each:
                    before_each(url)
                request = self._client.build_request("GET", url, headers=headers, extensions=guard)
                with closing(self._client.send(request, stream=True)) as response:
                    if response.next_request is None:
                        yield response
                        return
                    url = parse_url(str(response.next_request.url))
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise SiteUnavailableError(
                f"Cannot fetch {url}: {str(error) or type(error).__name__}."
            ) from error
        raise InputError(f"{url} redirects more than {_MOST_REDIRECTS} times.")

    def _guard(self, url: httpx.URL) -> dict[str, Any]:
        """Refuse a private host, and return the request extensions that check the address once more."""
        if url.host in self._trusted:
            return {}
        refusal = PrivateAddressError(
            f"{url} is on a private address. To allow it, add {url.host} to CLAIMSTREAM_TRUSTED_HOSTS."
        )
        try:
            if not is_public_host(url.raw_host.decode()):
                raise refusal
        except (OSError, UnicodeError) as error:
            raise SiteUnavailableError(f"Cannot fetch {url}: its host's address was not found.") from error

        def check_peer(event: str, details: dict[str, Any]) -> None:
            # A name may resolve to a public address when asked, and to a private one a moment later.
            if event == "connection.connect_tcp.complete":
                stream = details["return_value"]
                if not is_public(stream.get_extra_info("server_addr")[0]):
                    stream.close()
                    raise refusal

        # Behind a proxy, the peer is the proxy.
        return {} if getproxies().keys() & {url.scheme, "all"} else {"trace": check_peer}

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
            with self._open(robots_url, {}) as response:
                # By RFC 9309 a missing file allows everything, and a failing server nothing.
                if isinstance(error := _refusal(str(robots_url), response), SiteUnavailableError):
                    raise error
                for chunk in self._body(response) if response.is_success else ():
                    if text.write(chunk) and text.tell() > _ROBOTS_BYTES:
                        break
            self._robots[robots_url] = Protego.parse(text.getvalue().decode("utf-8-sig", errors="replace"))
        return self._robots[robots_url]

    def _body(self, response: httpx.Response) -> Iterator[bytes]:
        # One read of gzip unpacks to a bounded size. Other codings, and gzip twice over, do not.
        if response.headers.get("Content-Encoding", "").lower() not in {"", "identity", "gzip", "deflate"}:
            raise InputError(f"{response.url} is compressed in a way that was not asked for.")
        deadline = time.monotonic() + self._settings.fetch_timeout_seconds
        for chunk in response.iter_bytes():
            if time.monotonic() > deadline + response.num_bytes_downloaded / _SLOWEST_BYTES_A_SECOND:
                raise SiteUnavailableError(f"{response.url} answers too slowly.")
            yield chunk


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


def _refusal(url: str, response: httpx.Response) -> InputError | SiteUnavailableError:
    passing = response.is_server_error or response.status_code in {408, 429}
    message = f"{url} answered {response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}."
    return SiteUnavailableError(message) if passing else InputError(message)
