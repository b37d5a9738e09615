"""Bluesky, through Jetstream's WebSocket in either wire format."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import cycle
from typing import Self

import httpx

from claimstream.errors import UsageError
from claimstream.formats.platforms.jetstream import EPOCH, POSTS, REPOSTS, Frame, read_frame
from claimstream.producer.sources import connections
from claimstream.producer.sources.source import Delivery, DisconnectedError, Gap, Options, Source, Step
from claimstream.schemas.events import Reject
from claimstream.settings import Settings

PUBLIC_URLS = tuple(
    f"wss://jetstream{number}.us-{coast}.bsky.network/subscribe"
    for number in (2, 1)
    for coast in ("east", "west")
)
# Events are not quite in order of time, and servers' clocks differ.
_REWIND = timedelta(seconds=5)
# The network never rests this long, so a replay that starts later than this has skipped something.
_LULL = timedelta(minutes=1)
# A lower cursor is read as a `seq`.
_LEAST_TIME_CURSOR = 10**15


@dataclass(frozen=True, slots=True)
class _Position:
    """A time works on any server. A `seq` is exact, but only on the `server` that counted it."""

    time: datetime
    seq: int | None = None
    server: str | None = None

    @classmethod
    def of(cls, cursor: str) -> Self:
        time, seq, server = json.loads(cursor)
        return cls(datetime.fromisoformat(time), seq, server)

    @property
    def cursor(self) -> str:
        return json.dumps([self.time.isoformat(), self.seq, self.server])


class Jetstream(Source):
    def __init__(self, options: Options, settings: Settings) -> None:
        super().__init__(options, settings)
        urls = (connections.check_url(options.url, "wss", "ws"),) if options.url else PUBLIC_URLS
        self._urls = cycle(map(httpx.URL, urls))
        self._filters = httpx.URL(urls[0]).params
        self._since = options.since
        # Where to go on from, as long as no event has given a cursor.
        self._live_since: datetime | None = None
        self._skip_to_live = False

    @property
    def stream_name(self) -> str:
        # Every server carries the same network, so the cursor outlasts a change of host.
        return str(self._filters)

    def check_author(self, author: str) -> None:
        # A name with an @ is meant for Mastodon, which may share the watchlist.
        if "@" not in author and not author.startswith("did:"):
            raise UsageError(
                f"The watchlist names {author}, but Jetstream knows authors only by DID (did:plc:…). "
                f"Look it up at https://bsky.social/xrpc/com.atproto.identity.resolveHandle?handle={author}"
            )

    def read(self, cursor: str | None) -> Iterator[Step]:
        url = next(self._urls)
        start = self._start(cursor, url)
        gap_is_told = False
        while True:
            try:
                yield from self._follow(url, start, gap_is_told)
            except connections.StatusError as error:
                if start is None or b"CursorTooOld" not in error.body:
                    raise
                if not gap_is_told:
                    yield _expired(start)
                # Given a time, a server starts from the oldest event that it has.
                start, gap_is_told = _Position(start.time) if start.seq else None, True
            except connections.OversizedError as error:
                # A replay would only meet the same frame again.
                self._skip_to_live = True
                yield Gap(f"a frame was {error}, so the stream goes on from the present")
                raise

    def _start(self, cursor: str | None, url: httpx.URL) -> _Position | None:
        if self._skip_to_live:
            return None
        stored = _Position.of(cursor) if cursor else None
        # `--since` only ever reaches further back: a service restarted with it must not skip its downtime.
        if self._since and (stored is None or self._since < stored.time):
            return _Position(self._since)
        if stored is None:
            return _Position(self._live_since) if self._live_since else None
        return stored if stored.server == connections.place_of(str(url)) else _Position(stored.time)

    def _follow(self, url: httpx.URL, start: _Position | None, gap_is_told: bool) -> Iterator[Step]:
        server = connections.place_of(str(url))
        # Only v1 moves an old cursor up without a word. A few accounts' events may start late anyway.
        may_skip = not (gap_is_told or "wantedDids" in url.params or _is_v2(url))
        position = start
        with connections.frames(str(_subscription(url, start)), self.settings) as frames:
            self._live_since = self._live_since or datetime.now(UTC)
            for data in frames:
                frame = self._parse(data, server)
                if frame.error:
                    raise DisconnectedError(f"{server} ended the stream with {frame.error!r}")
                if start and frame.info == "OutdatedCursor" and not gap_is_told:
                    yield _expired(start)
                if frame.time is None:
                    yield Delivery(frame.events)
                    continue
                if start and may_skip and frame.time > start.time + _LULL:
                    yield _expired(start, frame.time)
                may_skip, self._since, self._skip_to_live = False, None, False
                position = _Position(
                    max(frame.time, position.time) if position else frame.time, frame.seq, server
                )
                yield Delivery(frame.events, position.cursor)

    def _parse(self, data: bytes, server: str) -> Frame:
        try:
            connections.check_size(len(data), self.settings)
            return read_frame(data, self.options.source)
        except ValueError as error:
            return Frame((Reject(server, None, str(error)),))


def _is_v2(url: httpx.URL) -> bool:
    return url.path.startswith("/xrpc/") or url.path.endswith("subscribeEvents")


def _subscription(url: httpx.URL, start: _Position | None) -> httpx.URL:
    if url.path == "/":
        url = url.copy_with(path="/subscribe")
    # Compressed frames need a dictionary that we do not hold.
    url = url.copy_remove_param("compress").copy_remove_param("zstdDictionary")
    collections = "collections" if _is_v2(url) else "wantedCollections"
    if collections not in url.params:
        url = url.copy_merge_params({collections: [POSTS, REPOSTS]})
    if start is None:
        return url
    microseconds = (start.time - _REWIND - EPOCH) // timedelta(microseconds=1)
    return url.copy_set_param("cursor", start.seq or max(microseconds, _LEAST_TIME_CURSOR))


def _expired(start: _Position, resumed: datetime | None = None) -> Gap:
    until = f"{resumed:%Y-%m-%d %H:%M:%S}" if resumed else "its oldest event"
    return Gap(f"the server no longer has the events from {start.time:%Y-%m-%d %H:%M:%S} UTC until {until}")
