"""The `claimstream` command, with models that go wrong on cue: `python -m benchmarks.faulty FOLDER worker`.

A file in FOLDER that is named after a fault makes it strike the next batch, in whichever worker takes that.
`kill-search`, `kill-recheck` and `freeze-recheck` strike a batch of jobs, between its models and its commit.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from claimstream.checker import Checker
from claimstream.claim_checker import ClaimChecker
from claimstream.cli.app import main
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result

POISON = "This post kills whichever worker reads it."


def inject_faults(cues: Path) -> None:
    check = Checker.check
    broken = False

    def faulty_check(checker: Checker, posts: Sequence[Post | str], **options: Any) -> list[Result]:
        nonlocal broken
        if from_ledger := [post.text for post in posts if isinstance(post, Post)]:
            if POISON in from_ledger or _take(cues / "kill"):
                os.kill(os.getpid(), signal.SIGKILL)
            elif _take(cues / "freeze"):
                os.kill(os.getpid(), signal.SIGSTOP)
            elif _take(cues / "hang"):
                ThreadPoolExecutor().submit(threading.Event().wait).result()  # models run in pools
            elif _take(cues / "break"):
                broken = True
        if broken:
            raise RuntimeError("the device is lost")
        return check(checker, posts, **options)

    Checker.check = faulty_check  # type: ignore[method-assign, assignment]
    for job in ("search", "recheck"):
        setattr(ClaimChecker, job, _struck_at_its_end(getattr(ClaimChecker, job), cues))


def _struck_at_its_end(job: Callable[..., object], cues: Path) -> Callable[..., object]:
    def faulty_job(*arguments: object) -> object:
        outcome = job(*arguments)
        for fault, number in (("kill", signal.SIGKILL), ("freeze", signal.SIGSTOP)):
            if _take(cues / f"{fault}-{job.__name__}"):
                os.kill(os.getpid(), number)
        return outcome

    return faulty_job


def _take(cue: Path) -> bool:
    try:
        cue.unlink()
    except FileNotFoundError:
        return False
    return True


if __name__ == "__main__":
    inject_faults(Path(sys.argv.pop(1)))
    main()
