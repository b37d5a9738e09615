"""Does the ledger slow down as it fills? Times the same work on a small and a large database, by turns.

No model runs: results are made up, so these are the database's costs alone.
"""

import argparse
import random
import tempfile
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles

from sqlalchemy import text

from benchmarks.seeding import (
    PLATFORM,
    STATUS_SHARES,
    TIMINGS_MS,
    VERSIONS,
    made_up_claim,
    post_id,
    seed,
    sentence,
)
from claimstream.schemas.events import Arrival, Cursor, Deletion, Event, Lane, Repost
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result, Status
from claimstream.settings import Settings
from claimstream.store.database import Database, open_database
from claimstream.store.ledger.ledger import Ledger
from scripts.servers import Postgres

BATCH = 32
POSTS = 8 * BATCH
REPOSTS = 220
DELETES = 24
EVENTS = POSTS + REPOSTS + DELETES
WARM_UP_ROUNDS = 3


class Trial:
    """One seeded database, and the milliseconds that each kind of work took on it, round by round."""

    def __init__(self, database: Database, size: int) -> None:
        seed(database, size, pending=size // 10)
        self.bytes_per_post = _bytes_used(database) / size
        self.times: defaultdict[str, list[float]] = defaultdict(list)
        self._ledger = Ledger(database)
        self._size = self._last = size
        self._chance = random.Random(1)

    def run_round(self) -> None:
        ledger, events = self._ledger, self._events()
        spent: defaultdict[str, float] = defaultdict(float)

        @contextmanager
        def timing(name: str) -> Iterator[None]:
            start = time.perf_counter()
            yield
            spent[name] += 1000 * (time.perf_counter() - start)

        with timing("accept"):
            ledger.accept(events, Lane.LIVE, cursor=Cursor("benchmark", str(self._last)))
        for lane in [Lane.LIVE] * (POSTS // BATCH) + [Lane.BACKFILL]:
            with timing("dispatch"):
                batch = ledger.pick(lane, BATCH)
            assert batch, "the database is too small for so many rounds"
            with timing("work"):
                lease = ledger.lease(batch.numbers)
            assert lease
            results = [self._result(post) for post in lease.posts]
            with timing("work"):
                ledger.commit(lease, results)
        with timing("status"):
            ledger.status()
        with timing("housekeeping"):
            ledger.housekeeping()
        batches = POSTS // BATCH + 1
        figures = {
            "a post, accepted to committed": spent["accept"] / POSTS
            + (spent["dispatch"] + spent["work"]) / (batches * BATCH),
            f"accept {EVENTS} events": spent["accept"],
            f"dispatch {BATCH} posts": spent["dispatch"] / batches,
            f"lease and commit {BATCH} posts": spent["work"] / batches,
            "status": spent["status"],
            "housekeeping": spent["housekeeping"],
        }
        for name, figure in figures.items():
            self.times[name].append(figure)

    def _events(self) -> list[Event]:
        """Half of the reposts and deletes name a stored post."""
        numbers = range(self._last + 1, self._last + POSTS + 1)
        self._last += POSTS

        def target() -> str:
            return post_id(self._chance.choice([1, -1]) * self._chance.randrange(self._size * 9 // 10))

        def post(number: int) -> Post:
            return Post(
                id=post_id(number), text=sentence(self._chance, 25), platform=PLATFORM, author=f"a{number}"
            )

        return [
            *(Arrival(post(number)) for number in numbers),
            *(Repost(PLATFORM, target(), f"a{self._chance.random()}") for _ in range(REPOSTS)),
            *(Deletion(PLATFORM, target()) for _ in range(DELETES)),
        ]

    def _result(self, post: Post) -> Result:
        [status] = self._chance.choices(list(STATUS_SHARES), list(STATUS_SHARES.values()))
        claims = (made_up_claim(self._chance, post.text[:80]),) if status is Status.CHECKED else ()
        return Result(
            post_id=post.id,
            text=post.text,
            status=status,
            claims=claims,
            versions=VERSIONS,
            timings_ms=TIMINGS_MS,
        )


def _bytes_used(database: Database) -> int:
    if not database.is_postgres:
        database.scrub()
        return Path(database.name).stat().st_size
    with database.read() as transaction:
        return int(
            transaction.scalar(text("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"))
        )


def _peak_megabytes(work: Callable[[], None]) -> float:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def compare(name: str, new_url: Callable[[], str], sizes: tuple[int, int], rounds: int) -> None:
    with ExitStack() as stack:
        small, large = trials = [
            Trial(stack.enter_context(open_database(Settings(database_url=new_url()))), size)
            for size in sizes
        ]
        for _ in range(WARM_UP_ROUNDS + rounds):
            for trial in trials:
                trial.run_round()
        print(f"\n{name:<36}{sizes[0]:>12,}{sizes[1]:>12,}   ratio (quartiles)")
        for work in small.times:
            few, many = (trial.times[work][WARM_UP_ROUNDS:] for trial in trials)
            low, middle, high = quantiles(after / before for before, after in zip(few, many, strict=True))
            ratio = f"{middle:.2f} ({low:.2f} to {high:.2f})"
            print(f"{work + ', ms':<36}{median(few):>12.2f}{median(many):>12.2f}   {ratio}")
        rates = [1000 * EVENTS / median(trial.times[f"accept {EVENTS} events"]) for trial in trials]
        for label, (before, after) in {
            "events accepted a second": rates,
            "Python's peak memory in a round, MB": [_peak_megabytes(trial.run_round) for trial in trials],
            "bytes a post, freshly loaded": [small.bytes_per_post, large.bytes_per_post],
        }.items():
            print(f"{label:<36}{before:>12,.1f}{after:>12,.1f}   {after / before:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--posts", type=int, default=1_000_000, help="the large size; the small one is a tenth"
    )
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--database", choices=["postgres", "sqlite"], action="append", help="default: both")
    arguments = parser.parse_args()
    sizes = (arguments.posts // 10, arguments.posts)
    chosen = arguments.database or ["postgres", "sqlite"]
    if "postgres" in chosen:
        with Postgres(durable=True) as server:
            compare("Postgres", server.create_database, sizes, arguments.rounds)
    if "sqlite" in chosen:
        with tempfile.TemporaryDirectory() as folder:
            compare("SQLite", lambda: f"sqlite:///{tempfile.mkdtemp(dir=folder)}/db", sizes, arguments.rounds)


if __name__ == "__main__":
    main()
