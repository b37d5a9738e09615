"""One line of progress, with rate and time left: redrawn in a terminal, and now and then in a log."""

import time
from collections import deque
from typing import Self

from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from claimstream.cli.console import err
from claimstream.printing import duration

_RATE_SECONDS = 60
_FIRST_LOG_SECONDS = 2
_LOG_SECONDS = 15


class Meter:
    def __init__(self, title: str) -> None:
        self._title = title
        self._live = Live(console=err, auto_refresh=False, transient=True)
        self._samples: deque[tuple[float, int]] = deque()
        self._log_at = time.monotonic() + _FIRST_LOG_SECONDS

    def __enter__(self) -> Self:
        if err.is_terminal:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def show(self, done: int, total: float | None, *, exact: bool = True) -> None:
        """`total` is None where it is unknown, and not `exact` where it is judged from bytes read."""
        line = f"{self._title}: {done:,}" + (f" of {total:,.0f}" if total and exact else "") + " posts"
        if rate := self._rate(done):
            line += f", {rate:,.{1 if rate < 100 else 0}f} a second"
            line += f", {duration((total - done) / rate)} left" if total else ""
        if err.is_terminal:
            row = Table.grid(padding=(0, 1))
            row.add_row(ProgressBar(total, done, width=20), Text(line))
            self._live.update(row, refresh=True)
        elif time.monotonic() >= self._log_at:
            self._log_at = time.monotonic() + _LOG_SECONDS
            err.print(line, soft_wrap=True)

    def _rate(self, done: int) -> float:
        now, samples = time.monotonic(), self._samples
        # The time before the first result goes to loading models, and says nothing of the rate.
        if len(samples) == 1 and samples[0][1] == done:
            samples.clear()
        samples.append((now, done))
        while len(samples) > 2 and samples[1][0] < now - _RATE_SECONDS:
            samples.popleft()
        then, done_then = samples[0]
        return max(done - done_then, 0) / (now - then) if now > then else 0
