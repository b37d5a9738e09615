"""The product against its first release, each in its own environment, in one run.

Every time is that of a whole `backfill` command, with its start-up. The two take turns, and each round gives
a ratio. `make bench` installs the release in `.venv/release`.
"""

import argparse
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from benchmarks.figures import spread, stage_shares
from benchmarks.install import Install, Run
from benchmarks.invented import write_rows
from benchmarks.works import DESKS, PASSAGES, quality, read_work
from claimstream.evaluation.desk import DOCUMENTS
from scripts.deployment import ROOT


@dataclass(frozen=True)
class Work:
    posts: str  # its name in `works.py`
    evidence: tuple[Path, ...] = (PASSAGES,)
    limit: int | None = None
    settings: dict[str, str] = field(default_factory=dict)  # for the product only


WORKS = {
    "stream": Work("stream"),
    "stream-without-decider": Work("stream", settings={"decider": "false"}),
    "distinct": Work("distinct"),
    "claims": Work("claims"),
    "claims-without-decider": Work("claims", settings={"decider": "false"}),
    "documents": Work("documents", tuple(desk / DOCUMENTS for desk in DESKS)),
    "start-up": Work("distinct", limit=2),
}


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
