"""What has been read and not yet committed. It is bounded, so memory stays flat."""

import threading
from collections import defaultdict
from typing import Generic, TypeVar

from claimstream.producer.sources.source import Delivery, Gap
from claimstream.schemas.events import Arrival

K = TypeVar("K")

# A thousand ordinary events, or fewer long posts.
_CAPACITY = 4_000_000
_EVENT_WEIGHT = 4_000


class Buffer(Generic[K]):
    """Many threads put, each under its own key, and one takes."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._steps: defaultdict[K, list[Delivery | Gap]] = defaultdict(list)
        self._weight = 0
        self._is_closed = False

    def put(self, key: K, step: Delivery | Gap) -> None:
        """Waits while the buffer is full."""
        events = step.events if isinstance(step, Delivery) else ()
        characters = sum(len(event.post.text) for event in events if isinstance(event, Arrival))
        with self._changed:
            self._changed.wait_for(lambda: self._weight < _CAPACITY or self._is_closed)
            self._steps[key].append(step)
            self._weight += max(len(events), 1) * _EVENT_WEIGHT + characters
            if self._weight >= _CAPACITY:
                self._changed.notify_all()

    def take(self, seconds: float) -> dict[K, list[Delivery | Gap]]:
        """Everything, once the buffer is full or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self._weight >= _CAPACITY or self._is_closed, seconds)
            steps, self._steps, self._weight = self._steps, defaultdict(list), 0
            self._changed.notify_all()
        return steps

    def close(self) -> None:
        """Nobody waits any more."""
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
