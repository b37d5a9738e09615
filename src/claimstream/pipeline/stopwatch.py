from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from threading import Lock

from claimstream.models.overlap import working_clock


class Stopwatch:
    """Shares each stage's time on a batch among the posts that went through it."""

    def __init__(self) -> None:
        self._spent: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._lock = Lock()  # two slices may hold claims of one post

    @contextmanager
    def stage(self, name: str, rows: Collection[int]) -> Iterator[None]:
        start = working_clock()
        yield
        milliseconds = (working_clock() - start) * 1000
        with self._lock:
            for row in rows:
                self._spent[row][name] += milliseconds / len(rows)

    def timings(self, row: int) -> dict[str, float]:
        spent = {**self._spent[row], "total": sum(self._spent[row].values())}
        return {name: round(milliseconds, 2) for name, milliseconds in spent.items()}
