"""The sample posts as a live stream, in which made-up accounts pick up each of them in waves."""

import math
import random
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import count

from claimstream.producer.sources.source import Delivery, Options, Pause, Source, Step
from claimstream.schemas.events import Arrival, Event, Repost
from claimstream.schemas.posts import Post
from claimstream.store.heartbeats import read_heartbeats
from claimstream.store.ledger.ledger import Ledger

_NAME = "demo"
_POSTS_A_SECOND = 3
_REPOSTED_SHARE = 0.3
_WAVE_POSTS = 500


class SampleStream(Source):
    def __init__(self, posts: Sequence[Post], ledger: Ledger) -> None:
        super().__init__(Options(source=_NAME), ledger.database.settings)
        self._ledger = ledger
        self._posts = posts
        self._chance = random.Random(0)

    def read(self, cursor: str | None) -> Iterator[Step]:
        # A worker's first heartbeat comes once its models are loaded, which can take minutes.
        while not read_heartbeats(self._ledger.database, "worker"):
            yield Pause(0.5)
        yield Delivery([self._arrival(post) for post in self._posts])
        # These are all new to the models, and their copies would queue up behind them.
        while any(self._ledger.pending().values()):
            yield Pause(0.5)
        for number in count(1):
            weights = [_popularity(place, number) for place in range(len(self._posts))]
            [post] = self._chance.choices(self._posts, weights)
            copy = post.model_copy(update={"id": f"{post.id}-{number}", "author": self._account()})
            events: list[Event] = [self._arrival(copy)]
            if self._chance.random() < _REPOSTED_SHARE:
                events.append(Repost(_NAME, post.id, self._account()))
            yield Delivery(events)
            yield Pause(self._chance.expovariate(_POSTS_A_SECOND))

    def _arrival(self, post: Post) -> Arrival:
        now = datetime.now(UTC)
        return Arrival(post.model_copy(update={"source": _NAME, "platform": _NAME, "created_at": now}))

    def _account(self) -> str:
        return f"account_{self._chance.randrange(100_000)}"


def _popularity(place: int, number: int) -> float:
    """Each sample rises and falls, out of step with the others."""
    return math.exp(math.sin(math.tau * number / _WAVE_POSTS + 2 * place))
