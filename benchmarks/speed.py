"""The product against the stock recipe, side by side in one run.

The product's time is that of a whole `backfill` command, with its start-up. The stock recipe's leaves out
loading its models. Each round gives a ratio, and the rounds give the spread.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sqlalchemy import select

from benchmarks.figures import spread, stage_shares
from benchmarks.install import Install, Run
from benchmarks.invented import write_posts
from benchmarks.works import PASSAGES, WORKS, quality, read_work
from claimstream.schemas.posts import Post
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.tables import evidence_items


def time_each(work: Callable[[str], object], posts: Sequence[Post]) -> float:
    started = time.perf_counter()
    for post in posts:
        work(post.text)
    return (time.perf_counter() - started) / len(posts)


def report(name: str, runs: Sequence[Run], stock: Sequence[float]) -> None:
    ratios = [theirs * len(run.results) / run.seconds for run, theirs in zip(runs, stock, strict=True)]
    seconds, results = statistics.median(run.seconds for run in runs), runs[-1].results
    scores = (f"{score.replace('_', ' ')} {value:.3f}" for score, value in quality(name, results).items())
    print(
        f"{name}, {len(results):,} posts: {spread(ratios, 1)} times faster\n"
        f"  {len(results) / seconds:.2f} posts/s, against {statistics.median(stock):.1f} s a post; "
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
        install = Install(Path(sys.executable), Path(scratch, "home"), {"profile": options.profile})
        install.run("evidence", "add", options.evidence.resolve())
        install.run("check", "The first check converts the models and builds the index.")
        settings = Settings(home=install.home, database_url=None)
        with open_database(settings) as database, database.read() as transaction:
            rows = transaction.execute(select(evidence_items.c.text, evidence_items.c.vector)).all()

        from benchmarks.stock import StockRecipe

        stock = StockRecipe(
            [row.text for row in rows], np.array([np.frombuffer(row.vector, "<f4") for row in rows])
        )
        stock.verify(stock.normalize("This post warms the models up."))
        chance = random.Random(0)
        for name in options.works:
            posts, runs, stock_times = read_work(name, options.limit), [], []
            file = write_posts(Path(scratch, "posts.jsonl"), posts)
            for _ in range(options.rounds):
                runs.append(install.backfill(file))
                sample = chance.sample(posts, options.stock_posts)
                stock_times.append(time_each(lambda text: stock.verify(stock.normalize(text)), sample))
            report(name, runs, stock_times)


if __name__ == "__main__":
    main()
