"""Committing what one source delivered, and keeping count of what became of it."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

import prometheus_client

from claimstream.formats.former import as_stored
from claimstream.monitoring.logs import get_logger
from claimstream.monitoring.metrics import REGISTRY
from claimstream.producer.selection import Overload, select
from claimstream.producer.sources.connections import place_of
from claimstream.producer.sources.source import Delivery, Gap, Source
from claimstream.producer.watchlist import Watchlist
from claimstream.schemas.events import Arrival, Cursor, Event, Lane, Reject
from claimstream.schemas.values import digest
from claimstream.store.ledger.ledger import Ledger

log = get_logger(__name__)

EVENTS = prometheus_client.Counter(
    "claimstream_source_events", "What sources delivered.", ["source", "outcome"], registry=REGISTRY
)
OUTCOMES = {
    "new": "accepted",
    "duplicates": "known already",
    "edits": "edited",
    "reposts": "reposts",
    "deletions": "deleted",
    "rejects": "rejected",
    "unwanted": "not on the watchlist",
    "private": "private",
    "sampled_out": "sampled out",
    "gaps": "gaps",
}
_MOST_REJECTS_LOGGED = 3


class Acceptor:
    def __init__(self, source: Source, ledger: Ledger, watchlist: Watchlist, overload: Overload) -> None:
        self.source = source
        options = source.options
        parts = [options.source, place_of(options.url or ""), options.stream, watchlist.name]
        self.name = " ".join(filter(None, parts))
        self.counts: Counter[str] = Counter()
        self.delivered_at = time.monotonic()
        self._ledger = ledger
        self._watchlist = watchlist
        self._overload = overload
        # Two processes may read one stream for different watchlists, and each needs its own place in it.
        stream = digest(type(source).__name__, source.stream_name, watchlist.name)
        self._cursor_name = f"{options.source} {stream}"
        self._count(dict.fromkeys(OUTCOMES, 0))

    @property
    def keep_one_in(self) -> int:
        return 1 if self.source.can_wait else self._overload.keep_one_in

    def stored_cursor(self) -> str | None:
        return self._ledger.cursor(self._cursor_name)

    def accept(self, steps: Sequence[Delivery | Gap]) -> None:
        """All or nothing, so it can be called again after an outage."""
        deliveries = [step for step in steps if isinstance(step, Delivery)]
        gaps = [step for step in steps if isinstance(step, Gap)]
        events = [self._within_limit(event) for delivery in deliveries for event in delivery.events]
        events = as_stored(events, self._ledger.known)
        cursors = [Cursor(self._cursor_name, each.cursor) for each in deliveries if each.cursor is not None]
        chosen = select(events, self._watchlist, self.keep_one_in, self._ledger)
        counts = {
            "unwanted": chosen.unwanted,
            "private": sum(delivery.private for delivery in deliveries),
            "sampled_out": chosen.sampled_out,
            "gaps": len(gaps),
        }
        if events or cursors or gaps:
            receipt = self._ledger.accept(
                chosen.events,
                Lane.LIVE,
                cursor=cursors[-1] if cursors else None,
                sampled_out=chosen.sampled_out,
                gaps=len(gaps),
            )
            counts |= asdict(receipt)
        self._count(counts)
        if deliveries:
            self.delivered_at = time.monotonic()
        for delivery in deliveries:
            if delivery.on_commit:
                delivery.on_commit()
        for gap in gaps:
            log.warning("Posts were missed", source=self.name, reason=gap.reason)
        for reject in [event for event in events if isinstance(event, Reject)][:_MOST_REJECTS_LOGGED]:
            log.warning("Rejected a record", source=self.name, reason=str(reject))

    def _within_limit(self, event: Event) -> Event:
        limit = self.source.settings.max_post_characters
        if isinstance(event, Arrival) and len(event.post.text) > limit:
            return Reject(self.name, None, f"a post passes CLAIMSTREAM_MAX_POST_CHARACTERS ({limit:,})")
        return event

    def _count(self, counts: dict[str, int]) -> None:
        self.counts.update(counts)
        for outcome, count in counts.items():
            EVENTS.labels(self.source.options.source, outcome).inc(count)
