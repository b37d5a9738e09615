"""The product against the stock recipe, side by side in one run.

The product's time is that of a whole `backfill` command, with its start-up. The stock recipe's leaves out
loading its models. Each round gives a ratio, and the rounds give the spread.
"""

import argparse
import random
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import psutil
from sqlalchemy import select

from benchmarks.figures import spread, stage_shares
from benchmarks.invented import write_posts
from benchmarks.works import PASSAGES, WORKS, quality, read_work
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result
from claimstream.store.reports.results import Results
from claimstream.store.tables import evidence_items
from scripts.deployment import Deployment


@dataclass(frozen=True)
class Run:
    seconds_a_post: float
    peak_megabytes: float
    results: list[Result]


def run_product(template: Path, folder: Path, posts: Sequence[Post], profile: str) -> Run:
    """On a copy of the embedded evidence, so that no run reuses another's verdicts."""
    shutil.copytree(template, folder)
    with Deployment(folder, profile=profile) as deployment:
        file = write_posts(folder / "posts.jsonl", posts)
        started, peak = time.perf_counter(), 0
        process = deployment.start("backfill", file)
        while process.poll() is None:
            peak = max(peak, psutil.Process(process.pid).memory_info().rss)
            time.sleep(0.1)
        seconds = time.perf_counter() - started
        results = list(Results(deployment.ledger.database).stream())
    if process.returncode or len(results) != len(posts):
        raise SystemExit(
            f"backfill exited {process.returncode}, with {len(results)} of {len(posts)} results."
        )
    return Run(seconds / len(posts), peak / 1e6, results)


def time_each(work: Callable[[str], object], posts: Sequence[Post]) -> float:
    started = time.perf_counter()
    for post in posts:
        work(post.text)
    return (time.perf_counter() - started) / len(posts)


def report(name: str, runs: Sequence[Run], stock: Sequence[float]) -> None:
    ratios = [theirs / run.seconds_a_post for run, theirs in zip(runs, stock, strict=True)]
    ours, results = statistics.median(run.seconds_a_post for run in runs), runs[-1].results
    scores = (f"{score.replace('_', ' ')} {value:.3f}" for score, value in quality(name, results).items())
    print(
        f"{name}, {len(results):,} posts: {spread(ratios, 1)} times faster\n"
        f"  {1 / ours:.2f} posts/s, against {statistics.median(stock):.1f} s a post; "
        f"peak memory {max(run.peak_megabytes for run in runs):,.0f} MB\n"
        f"  time: {stage_shares(results)}\n"
        f"  quality: {', '.join(scores)}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--works", nargs="+", choices=WORKS, default=list(WORKS))
    parser.add_argument("--evidence", type=Path, default=PASSAGES)
    parser.add_argument("--profile", default="fast")
    parser.add_argument("--limit", type=int, help="read only so many posts")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--stock-posts", type=int, default=5, help="the stock recipe's sample in each round")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        template = Path(scratch, "template")
        with Deployment(template, profile=options.profile) as deployment:
            deployment.run("evidence", "add", options.evidence.resolve())
            deployment.run("check", "The first check converts the models and builds the index.")
            with deployment.ledger.database.read() as transaction:
                rows = list(transaction.execute(select(evidence_items.c.text, evidence_items.c.vector)))

        from benchmarks.stock import StockRecipe

        stock = StockRecipe(
            [row.text for row in rows], np.array([np.frombuffer(row.vector, "<f4") for row in rows])
        )
        stock.verify(stock.normalize("This post warms the models up."))
        folders, chance = (Path(scratch, str(number)) for number in count()), random.Random(0)
        for name in options.works:
            posts, runs, stock_times = read_work(name, options.limit), [], []
            for _ in range(options.rounds):
                runs.append(run_product(template, next(folders), posts, options.profile))
                sample = chance.sample(posts, options.stock_posts)
                stock_times.append(time_each(lambda text: stock.verify(stock.normalize(text)), sample))
            report(name, runs, stock_times)


if __name__ == "__main__":
    main()
