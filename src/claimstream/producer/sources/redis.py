"""A Redis Stream, read by a consumer group. Redis keeps the cursor: an entry is acknowledged once stored."""

import socket
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from claimstream.errors import UsageError
from claimstream.formats.columns import ID_NAMES, TEXT_NAMES, find_column
from claimstream.formats.json_cursor import parse_json
from claimstream.formats.post_reader import PostReader
from claimstream.formats.records import Record
from claimstream.monitoring.logs import get_logger
from claimstream.producer.sources import connections
from claimstream.producer.sources.source import (
    FIELD_OPTIONS,
    Delivery,
    DisconnectedError,
    Gap,
    Options,
    RefusedError,
    Source,
    Step,
)
from claimstream.schemas.events import Event, Reject
from claimstream.settings import Settings

log = get_logger(__name__)

GROUP = "claimstream"
_DEFAULT_STREAM = "posts"
_PAGE = 200
_BLOCK_SECONDS = 1
_JSON_FIELDS = ("json", "data", "payload", "post", "message", "event")

_Entry = tuple[bytes, Mapping[bytes, bytes]]


class RedisStream(Source):
    takes = FIELD_OPTIONS | {"url", "stream"}
    can_wait = True

    def __init__(self, options: Options, settings: Settings) -> None:
        super().__init__(options, settings)
        url = options.url or (settings.redis_url and settings.redis_url.get_secret_value())
        if not url:
            raise UsageError("Name the Redis server with --url, such as --url redis://localhost:6379/0.")
        self._place = connections.place_of(connections.check_url(url, "redis", "rediss"))
        self._stream = options.stream or _DEFAULT_STREAM
        # A restart on this machine takes up its unacknowledged entries at once; another waits for a lease.
        self._consumer = socket.gethostname()
        try:
            self._client: Any = redis.Redis.from_url(
                url,
                protocol=2,
                socket_timeout=_BLOCK_SECONDS + settings.silence_seconds,
                retry=Retry(NoBackoff(), 0),
            )
            self._client.connection_pool.make_connection()
        except (TypeError, ValueError) as error:
            raise UsageError(f"--url is not a Redis URL ({error}). Name the stream with --stream.") from None
        self._has_joined = False

    def read(self, cursor: str | None) -> Iterator[Step]:
        try:
            with (
                self._client,
                closing(PostReader(self._stream, self.settings, self.options.overrides, log.info)) as reader,
            ):
                yield from self._join()
                for entries in self._pages():
                    if isinstance(entries, Gap):
                        yield entries
                        continue
                    events = [event for entry in entries for event in self._events(reader, entry)]
                    yield Delivery(events, on_commit=partial(self._acknowledge, entries))
        except (redis.AuthenticationError, redis.exceptions.NoPermissionError) as error:
            raise UsageError(
                f"Redis at {self._place} refused: {error} Check the password in --url."
            ) from None
        except redis.ResponseError as error:
            raise RefusedError(
                f"Redis at {self._place} cannot read the stream {self._stream}: {error}"
            ) from None
        except redis.RedisError as error:
            raise DisconnectedError(f"Redis at {self._place}: {error}") from error

    def _join(self) -> Iterator[Gap]:
        try:
            self._client.xgroup_create(self._stream, GROUP, id="0", mkstream=True)
        except redis.ResponseError as error:
            if "BUSYGROUP" not in str(error):
                raise
        else:
            if self._has_joined:
                yield Gap(
                    f"Redis has lost the stream {self._stream}, with any entries that were still unread"
                )
        self._has_joined = True

    def _pages(self) -> Iterator[Sequence[_Entry] | Gap]:
        after = b"0"
        while entries := self._read_group(after):
            yield from _present(entries)
            after = entries[-1][0]
        while True:
            yield from self._abandoned()
            until = time.monotonic() + self.settings.lease_seconds
            while time.monotonic() < until:
                yield from self._trimmed_unread()
                yield self._read_group(b">")

    def _read_group(self, after: bytes) -> list[_Entry]:
        """With an id, this consumer's own unacknowledged entries. With `>`, new ones."""
        answer = self._client.xreadgroup(
            GROUP, self._consumer, {self._stream: after}, count=_PAGE, block=_BLOCK_SECONDS * 1000
        )
        return list(answer[0][1]) if answer else []

    def _abandoned(self) -> Iterator[Sequence[_Entry] | Gap]:
        idle_ms, start = int(self.settings.lease_seconds * 1000), b"0-0"
        while True:
            start, entries, *removed = self._client.xautoclaim(
                self._stream, GROUP, self._consumer, idle_ms, start, count=_PAGE
            )
            yield from _present([*entries, *((entry_id, {}) for ids in removed for entry_id in ids)])
            if start == b"0-0":
                return

    def _trimmed_unread(self) -> Iterator[Gap]:
        """Redis counts entries from version 7 on."""
        with self._client.pipeline() as atomically:
            stream, groups = atomically.xinfo_stream(self._stream).xinfo_groups(self._stream).execute()
        for group in groups:
            if group["name"] != GROUP.encode() or group.get("entries-read") is None or not stream["length"]:
                continue
            # The count of entries read stays short after a gap, so the ids must agree with it.
            is_behind = _in_order(group["last-delivered-id"]) < _in_order(stream["first-entry"][0])
            lost = stream["entries-added"] - stream["length"] - group["entries-read"]
            if is_behind and lost > 0:
                yield Gap(f"up to {lost:,} entries were trimmed from {self._stream} before they were read")

    def _events(self, reader: PostReader, entry: _Entry) -> list[Event]:
        entry_id, origin = entry[0].decode(), f"{self._stream}, entry {entry[0].decode()}"
        try:
            fields = self._record(entry[1])
        except ValueError as error:
            return [Reject(origin, None, str(error))]
        if not fields:
            return []
        # An id made from the content would differ when the entry is delivered again.
        id_field = find_column(fields, ID_NAMES) or "id"
        if not (fields.get(id_field) or self.options.id_field):
            fields[id_field] = entry_id
        events = reader.events(Record(1, None, fields))
        return [
            Reject(origin, None, event.reason) if isinstance(event, Reject) else event for event in events
        ]

    def _record(self, raw: Mapping[bytes, bytes]) -> dict[str, Any]:
        """The entry's fields are the post's, unless one of them holds the post as JSON."""
        connections.check_size(sum(map(len, raw.values())), self.settings)
        fields = {name.decode(): value.decode() for name, value in raw.items()}
        holder = find_column(fields, _JSON_FIELDS)
        has_own_text = find_column(fields.keys() - {holder}, TEXT_NAMES)
        if holder and not has_own_text and fields[holder].lstrip().startswith("{"):
            return dict(parse_json(fields[holder], self.settings))
        return fields

    def _acknowledge(self, entries: Sequence[_Entry]) -> None:
        # Unacknowledged entries come again, and the ledger knows them.
        with suppress(redis.RedisError):
            if entries:
                self._client.xack(self._stream, GROUP, *(entry_id for entry_id, _ in entries))


def _present(entries: Sequence[_Entry]) -> Iterator[Sequence[_Entry] | Gap]:
    if trimmed := sum(not fields for _, fields in entries):
        yield Gap(f"{trimmed:,} entries were trimmed from the stream before they were known to be stored")
    yield entries


def _in_order(entry_id: bytes) -> list[int]:
    return [int(part) for part in entry_id.split(b"-")]
