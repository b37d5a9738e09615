"""HTTP and WebSocket connections, with their faults put in the terms that a source raises."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from urllib.parse import urlsplit

import httpx
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import CloseCode
from websockets.sync.client import ClientConnection, connect

from claimstream.errors import UsageError
from claimstream.formats.retry_after import retry_after
from claimstream.producer.sources.source import DisconnectedError, RefusedError
from claimstream.settings import Settings

# An oversized frame that is read whole can be stepped over. One past this multiple cuts the connection.
_FRAME_TOLERANCE = 4


class StatusError(RefusedError):
    def __init__(self, place: str, status: int, body: bytes) -> None:
        super().__init__(f"{place} answered HTTP {status}")
        self.status = status
        self.body = body


class OversizedError(DisconnectedError):
    """Reading could not go on past a record over the limit."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(_too_long(settings))


def check_size(size: int, settings: Settings) -> None:
    if size > settings.max_record_bytes:
        raise ValueError(f"the record is {_too_long(settings)}")


def check_url(url: str, *schemes: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in schemes and parts.hostname and parts.port != 0 and httpx.URL(url)
    except (ValueError, httpx.InvalidURL):
        usable = False
    if not usable:
        raise UsageError(f"--url needs a host, after {' or '.join(f'{scheme}://' for scheme in schemes)}.")
    return url


def place_of(url: str) -> str:
    """The address without its password and query, either of which may be a secret."""
    parts = urlsplit(url)
    return parts.netloc.rpartition("@")[2] + parts.path.rstrip("/")


@contextmanager
def get(url: str, settings: Settings, headers: Mapping[str, str] | None = None) -> Iterator[httpx.Response]:
    """A response whose body is still to be read. Faults while reading it are translated too."""
    try:
        with httpx.stream(
            "GET",
            url,
            headers={"User-Agent": _user_agent(), **(headers or {})},
            timeout=settings.silence_seconds,
            follow_redirects=True,
        ) as response:
            if response.is_error:
                raise _refusal(url, response.status_code, response.headers)
            yield response
    except httpx.TimeoutException:
        raise _silence(url, settings) from None
    except httpx.HTTPError as error:
        raise DisconnectedError(f"{place_of(url)}: {error}") from error


def body_of(response: httpx.Response, settings: Settings) -> bytes:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > settings.max_record_bytes:
            raise RefusedError(f"{place_of(str(response.url))} is {_too_long(settings)}")
    return bytes(body)


def event_lines(response: httpx.Response, settings: Settings, *, may_be_quiet: bool = False) -> Iterator[str]:
    """The lines of a server-sent event stream. They never end but by an error.

    In a stream that `may_be_quiet`, each of the server's heartbeats becomes an empty event.
    """
    unfinished, heard_at = bytearray(), time.monotonic()
    # Not httpx's `iter_lines`, which has no limit, and also splits at the U+2028 that JSON may hold.
    for chunk in response.iter_bytes():
        unfinished += chunk
        if b"\n" in chunk:
            *lines, unfinished = unfinished.split(b"\n")
            for line in lines:
                is_heartbeat = may_be_quiet and line.startswith(b":")
                yield from ("event:", "data:") if is_heartbeat else (line.decode(errors="replace"),)
                # In a busy stream, heartbeats with no events mean that it has stalled.
                if is_heartbeat or line.startswith(b"data"):
                    heard_at = time.monotonic()
        if time.monotonic() - heard_at > settings.silence_seconds:
            raise _silence(str(response.url), settings)
        if len(unfinished) > settings.max_record_bytes:
            raise OversizedError(settings)
    raise DisconnectedError(f"{place_of(str(response.url))} closed the connection")


@contextmanager
def frames(
    url: str, settings: Settings, headers: Mapping[str, str] | None = None, *, may_be_quiet: bool = False
) -> Iterator[Iterator[bytes | None]]:
    """A WebSocket's messages. They never end but by an error.

    A stream that `may_be_quiet` is pinged when it falls silent, and gives None each time that it answers.
    """
    try:
        with connect(
            url,
            additional_headers=headers,
            user_agent_header=_user_agent(),
            open_timeout=settings.silence_seconds,
            close_timeout=1,
            # A busy stream is judged by its messages, since a stalled server can still answer pings.
            ping_interval=None,
            max_size=settings.max_record_bytes * _FRAME_TOLERANCE,
        ) as socket:
            yield _messages(socket, settings.silence_seconds, may_be_quiet)
    except InvalidStatus as error:
        answer = error.response
        fields = httpx.Headers(list(answer.headers.raw_items()))
        raise _refusal(url, answer.status_code, fields, bytes(answer.body)) from None
    except TimeoutError:
        raise _silence(url, settings) from None
    except ConnectionClosed as error:
        if error.sent and error.sent.code == CloseCode.MESSAGE_TOO_BIG:
            raise OversizedError(settings) from None
        raise DisconnectedError(f"{place_of(url)} closed the connection") from error
    except (WebSocketException, OSError) as error:
        raise DisconnectedError(f"{place_of(url)}: {error}") from error


def _messages(socket: ClientConnection, seconds: float, may_be_quiet: bool) -> Iterator[bytes | None]:
    while True:
        try:
            message = socket.recv(seconds, decode=False)
        except TimeoutError:
            if not (may_be_quiet and socket.ping(ack_on_close=True).wait(seconds)):
                raise
            message = None
        yield message


def _refusal(url: str, status: int, headers: Mapping[str, str], body: bytes = b"") -> DisconnectedError:
    if status in (408, 429) or status >= 500:
        return DisconnectedError(f"{place_of(url)} answered HTTP {status}", retry_after(headers))
    return StatusError(place_of(url), status, body)


def _too_long(settings: Settings) -> str:
    return f"longer than {settings.max_record_bytes:,} bytes (CLAIMSTREAM_MAX_RECORD_BYTES)"


def _silence(url: str, settings: Settings) -> DisconnectedError:
    return DisconnectedError(f"{place_of(url)} has been silent for {settings.silence_seconds:g} s")


def _user_agent() -> str:
    return f"claimstream/{version('claimstream')}"
