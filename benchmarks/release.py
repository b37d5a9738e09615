"""The product against its first release, each in its own environment, in one run.

Every time is that of a whole `backfill` command, with its start-up. The two take turns, and each round gives
a ratio. `make bench` installs the release in `.venv/release`.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import psutil

from benchmarks.figures import spread, stage_shares
from benchmarks.invented import write_rows
from benchmarks.works import DESKS, PASSAGES, quality, read_work
from claimstream.evaluation.desk import DOCUMENTS
from claimstream.schemas.results import Result
from claimstream.settings import PREFIX
from scripts.deployment import ROOT


@dataclass(frozen=True)
class Work:
    posts: str  # its name in `works.py`
    evidence: tuple[Path, ...] = (PASSAGES,)
    limit: int | None = None
    settings: dict[str, str] = field(default_factory=dict)  # for the product only


WORKS = {
    "stream": Work("stream"),
    "distinct": Work("distinct"),
    "claims": Work("claims"),
    "claims-without-decider": Work("claims", settings={"decider": "false"}),
    "documents": Work("documents", tuple(desk / DOCUMENTS for desk in DESKS)),
    "start-up": Work("distinct", limit=2),
}


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_megabytes: float
    results: list[Result]


@dataclass(frozen=True)
class Install:
    """One version's command, and the folder that it keeps its data in."""

    python: Path
    home: Path
    settings: dict[str, str] = field(default_factory=dict)

    def run(self, *arguments: object) -> tuple[float, float]:
        """The seconds that the command took, and its peak memory in megabytes."""
        self.home.mkdir(parents=True, exist_ok=True)
        # PYTHONPATH would put this checkout's code in the release's place.
        variables = {k: v for k, v in os.environ.items() if not k.startswith((PREFIX, "PYTHONPATH"))}
        variables |= {PREFIX + k.upper(): v for k, v in {"home": str(self.home), **self.settings}.items()}
        command = [self.python, "-m", "claimstream", *map(str, arguments)]
        log, started, peak = self.home / "command.log", time.perf_counter(), 0
        with log.open("wb") as output:
            process = psutil.Popen(command, env=variables, cwd=self.home, stdout=output, stderr=output)
            while process.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, process.memory_info().rss)
                time.sleep(0.05)
        if process.returncode:
            raise SystemExit(f"{self.python} failed at {arguments[0]}:\n{log.read_text()}")
        return time.perf_counter() - started, peak / 1e6

    def backfill(self, posts: Path) -> Run:
        """On a copy of the home, so that no run reuses another's verdicts."""
        with tempfile.TemporaryDirectory() as scratch:
            copy = replace(self, home=shutil.copytree(self.home, Path(scratch, "home")))
            cost, exported = copy.run("backfill", posts), Path(scratch, "results.jsonl")
            copy.run("export", "--output", exported)
            return Run(*cost, [*map(Result.model_validate_json, exported.read_bytes().splitlines())])


def with_evidence(python: Path, evidence: Sequence[Path], homes: Path) -> Install:
    install = Install(python, homes / "-".join(path.parent.name for path in evidence))
    if not install.home.exists():
        install.run("evidence", "add", *evidence)
        install.run("demo")  # converts every model
        install.run("check", "--as-claims", "The first check builds the index.")
    return install


def report(name: str, work: Work, ours: Sequence[Run], theirs: Sequence[Run]) -> Iterator[str]:
    ratios = [old.seconds / new.seconds for new, old in zip(ours, theirs, strict=True)]
    yield f"{name}, {len(ours[0].results):,} posts: {spread(ratios)} times the release's rate"
    for version, runs in (("now", ours), ("release", theirs)):
        seconds, results = statistics.median(run.seconds for run in runs), runs[-1].results
        scores = (f"{score} {value:.3f}" for score, value in quality(work.posts, results).items())
        yield (
            f"  {version}: {seconds:.1f} s, {len(results) / seconds:.2f} posts/s, "
            f"{max(run.peak_megabytes for run in runs):,.0f} MB; {', '.join(scores)}\n"
            f"    time: {stage_shares(results)}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--works", nargs="+", choices=WORKS, default=list(WORKS))
    parser.add_argument("--release", type=Path, default=ROOT / ".venv" / "release" / "bin" / "python")
    parser.add_argument("--limit", type=int, help="read only so many posts")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the indexed evidence between runs")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        homes = (options.keep or Path(scratch)).resolve()
        for name in options.works:
            work = WORKS[name]
            ours = with_evidence(Path(sys.executable), work.evidence, homes / "now")
            theirs = with_evidence(options.release.absolute(), work.evidence, homes / "release")
            posts = read_work(work.posts, work.limit or options.limit)
            rows = (post.model_dump(mode="json", include={"id", "text", "created_at"}) for post in posts)
            file = write_rows(Path(scratch, "posts.jsonl"), rows)
            installs = replace(ours, settings=work.settings), theirs
            rounds = [[install.backfill(file) for install in installs] for _ in range(options.rounds)]
            print(*report(name, work, *zip(*rounds, strict=True)), sep="\n", flush=True)


if __name__ == "__main__":
    main()
