"""Batches that waste little on padding and fit in memory."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from more_itertools import chunked, iter_except, map_reduce

Item = TypeVar("Item")
Output = TypeVar("Output")
Plan = Callable[[Sequence[int], int, int], Iterator[list[int]]]


def plan_batches(lengths: Sequence[int], tokens: int, threads: int = 1) -> Iterator[list[int]]:
    """Positions, longest first, in batches of at most `tokens` once padded, and at most a thread's share."""
    order = sorted(range(len(lengths)), key=lambda position: -lengths[position])
    start, share = 0, math.ceil(len(order) / threads)
    while start < len(order):
        size = max(1, min(share, tokens // max(1, lengths[order[start]])))
        yield order[start : start + size]
        start += size


def unpadded_batches(lengths: Sequence[int], tokens: int, threads: int) -> Iterator[list[int]]:
    """Batches of one length each. The largest go first, so that the threads finish together."""
    share = math.ceil(len(lengths) / threads)
    batches = [
        batch
        for length, positions in map_reduce(range(len(lengths)), lengths.__getitem__).items()
        for batch in chunked(positions, max(1, min(share, tokens // max(1, length))))
    ]
    return iter(sorted(batches, key=lambda batch: -len(batch) * lengths[batch[0]]))


def deal_batches(lengths: Sequence[int], tokens: int, threads: int) -> Iterator[list[int]]:
    """For a model to which padding costs little: batches so alike that the threads finish together."""
    order = sorted(range(len(lengths)), key=lambda position: -lengths[position])
    while order:
        size = threads * max(1, tokens // max(1, lengths[order[0]]))
        yield from filter(None, (order[first:size:threads] for first in range(threads)))
        del order[:size]


class Batcher:
    """Runs a function over batches, and gives its outputs in the inputs' order.

    With several threads, each takes whole batches. That scales better than sharing out each operation,
    as much of a small model's time goes to operations that are too short to share.
    """

    def __init__(self, tokens: int, threads: int = 1, plan: Plan = plan_batches) -> None:
        self._plan = plan
        self._tokens = tokens
        self._threads = threads
        self._map = ThreadPoolExecutor(threads, thread_name_prefix="model").map if threads > 1 else map

    def run(
        self,
        function: Callable[[list[Item]], Sequence[Output]],
        items: Sequence[Item],
        lengths: Sequence[int],
    ) -> list[Output]:
        def run_batch(batch: list[int]) -> list[Output]:
            try:
                return list(function([items[position] for position in batch]))
            except MemoryError:
                if len(batch) == 1:
                    raise
            # Outside the handler, so that the failed batch's tensors are already freed.
            half = len(batch) // 2
            self._tokens = min(self._tokens, half * lengths[batch[0]])
            return run_batch(batch[:half]) + run_batch(batch[half:])

        # One task for each thread. A task for each batch would wake this thread thousands of times.
        def drain(_: int) -> None:
            try:
                for batch in iter_except(waiting.popleft, IndexError):
                    outputs.update(zip(batch, run_batch(batch), strict=True))
            finally:
                waiting.clear()  # after an error, the other threads stop too

        waiting = deque(self._plan(lengths, self._tokens, self._threads))
        outputs: dict[int, Output] = {}
        try:
            list(self._map(drain, range(min(self._threads, len(waiting)))))
        finally:
            waiting.clear()  # and after Ctrl-C
        return [outputs[position] for position in range(len(items))]
