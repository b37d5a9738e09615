"""An RSS or Atom feed, polled."""

from collections.abc import Generator, Iterator

from claimstream.errors import UsageError
from claimstream.formats.platforms.feeds import Feed, read_feed
from claimstream.producer.sources import connections
from claimstream.producer.sources.source import (
    Delivery,
    DisconnectedError,
    Gap,
    Options,
    Pause,
    RefusedError,
    Source,
    Step,
)
from claimstream.schemas.events import Arrival, Event, Reject
from claimstream.schemas.values import digest
from claimstream.settings import Settings

_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
# Enough hexadecimal digits to tell one feed's entries apart.
_MARK_LENGTH = 12
# In a feed shorter than this, a wholly new set of entries is ordinary.
_MIN_ENTRIES_FOR_A_GAP = 5


class Rss(Source):
    """The cursor is the last poll's entries, so one that stays in the feed is not accepted again."""

    def __init__(self, options: Options, settings: Settings) -> None:
        super().__init__(options, settings)
        if not options.url:
            raise UsageError("Name the feed with --url. Repeat the flag to follow several.")
        self._url = connections.check_url(options.url, "https", "http")
        self._place = connections.place_of(self._url)
        self._conditions: dict[str, str] = {}

    def read(self, cursor: str | None) -> Iterator[Step]:
        seen = set((cursor or "").split())
        while True:
            try:
                feed = self._fetch()
            except RefusedError as error:
                if not seen:
                    raise
                # The address has worked before, so one dead feed must not stop the others at a restart.
                raise DisconnectedError(str(error), self.settings.feed_poll_seconds) from None
            if feed is None:
                yield Delivery()
            else:
                seen = yield from self._news(feed, seen)
            yield Pause(self.settings.feed_poll_seconds)

    def _fetch(self) -> Feed | None:
        """None if the feed has not changed."""
        with connections.get(self._url, self.settings, self._conditions) as response:
            if response.status_code == 304:
                return None
            body = connections.body_of(response, self.settings)
        try:
            feed = read_feed(body, str(response.url), response.headers.get("content-type", "application/xml"))
        except ValueError as error:
            raise RefusedError(f"{self._place} is {error}") from None
        self._conditions = {
            condition: response.headers[name]
            for name, condition in _CONDITIONS.items()
            if name in response.headers and response.headers[name].isascii() and not feed.fault
        }
        return feed

    def _news(self, feed: Feed, seen: set[str]) -> Generator[Step, None, set[str]]:
        posts = [entry.post(self.options.source) for entry in reversed(feed.entries)]
        # A mark starts with the entry's id alone, so that rewording every entry does not look like a gap.
        marked = {digest(post.id)[:_MARK_LENGTH] + post.key[:_MARK_LENGTH]: post for post in posts}
        overlap = {mark[:_MARK_LENGTH] for mark in seen} & {mark[:_MARK_LENGTH] for mark in marked}
        if seen and not overlap and len(marked) >= _MIN_ENTRIES_FOR_A_GAP:
            yield Gap(
                f"every entry of {self._place} is new since the last poll, so some may have come and gone. "
                "Lower CLAIMSTREAM_FEED_POLL_SECONDS"
            )
        since = self.options.since
        recent = {
            mark: post for mark, post in marked.items() if not (since and (post.created_at or since) < since)
        }
        events: list[Event] = [Arrival(post) for mark, post in recent.items() if mark not in seen]
        if feed.fault:
            events.append(Reject(self._place, None, feed.fault))
        # A broken or empty feed says nothing about the entries that it lacks.
        seen = set(marked) | (seen if feed.fault or not marked else set())
        yield Delivery(events, " ".join(seen))
        return seen
