"""Keep a CPU's cores in the models while Python prepares their inputs and reads their outputs.

Two threads each take a slice of the work at a time. A model frees the interpreter's lock, so one slice's
Python runs beside the other's model. Their models queue for one set of threads, which keeps to the number
that was asked for, and fills a core as soon as a stage has no input left for it.
"""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, as_completed
from math import ceil
from time import perf_counter
from typing import TypeVar

from more_itertools import divide

Item = TypeVar("Item")
Output = TypeVar("Output")

_SLICES_AT_ONCE = 2
# The first slices' Python overlaps no model, so they should be small. But each must keep every core busy.
_ITEMS_A_CORE = 4


class SharedCores:
    """The threads on which the slices' models take turns, and a clock that shares out the time."""

    def __init__(self, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, "model")
        self._closed: Future[None] = Future()
        self._lock = threading.Lock()
        self._working = 0
        self._seconds, self._read_at = 0.0, perf_counter()

    def map(self, task: Callable[[int], None], numbers: range) -> list[None]:
        """The calling slice does not count as working until the first of its tasks starts."""
        if not numbers:
            return []
        asked = started = self.clock(joining=-1)

        def start(number: int) -> None:
            nonlocal started
            if number == numbers[0]:
                started = self.clock(joining=1)
            task(number)

        done = list(self._pool.map(start, numbers))
        _thread.queued_seconds += started - asked
        return done

    def clock(self, joining: int = 0) -> float:
        """Runs at half speed while two slices are working. `joining` changes their number from now on."""
        with self._lock:
            now = perf_counter()
            self._seconds += (now - self._read_at) / max(self._working, 1)
            self._read_at, self._working = now, self._working + joining
            return self._seconds

    def require_open(self) -> None:
        if self._closed.done():
            raise CancelledError

    def on_close(self, stop: Callable[[], None]) -> None:
        """For long work that is no model's. It is stopped at once if the cores are closed already."""
        self._closed.add_done_callback(lambda _: stop())

    def close(self) -> None:
        self._closed.set_result(None)
        self._pool.shutdown(wait=False)


class _Thread(threading.local):
    cores: SharedCores | None = None
    queued_seconds = 0.0


_thread = _Thread()


def shared_cores() -> SharedCores | None:
    """None, unless the calling thread is working on a slice."""
    return _thread.cores


def working_clock() -> float:
    """In seconds. The times that all the slices take by this clock add up to the time that has passed."""
    return _thread.cores.clock() - _thread.queued_seconds if _thread.cores else perf_counter()


def in_slices(work: Callable[[Sequence[Item]], Output], items: Sequence[Item], threads: int) -> list[Output]:
    """The output for each slice of the items, in order. With one thread or few items, there is one slice."""
    count = ceil(len(items) / (_ITEMS_A_CORE * threads))
    if threads == 1 or count < 2:
        return [work(items)]
    cores, pool = SharedCores(threads), ThreadPoolExecutor(_SLICES_AT_ONCE, "slice")

    def work_on(some: Sequence[Item]) -> Output:
        cores.require_open()
        _thread.cores = cores
        cores.clock(joining=1)
        output = work(some)
        cores.clock(joining=-1)
        return output

    try:
        slices = [pool.submit(work_on, list(some)) for some in divide(count, items)]
        for done in as_completed(slices):
            done.result()
    finally:
        # After an error or Ctrl-C, the other slice stops at its model's next input.
        cores.close()
        pool.shutdown(cancel_futures=True)
    return [done.result() for done in slices]
