"""Which of a stream's events go to the ledger: the watchlist's and, under overload, a sample of those."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

from claimstream.producer.watchlist import Watchlist
from claimstream.schemas.events import Arrival, Event
from claimstream.schemas.posts import Post
from claimstream.store.ledger.ledger import Ledger

_MEASURE_EVERY_SECONDS = 2
# The share that is kept halves at the limit, and again with each tenth of it beyond.
_HALVINGS_PER_LIMIT = 10
_MOST_HALVINGS = 10


class Overload:
    """How much of the stream the workers have room for."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._limit = ledger.database.settings.max_backlog
        self._measured_at = -float("inf")
        self.keep_one_in = 1

    @property
    def is_over(self) -> bool:
        return self.keep_one_in > 1

    def measure(self) -> None:
        if time.monotonic() - self._measured_at < _MEASURE_EVERY_SECONDS:
            return
        # The total comes from counters, and nearly always settles the question.
        backlog = sum(self._ledger.pending().values())
        if backlog > self._limit:
            backlog = self._ledger.live_backlog()
        self._measured_at = time.monotonic()
        steps_over = (backlog - self._limit - 1) * _HALVINGS_PER_LIMIT // self._limit + 1
        self.keep_one_in = 2 ** min(max(steps_over, 0), _MOST_HALVINGS)


@dataclass(frozen=True, slots=True)
class Sifted:
    events: Sequence[Event]
    unwanted: int
    sampled_out: int


def select(events: Sequence[Event], watchlist: Watchlist, keep_one_in: int, ledger: Ledger) -> Sifted:
    """Only new posts are ever left out. Reposts, deletes and edits of stored posts always pass."""
    arrivals = [event for event in events if isinstance(event, Arrival)]
    wanted = list(compress(arrivals, watchlist.wants([arrival.post for arrival in arrivals])))
    kept = {arrival.post.key for arrival in wanted if _is_in_sample(arrival.post, keep_one_in)}
    # A replayed post that is stored already must not be counted as sampled out.
    edits = (arrival for arrival in arrivals if arrival.edited_at)
    if doubtful := {arrival.post.key for arrival in (*wanted, *edits)} - kept:
        kept |= ledger.known(doubtful)

    passed: list[Event] = []
    for event in events:
        if not isinstance(event, Arrival):
            passed.append(event)
        elif event.post.key in kept:
            # A place in a file is recorded only for a backfill.
            passed.append(replace(event, file=None, record=None) if event.file else event)
    sampled_out = sum(arrival.post.key not in kept for arrival in wanted)
    return Sifted(passed, len(events) - len(passed) - sampled_out, sampled_out)


def _is_in_sample(post: Post, keep_one_in: int) -> bool:
    """By the key's hash, so that a replay, and any other process, makes the same choice."""
    return keep_one_in == 1 or int(post.key, 16) % keep_one_in == 0
