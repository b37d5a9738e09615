"""How the benchmarks print what they measured."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence

from claimstream.schemas.results import Result

_NOT_STAGES = {"total", "queue", "end_to_end"}


def spread(values: Sequence[float], decimals: int = 2) -> str:
    """The median and the range."""
    middle, low, high = (f"{pick(values):.{decimals}f}" for pick in (statistics.median, min, max))
    return f"{middle} ({low} to {high})"


def stage_shares(results: Iterable[Result]) -> str:
    stages: Counter[str] = Counter()
    for result in results:
        stages.update({stage: ms for stage, ms in result.timings_ms.items() if stage not in _NOT_STAGES})
    return ", ".join(f"{stage} {spent / stages.total():.0%}" for stage, spent in stages.most_common())
