"""A steady live stream for a long time. It passes if no process's memory keeps growing."""

import argparse
import statistics
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import psutil

from benchmarks.invented import invent_evidence, invent_posts, write_posts, write_rows
from scripts.deployment import Deployment
from scripts.servers import Postgres, Redis

MOST_GROWTH = 1.1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument(
        "--rate", type=float, default=20, help="posts a second, of which a fifth make a claim"
    )
    options = parser.parse_args()
    seconds = 60 * options.minutes

    with (
        tempfile.TemporaryDirectory() as scratch,
        Postgres(durable=True) as postgres,
        Redis() as redis,
        Deployment(Path(scratch), database_url=postgres.url(), redis_url=redis.url) as deployment,
    ):
        folder = deployment.folder
        deployment.run("evidence", "add", write_rows(folder / "evidence.jsonl", invent_evidence()))
        posts = islice(invent_posts(seed=0, claim_share=0.2), int(options.rate * (seconds + 60)))
        stream = write_posts(folder / "stream.jsonl", posts)
        processes = {name: deployment.start(name) for name in ("dispatch", "worker")}
        deployment.wait_until_ready(*processes.values())
        processes["producer"] = deployment.start("ingest", "replay", stream, "--rate", options.rate)

        megabytes: dict[str, list[float]] = {name: [] for name in [*processes, "redis"]}
        for _ in range(100):
            time.sleep(seconds / 100)
            deployment.require_running(*processes.values())
            for name, process in {**processes, "redis": redis.process}.items():
                megabytes[name].append(psutil.Process(process.pid).memory_info().rss / 1e6)
        summary = deployment.ledger.status()

    print(
        f"{summary.accepted:,} posts in {options.minutes:g} minutes; {summary.pending:,} pending at the end"
    )
    print(f"{'MB in each fifth of the run':<40}last / second")
    growing = []
    for name, samples in megabytes.items():
        fifths = [statistics.median(samples[start : start + 20]) for start in range(0, 100, 20)]
        growth = fifths[-1] / fifths[1]  # caches fill during the first
        print(f"{name:<10}{''.join(f'{size:6.0f}' for size in fifths)}{growth:13.2f}")
        if growth > MOST_GROWTH:
            growing.append(name)
    if growing:
        sys.exit(f"Memory grew by more than {MOST_GROWTH - 1:.0%} in: {', '.join(growing)}.")


if __name__ == "__main__":
    main()
