"""Whose turn it is. Live posts go first, but not one at a time, and not for ever."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import Batch
from claimstream.store.evidence.items import unembedded_items
from claimstream.store.ledger.ledger import Ledger

# A trickle of live posts would otherwise keep the models on batches of one, with no gap for backfill.
GATHER_SECONDS = 0.25


@dataclass(frozen=True, slots=True)
class Capacity:
    workers: int
    batch_posts: Mapping[Lane, int]


class Schedule:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._settings = ledger.database.settings
        self._gathering_until = 0.0
        self._last_backfill = time.monotonic()

    def next_batch(self, queue: Lane, capacity: Capacity) -> Batch | None:
        """Pick the batch that goes into this queue. When its share is due, backfill takes a live turn."""
        if queue is Lane.BACKFILL:
            return self._backfill(capacity)
        earned = (time.monotonic() - self._last_backfill) * capacity.workers * self._settings.backfill_share
        if earned >= self._settings.batch_seconds and (batch := self._backfill(capacity)):
            return batch
        return self._live(capacity)

    def evidence_is_waiting(self) -> bool:
        return bool(unembedded_items(self._ledger.database, 1))

    def _live(self, capacity: Capacity) -> Batch | None:
        if time.monotonic() < self._gathering_until:
            return None
        limit = capacity.batch_posts[Lane.LIVE]
        batch = self._ledger.pick(Lane.LIVE, limit)
        if batch and not batch.is_retry and len(batch.numbers) < limit:
            self._gathering_until = time.monotonic() + GATHER_SECONDS
        return batch

    def _backfill(self, capacity: Capacity) -> Batch | None:
        self._last_backfill = time.monotonic()
        # A backfill right after `evidence add` is meant to be checked against all of that evidence.
        if self.evidence_is_waiting():
            return None
        return self._ledger.pick(Lane.BACKFILL, capacity.batch_posts[Lane.BACKFILL])
