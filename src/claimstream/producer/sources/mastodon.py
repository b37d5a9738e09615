"""A Mastodon server's stream. It has no replay, so what was missed is fetched from the timeline."""

import json
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

import httpx

from claimstream.errors import UsageError
from claimstream.formats.platforms import mastodon
from claimstream.formats.retry_after import retry_after
from claimstream.monitoring.logs import get_logger
from claimstream.producer.sources import connections
from claimstream.producer.sources.mastodon_streams import STREAMING, find_stream, stream_named_in
from claimstream.producer.sources.source import Delivery, Gap, Options, Pause, RefusedError, Source, Step
from claimstream.schemas.events import Arrival, Event, Reject
from claimstream.settings import Settings

log = get_logger(__name__)

_PAGE_SIZE = 40
# Statuses are streamed a little out of order, so the cursor stays this many behind the newest.
_TRAIL = 10
_URIS_KEPT = 100_000

_Parse = Callable[[], mastodon.Message]


class Mastodon(Source):
    """Reads server-sent events from an `https://` address, and a WebSocket from a `wss://` one."""

    takes = frozenset({"url", "since", "stream"})

    def __init__(self, options: Options, settings: Settings) -> None:
        super().__init__(options, settings)
        if not options.url:
            raise UsageError("Name the Mastodon server with --url, such as --url https://mastodon.example.")
        address = options.url if "://" in options.url else f"https://{options.url}"
        url = httpx.URL(connections.check_url(address, "https", "http", "wss", "ws"))
        self._by_socket = url.scheme.startswith("ws")
        self._server = url.copy_with(scheme=url.scheme.replace("ws", "http"), raw_path=b"/")
        self._stream = find_stream(options.stream or stream_named_in(url))
        token = settings.mastodon_token
        secret = token.get_secret_value().strip() if token else url.params.get("access_token", "")
        if not (secret.isascii() and secret.isprintable()):
            raise UsageError("CLAIMSTREAM_MASTODON_TOKEN holds characters that no token has. Copy it again.")
        self._headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        self._since = options.since
        self._live_since: datetime | None = None
        self._newest: list[str] = []
        self._uris: OrderedDict[str, str] = OrderedDict()

    @property
    def stream_name(self) -> str:
        return connections.place_of(str(self._server)) + self._stream.timeline

    def check_author(self, author: str) -> None:
        if "@" not in author and not author.startswith("did:"):
            raise UsageError(f"The watchlist names {author}, but Mastodon's authors are written name@server.")

    def read(self, cursor: str | None) -> Iterator[Step]:
        if self._since:
            asked = _id_at(self._since)
            cursor = min(cursor or asked, asked, key=_in_order)
        self._newest = [cursor] if cursor else []
        missed_after = cursor or (self._live_since and _id_at(self._live_since))
        try:
            # Connecting comes first, so that nothing falls between the timeline's end and the stream.
            with self._connect() as messages:
                self._live_since = self._live_since or datetime.now(UTC)
                if missed_after:
                    yield from self._fill(missed_after)
                yield from map(self._deliver, messages)
        except connections.StatusError as error:
            if error.status != 401:
                raise
            raise UsageError(
                f"{error}. Set CLAIMSTREAM_MASTODON_TOKEN to a user's token with the {self._stream.scopes}."
            ) from None

    @contextmanager
    def _connect(self) -> Iterator[Iterator[_Parse]]:
        configuration = self._configuration()
        self._check_access(configuration)
        host, stream, source = self._streaming_host(configuration), self._stream, self.options.source
        quiet = stream.may_be_quiet
        if self._by_socket:
            query = {"stream": stream.name, **stream.parameters}
            url = host.copy_with(scheme=host.scheme.replace("http", "ws"), path=STREAMING, params=query)
            with connections.frames(str(url), self.settings, self._headers, may_be_quiet=quiet) as frames:
                yield (partial(self._read_frame, frame) for frame in frames)
        else:
            path = f"{STREAMING}/{stream.name.replace(':', '/')}"
            url = host.copy_with(path=path, params=stream.parameters)
            with connections.get(str(url), self.settings, self._headers) as response:
                lines = connections.event_lines(response, self.settings, may_be_quiet=quiet)
                events = mastodon.server_sent_events(lines)
                yield (partial(mastodon.read_event, name, data, source) for _, name, data in events)

    def _read_frame(self, frame: bytes | None) -> mastodon.Message:
        if frame is None:
            return mastodon.Message()
        connections.check_size(len(frame), self.settings)
        return mastodon.read_frame(frame, self.options.source)

    def _configuration(self) -> Any:
        try:
            instance, _ = self._fetch(self._server.join("/api/v2/instance"))
            return instance["configuration"]
        except (RefusedError, KeyError, TypeError):
            return None

    def _check_access(self, configuration: Any) -> None:
        """A feed that is turned off still opens, and then sends only deletes."""
        if not (off := self._stream.origins_turned_off(configuration)):
            return
        fault = (
            f"{connections.place_of(str(self._server))} has turned off this live feed for "
            f"{' and '.join(off)} posts, and sends only their deletes unless its admin exempts your account"
        )
        if off != self._stream.origins:
            log.warning(fault)
        elif not self._fetch(self._timeline.copy_set_param("limit", 1))[0]:
            raise RefusedError(f"{fault}. Use another server, or --stream user or list:ID")

    @property
    def _timeline(self) -> httpx.URL:
        return self._server.join(f"/api/v1/timelines/{self._stream.timeline}")

    def _streaming_host(self, configuration: Any) -> httpx.URL:
        try:
            host = httpx.URL(configuration["urls"]["streaming"])
        except (KeyError, TypeError, httpx.InvalidURL):
            return self._server  # older servers do not say, and stream from their own host
        # The token goes there, so the scheme stays as secure as the one that the user gave.
        return host.copy_with(scheme=self._server.scheme) if host.host else self._server

    def _fill(self, after: str) -> Iterator[Step]:
        timeline = self._timeline
        while True:
            try:
                # `since_id` would give the newest page and skip the middle.
                page, wait = self._fetch(timeline.copy_merge_params({"min_id": after, "limit": _PAGE_SIZE}))
                ids = [str(status["id"]) for status in page]
            except (RefusedError, KeyError, TypeError) as error:
                why = str(error) if isinstance(error, RefusedError) else "it holds no list of statuses"
                if self._stream.name == "list":
                    why += f". The token needs the {self._stream.scopes}"
                yield Gap(f"what followed status {after} could not be fetched from the timeline: {why}")
                return
            for status in sorted(page, key=lambda status: _in_order(str(status["id"]))):
                yield self._deliver(partial(mastodon.read_status, status, self.options.source))
            newest = max([after, *ids], key=_in_order)
            if newest == after:
                return
            after = newest
            yield Pause(wait)

    def _fetch(self, url: httpx.URL) -> tuple[Any, float]:
        """The JSON at `url`, and how long to wait before asking for more."""
        with connections.get(str(url), self.settings, self._headers) as response:
            spent = response.headers.get("x-ratelimit-remaining") == "0"
            try:
                answer = json.loads(connections.body_of(response, self.settings))
            except (ValueError, RecursionError):
                raise RefusedError(f"{connections.place_of(str(url))} did not answer in JSON") from None
        return answer, retry_after(response.headers) if spent else 0

    def _deliver(self, parse: _Parse) -> Delivery:
        place = connections.place_of(str(self._server))
        try:
            message = parse()
        except ValueError as error:
            return Delivery([Reject(place, None, str(error))])
        if message.error:
            raise RefusedError(f"{place} refused the stream with {message.error!r}")
        if message.new_id:
            self._newest = sorted({*self._newest, message.new_id}, key=_in_order)[-_TRAIL:]
            self._since = None
        cursor = self._newest[0] if self._newest else None
        if message.private or (message.unindexable and not self.settings.mastodon_keep_unindexable):
            return Delivery(cursor=cursor, private=1)
        return Delivery([self._threaded(event, message.parent_id) for event in message.events], cursor)

    def _threaded(self, event: Event, parent_id: str | None) -> Event:
        """A reply names its parent by the server's local id, and a stored post is known by its `uri`."""
        if not (isinstance(event, Arrival) and event.alias):
            return event
        parent = self._uris.get(parent_id or "")
        self._uris[event.alias] = event.post.id
        if len(self._uris) > _URIS_KEPT:
            self._uris.popitem(last=False)
        if parent is None:
            return event
        return replace(event, post=event.post.model_copy(update={"context": None, "context_id": parent}))


def _id_at(time: datetime) -> str:
    """A status's id is its time in milliseconds, followed by 16 more bits."""
    return str(int(time.timestamp() * 1000) << 16)


def _in_order(status_id: str) -> tuple[int, str]:
    # The order that Mastodon documents, which also holds on servers whose ids are not numbers.
    return len(status_id), status_id
