"""Does `backfill` accept a large file in level memory? Runs it on a file and on one a tenth the size.

The rows have no ids and some repeat, which is the costliest case. No model runs.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

import zstandard

from benchmarks.seeding import sentence
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from scripts.servers import Postgres

FORMATS = ("csv", "jsonl.zst", "json")
MOST_MEGABYTES = 300


def rows(count: int) -> Iterator[dict[str, str]]:
    chance = random.Random(1)
    for number in range(count):
        text = "Share this before it is deleted!" if number % 20 == 0 else sentence(chance, 30)
        yield {"text": text, "created_at": f"2026-06-{1 + number % 28:02}T09:30:00Z"}


def write(path: Path, count: int) -> None:
    with (zstandard.open if path.suffix == ".zst" else open)(path, "wt", encoding="utf-8") as file:
        if path.suffix == ".csv":
            table = csv.DictWriter(file, ["text", "created_at"])
            table.writeheader()
            table.writerows(rows(count))
        elif path.suffix == ".json":  # on one line, inside a wrapper
            file.write('{"posts": [')
            file.writelines("," * (at > 0) + json.dumps(row) for at, row in enumerate(rows(count)))
            file.write("]}")
        else:
            file.writelines(json.dumps(row) + "\n" for row in rows(count))


def backfill(path: Path, database_url: str) -> tuple[float, float]:
    """The command's seconds and peak megabytes."""
    command = [sys.executable, "-m", "claimstream", "backfill", "--detach", str(path)]
    start = time.perf_counter()
    process = subprocess.Popen(command, env=os.environ | {"CLAIMSTREAM_DATABASE_URL": database_url})
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit("backfill failed")
    return time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def measure(format: str, count: int, postgres: Postgres | None) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"posts.{format}")
        write(path, count)
        url = postgres.create_database() if postgres else f"sqlite:///{folder}/db"
        (seconds, peak), (rerun_seconds, _) = backfill(path, url), backfill(path, url)
        with open_database(Settings(database_url=url)) as database:
            if (accepted := Ledger(database).status().accepted) != count:
                raise SystemExit(f"{accepted:,} of {count:,} rows were accepted")
    print(
        f"{format}, {count:,} rows: {peak:.0f} MB at the peak, {count / seconds:,.0f} rows a second; "
        f"a rerun takes {rerun_seconds / seconds:.2f} of the time",
        flush=True,
    )
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--format", choices=FORMATS, action="append", help="default: csv")
    parser.add_argument("--postgres", action="store_true", help="default: SQLite")
    arguments = parser.parse_args()
    with Postgres(durable=True) if arguments.postgres else nullcontext() as postgres:
        for format in arguments.format or ["csv"]:
            small, large = (measure(format, n, postgres) for n in (arguments.rows // 10, arguments.rows))
            print(f"{format}: ten times the rows take {large / small:.2f} times the memory")
            if large >= MOST_MEGABYTES:
                raise SystemExit(f"that is over {MOST_MEGABYTES} MB")


if __name__ == "__main__":
    main()
