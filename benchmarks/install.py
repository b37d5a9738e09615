"""Timing whole commands of one installed version, from start to exit."""

import os
import shutil
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import psutil

from claimstream.schemas.results import Result
from claimstream.settings import PREFIX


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
        # Without bytecode files, a checkout would be compiled at each start, and an installed package not.
        dropped = PREFIX, "PYTHONPATH", "PYTHONDONTWRITEBYTECODE"
        variables = {k: v for k, v in os.environ.items() if not k.startswith(dropped)}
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
        """`posts` has one a line. It runs on a copy of the home, so no run reuses another's verdicts."""
        with tempfile.TemporaryDirectory() as scratch:
            copy = replace(self, home=shutil.copytree(self.home, Path(scratch, "home")))
            cost, exported = copy.run("backfill", posts), Path(scratch, "results.jsonl")
            copy.run("export", "--output", exported)
            results = [*map(Result.model_validate_json, exported.read_bytes().splitlines())]
        if len(results) != (given := len(posts.read_bytes().splitlines())):
            raise SystemExit(f"{self.python} gave {len(results):,} results for {given:,} posts.")
        return Run(*cost, results)
