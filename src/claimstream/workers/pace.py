"""How much fits in a batch, and when jobs get one. Nothing is pre-empted, so both go by time."""

import math
import time

_FIRST_BATCH = 4
_MEMORY_IN_BATCHES = 5


class Pace:
    """Learns one lane's cost per post from the batches that this process has run."""

    def __init__(self, batch_seconds: float, max_posts: int) -> None:
        self._batch_seconds = batch_seconds
        self._max_posts = max_posts
        self._posts = self._seconds = 0.0

    @property
    def batch_posts(self) -> int:
        return self.posts_in(self._batch_seconds)

    def posts_in(self, seconds: float) -> int:
        if not self._posts:
            return min(_FIRST_BATCH, self._max_posts)
        fitting = seconds * self._posts / max(self._seconds, 1e-9)
        # Posts differ a hundredfold in cost, so the size never runs far ahead of the sample.
        return max(1, int(min(fitting, 2 * self._posts, self._max_posts)))

    def record(self, posts: int, seconds: float) -> None:
        # The past fades with work done, not batches run, so a few cheap single posts mislead nobody.
        kept = math.exp(-seconds / (_MEMORY_IN_BATCHES * self._batch_seconds))
        self._posts = self._posts * kept + posts
        self._seconds = self._seconds * kept + seconds


class Share:
    """Live posts go first. But a stream may never pause, so jobs keep a share of the time."""

    def __init__(self, share: float, batch_seconds: float) -> None:
        self._share = share
        self._last_ended, self._last_took = time.monotonic(), batch_seconds

    @property
    def is_earned(self) -> bool:
        return (time.monotonic() - self._last_ended) * self._share > self._last_took * (1 - self._share)

    def spend(self, seconds: float) -> None:
        self._last_ended, self._last_took = time.monotonic(), seconds
