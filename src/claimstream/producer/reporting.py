"""Telling `status`, the metrics and the log how the sources are doing."""

import time
from collections import Counter
from collections.abc import Sequence

from prometheus_client import Gauge

from claimstream.monitoring.logs import get_logger
from claimstream.monitoring.metrics import REGISTRY
from claimstream.producer.accepting import OUTCOMES, Acceptor
from claimstream.producer.selection import Overload
from claimstream.store.database import Database
from claimstream.store.heartbeats import beat, sign_off

log = get_logger(__name__)

KEPT_SHARE = Gauge(
    "claimstream_source_kept_share",
    "The share of new posts that sampling keeps.",
    ["source"],
    registry=REGISTRY,
)

ROLE = "source"
_BEAT_SECONDS = 8
_LOG_SECONDS = 60


def describe_counts(counts: Counter[str]) -> str:
    """Such as `12 accepted, 1 rejected`."""
    told = (outcome for outcome in OUTCOMES if counts[outcome] or outcome == "new")
    return ", ".join(f"{counts[outcome]:,} {OUTCOMES[outcome]}" for outcome in told)


class Reporter:
    def __init__(self, database: Database, acceptors: Sequence[Acceptor], overload: Overload) -> None:
        self._database = database
        self._acceptors = acceptors
        self._overload = overload
        self._keep_one_in = 1
        self._next_beat = time.monotonic()
        self._next_log = time.monotonic() + _BEAT_SECONDS

    def report(self) -> None:
        """Call it often. It speaks when that is due."""
        now = time.monotonic()
        if self._keep_one_in != self._overload.keep_one_in:
            self._keep_one_in, self._next_beat = self._overload.keep_one_in, now
            self._log_overload()
        if now >= self._next_beat:
            self._next_beat = now + _BEAT_SECONDS
            for acceptor in self._acceptors:
                share = 1 / acceptor.keep_one_in
                KEPT_SHARE.labels(acceptor.source.options.source).set(share)
                details = {"quiet_seconds": round(now - acceptor.delivered_at, 1), "kept_share": share}
                beat(self._database, ROLE, acceptor.name, details)
        if now >= self._next_log:
            self._next_log = now + _LOG_SECONDS
            for acceptor in self._acceptors:
                log.info("So far", source=acceptor.name, posts=describe_counts(acceptor.counts))

    def sign_off(self) -> None:
        for acceptor in self._acceptors:
            sign_off(self._database, ROLE, acceptor.name)

    def _log_overload(self) -> None:
        limit = f"{self._database.settings.max_backlog:,} (CLAIMSTREAM_MAX_BACKLOG)"
        if not self._overload.is_over:
            log.info("The backlog is within its limit again, so every post is kept", limit=limit)
        elif all(acceptor.source.can_wait for acceptor in self._acceptors):
            log.warning("The backlog is over its limit, so reading waits for the workers", limit=limit)
        else:
            log.warning(
                "The backlog is over its limit: sampling", keeping=f"1 in {self._keep_one_in}", limit=limit
            )
