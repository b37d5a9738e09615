from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from time import perf_counter


class Stopwatch:
    """Shares each stage's time on a batch among the posts that went through it."""

    def __init__(self) -> None:
        self._spent: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))

    @contextmanager
    def stage(self, name: str, rows: Collection[int]) -> Iterator[None]:
        start = perf_counter()
        yield
        milliseconds = (perf_counter() - start) * 1000
        for row in rows:
            self._spent[row][name] += milliseconds / len(rows)

    def timings(self, row: int) -> dict[str, float]:
        spent = {**self._spent[row], "total": sum(self._spent[row].values())}
        return {name: round(milliseconds, 2) for name, milliseconds in spent.items()}
