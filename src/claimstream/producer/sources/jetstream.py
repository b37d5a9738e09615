"""Bluesky, through Jetstream's WebSocket in either wire format."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import cycle

import httpx

from claimstream.errors import UsageError
from claimstream.formats.platforms.bluesky_records import POSTS, REPOSTS
from claimstream.formats.platforms.jetstream import Frame, read_frame
from claimstream.producer.sources import connections
from claimstream.producer.sources.jetstream_cursor import Position, Progress
from claimstream.producer.sources.source import Delivery, DisconnectedError, Gap, Options, Source, Step
from claimstream.schemas.events import Reject
from claimstream.settings import Settings

PUBLIC_URLS = tuple(
    f"wss://jetstream{number}.us-{coast}.bsky.network/subscribe"
    for number in ("", 2, 1)
    for coast in ("east", "west")
)
# The network never rests this long, so a replay that starts later than this has skipped something.
_LULL = timedelta(minutes=1)


class Jetstream(Source):
    def __init__(self, options: Options, settings: Settings) -> None:
        super().__init__(options, settings)
        urls = (connections.check_url(options.url, "wss", "ws"),) if options.url else PUBLIC_URLS
        self._urls = cycle(map(httpx.URL, urls))
        self._untried = len(urls)
        self._filters = httpx.URL(urls[0]).params
        self._follows_few_accounts = "wantedDids" in self._filters or "dids" in self._filters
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
        self._untried -= 1
        start = self._start(cursor, url)
        gap_is_told = False
        while True:
            try:
                yield from self._follow(url, start, gap_is_told)
            except connections.StatusError as error:
                if start is None or b"CursorTooOld" not in error.body:
                    if self._untried > 0:  # one public server's refusal is no reason to give up
                        raise DisconnectedError(str(error)) from None
                    raise
                if not gap_is_told:
                    yield _expired(start)
                # Given a time, a server starts from the oldest event that it has.
                start, gap_is_told = Position(start.time) if start.seq else None, True
            except connections.OversizedError as error:
                # A replay would only meet the same frame again.
                self._skip_to_live = True
                yield Gap(f"a frame was {error}, so the stream goes on from the present")
                raise

    def _start(self, cursor: str | None, url: httpx.URL) -> Position | None:
        if self._skip_to_live:
            return None
        stored = Position.of(cursor) if cursor else None
        # `--since` only ever reaches further back: a service restarted with it must not skip its downtime.
        if self._since and (stored is None or self._since < stored.time):
            return Position(self._since, rewind=timedelta())
        if stored is None:
            return Position(self._live_since) if self._live_since else None
        return stored if stored.server == connections.place_of(str(url)) else Position(stored.time)

    def _follow(self, url: httpx.URL, start: Position | None, gap_is_told: bool) -> Iterator[Step]:
        server = connections.place_of(str(url))
        # Only v1 moves an old cursor up without a word. A few accounts' events may start late anyway.
        may_skip = not (gap_is_told or self._follows_few_accounts or _is_v2(url))
        progress, address = Progress(start), str(_subscription(url, start))
        with connections.frames(address, self.settings, may_be_quiet=self._follows_few_accounts) as frames:
            self._live_since = self._live_since or datetime.now(UTC)
            for data in frames:
                frame = Frame() if data is None else self._parse(data, server)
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
                position = Position(progress.advance(frame.time), frame.seq, server)
                yield Delivery(frame.events, position.cursor)

    def _parse(self, data: bytes, server: str) -> Frame:
        try:
            connections.check_size(len(data), self.settings)
            return read_frame(data, self.options.source)
        except ValueError as error:
            return Frame((Reject(server, None, str(error)),))


def _is_v2(url: httpx.URL) -> bool:
    return url.path.startswith("/xrpc/") or url.path.endswith("subscribeEvents")


def _subscription(url: httpx.URL, start: Position | None) -> httpx.URL:
    if url.path == "/":
        url = url.copy_with(path="/subscribe")
    # Compressed frames need a dictionary that we do not hold.
    url = url.copy_remove_param("compress").copy_remove_param("zstdDictionary")
    collections = "collections" if _is_v2(url) else "wantedCollections"
    if collections not in url.params:
        url = url.copy_merge_params({collections: [POSTS, REPOSTS]})
    return url.copy_set_param("cursor", start.parameter) if start else url


def _expired(start: Position, resumed: datetime | None = None) -> Gap:
    until = f"{resumed:%Y-%m-%d %H:%M:%S}" if resumed else "its oldest event"
    return Gap(f"the server no longer has the events from {start.time:%Y-%m-%d %H:%M:%S} UTC until {until}")
