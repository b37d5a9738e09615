"""What Redis, Celery and Postgres change: not the results, and little of the speed.

It backfills a file embedded and with two workers, and compares the results. Then it times a sample with
the bare `Checker` and with workers, and measures live posts' latency during a backfill. Loading the models
is not timed.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path

from sqlalchemy import func, select

from benchmarks.figures import spread
from benchmarks.invented import write_posts
from benchmarks.works import PASSAGES, WORKS
from claimstream.checker import Checker
from claimstream.formats.posts import read_posts
from claimstream.models.runtime import usable_cores
from claimstream.schemas.events import Arrival, Lane
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result, Verdict
from claimstream.settings import Settings
from claimstream.store import tables
from claimstream.store.reports.results import Results
from scripts.deployment import Deployment
from scripts.servers import Postgres, Redis, wait_for

BARE_BATCH = 64
PROMPT_SECONDS = 5


class Rig:
    """Every run starts from a copy of the embedded evidence, so none reuses another's verdicts."""

    def __init__(self, folder: Path, postgres: Postgres, redis: Redis, evidence: Path) -> None:
        self._folders = (folder / str(number) for number in count())
        self._postgres = postgres
        self._redis = redis
        self._evidence = evidence
        self._template = postgres.create_database()
        with Deployment(next(self._folders), database_url=self._template) as deployment:
            deployment.run("evidence", "add", evidence)

    def embedded_results(self, *backfill: object) -> list[Result]:
        with Deployment(next(self._folders)) as deployment:
            deployment.run("evidence", "add", self._evidence)
            deployment.run("backfill", *backfill)
            return _results(deployment)

    def distributed_results(self, *backfill: object) -> list[Result]:
        with self._workers(2, threads=1) as deployment:
            deployment.run("backfill", *backfill)
            return _results(deployment)

    def bare_rate(self, posts: Sequence[Post]) -> float:
        database_url = self._postgres.create_database(self._template)
        with Checker(Settings(home=next(self._folders), database_url=database_url, threads=None)) as checker:
            checker.warm_up()
            checker.check([])
            started = time.perf_counter()
            for start in range(0, len(posts), BARE_BATCH):
                checker.check(posts[start : start + BARE_BATCH])
            return len(posts) / (time.perf_counter() - started)

    def distributed_rate(self, posts: Sequence[Post], workers: int, threads: int) -> float:
        with self._workers(workers, threads) as deployment:
            deployment.run("backfill", write_posts(deployment.folder / "posts.jsonl", posts))
            span = func.max(tables.posts.c.finished_at) - func.min(tables.posts.c.accepted_at)
            with deployment.ledger.database.read() as transaction:
                return float(len(posts) / transaction.scalar(select(span)).total_seconds())

    def live_latencies(self, live: Sequence[Post], backfill: Sequence[Post], rate: float) -> list[float]:
        with self._workers(2, threads=1) as deployment:
            folder, ledger = deployment.folder, deployment.ledger
            deployment.run("backfill", "--detach", write_posts(folder / "old.jsonl", backfill))
            stream = write_posts(folder / "live.jsonl", live)
            deployment.run("ingest", "replay", stream, "--rate", rate, "--source", "live")
            if not ledger.pending()[Lane.BACKFILL]:
                print("The backfill ended before the live posts did. Use a longer file.")
            wait_for(lambda: not ledger.pending()[Lane.LIVE], "the live posts", seconds=3600, pause=1)
            results = _results(deployment)
        return [result.timings_ms["end_to_end"] / 1000 for result in results if result.source == "live"]

    @contextmanager
    def _workers(self, workers: int, threads: int) -> Iterator[Deployment]:
        self._redis.flush()
        database_url = self._postgres.create_database(self._template)
        with Deployment(
            next(self._folders), database_url=database_url, redis_url=self._redis.url
        ) as deployment:
            started = [deployment.start("worker", threads=threads) for _ in range(workers)]
            deployment.wait_until_ready(deployment.start("dispatch"), *started)
            yield deployment


def _results(deployment: Deployment) -> list[Result]:
    return list(Results(deployment.ledger.database).stream())


def _verdicts(results: Sequence[Result]) -> dict[tuple[str, str | None], list[Verdict]]:
    return {(result.post_id, result.text): [claim.verdict for claim in result.claims] for result in results}


def compare_results(rig: Rig, *backfill: object) -> None:
    embedded, distributed = rig.embedded_results(*backfill), rig.distributed_results(*backfill)
    print(f"Results: {len(embedded):,} embedded, {len(distributed):,} with two workers")
    ours, theirs = _verdicts(embedded), _verdicts(distributed)
    same = [
        ours.get(post) == theirs.get(post) for post in ours | theirs if ours.get(post) or theirs.get(post)
    ]
    print(f"Verdicts agree on {statistics.mean(same):.1%} of the {len(same):,} posts that have one")


def compare_rates(rig: Rig, posts: Sequence[Post], repeats: int) -> float:
    """Returns what two one-thread workers get through, in posts a second."""
    cores = usable_cores()
    runs = [
        (
            rig.bare_rate(posts),
            *(rig.distributed_rate(posts, *shape) for shape in [(1, cores), (1, 1), (2, 1)]),
        )
        for _ in range(repeats)
    ]
    names = [
        f"bare Checker, {cores} threads",
        f"one worker, {cores} threads",
        "one one-thread worker",
        "two of them",
    ]
    for name, rates in zip(names, zip(*runs, strict=True), strict=True):
        print(f"{name:<28}{spread(rates)} posts/s")
    print(f"One worker against the bare Checker: {spread([full / bare for bare, full, _, _ in runs])}")
    print(f"Two one-thread workers against one: {spread([two / one for _, _, one, two in runs])}")
    return statistics.median(two for *_, two in runs)


def measure_live_latency(rig: Rig, posts: Sequence[Post], capacity: float, seconds: float) -> None:
    live = min(int(capacity / 2 * seconds), len(posts) // 4)
    latencies = rig.live_latencies(posts[:live], posts[live:], capacity / 2)
    prompt = statistics.mean(latency <= PROMPT_SECONDS for latency in latencies)
    cuts = statistics.quantiles(latencies, n=20, method="inclusive")
    print(
        f"{live} live posts at half of capacity, during a backfill: {prompt:.1%} had their result in "
        f"{PROMPT_SECONDS} s (median {cuts[9]:.1f} s, 95th percentile {cuts[18]:.1f} s)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=Path, default=WORKS["distinct"])
    parser.add_argument("--evidence", type=Path, default=PASSAGES)
    parser.add_argument("--limit", type=int, help="read only so many posts")
    parser.add_argument("--sample", type=int, default=300, help="distinct posts in each timed run")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--live-seconds", type=float, default=60)
    parser.add_argument("--only", choices=["results", "speed"])
    options = parser.parse_args()
    file = options.posts.resolve()

    with tempfile.TemporaryDirectory() as scratch, Postgres(durable=True) as postgres, Redis() as redis:
        rig = Rig(Path(scratch), postgres, redis, options.evidence.resolve())
        if options.only != "speed":
            compare_results(rig, file, *(["--limit", options.limit] if options.limit else []))
        if options.only != "results":
            read = (event.post for event in read_posts(file, Settings()) if isinstance(event, Arrival))
            # A repeated text would be answered from the database, which the bare Checker does not write to.
            posts = list({post.text: post for post in islice(read, options.limit)}.values())
            capacity = compare_rates(rig, posts[: options.sample], options.repeats)
            measure_live_latency(rig, posts, capacity, options.live_seconds)


if __name__ == "__main__":
    main()
