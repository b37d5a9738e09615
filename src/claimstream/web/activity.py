"""The overview's figures: rates, latency percentiles and the time to drain, from the ledger's buckets."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile
from statistics import median_low

from claimstream.printing import duration
from claimstream.schemas.results import Status
from claimstream.store.counters import ACCEPTED, LATENCY_BOUNDS_MS, verdict_name
from claimstream.store.reports.charts import Activity
from claimstream.web import wording
from claimstream.web.charts import Chart, Series, Tick, draw

_OUTCOMES = (Status.CHECKED, Status.NO_CLAIM, Status.UNSUPPORTED_LANGUAGE, Status.FAILED)
_FLOW = (
    "queue",
    "clean",
    "translate",
    "detect",
    "extract",
    "normalize",
    "group",
    "retrieve",
    "match",
    "rerank",
    "classify",
    "search",
)
_LOWER_BOUNDS = dict(zip(LATENCY_BOUNDS_MS, (0, *LATENCY_BOUNDS_MS), strict=False))

END_TO_END = "end_to_end"


@dataclass(frozen=True, slots=True)
class Window:
    label: str
    step: int
    steps: int
    tick_every: int


WINDOWS = {
    "5m": Window("5 min", step=10, steps=30, tick_every=6),
    "1h": Window("1 hour", step=60, steps=60, tick_every=15),
    "24h": Window("24 hours", step=3600, steps=24, tick_every=6),
    "30d": Window("30 days", step=86_400, steps=30, tick_every=10),
}


@dataclass(frozen=True, slots=True)
class Rates:
    """Posts a second."""

    accepted: float
    finished: float
    sustained: float  # arrivals, less a burst such as a file's, which will not come again

    def seconds_to_drain(self, pending: int) -> float | None:
        """None while the backlog is not shrinking."""
        return pending / (self.finished - self.sustained) if self.finished > self.sustained else None


@dataclass(frozen=True, slots=True)
class Latency:
    """In seconds. `marks` places the three on a logarithmic scale that every stage shares, from 0 to 100."""

    stage: str
    p50: float
    p95: float
    p99: float
    marks: Sequence[float]


def recent_rates(recent: Activity) -> Rates:
    """Counts from the first step in which anything happened, so that a start does not read as slowness."""
    step, counts = recent.timeline.step, list(dropwhile(lambda counts: not counts, recent.timeline.counts))
    seconds = max(step * (len(counts) - 1) + recent.elapsed, step)
    return Rates(
        accepted=recent.timeline.total(ACCEPTED) / seconds,
        finished=sum(map(recent.timeline.total, _OUTCOMES)) / seconds,
        sustained=median_low([each[ACCEPTED] for each in counts[:-1]] or [0]) / step,
    )


def post_chart(activity: Activity, window: Window) -> Chart:
    finished = [_series(activity, status, status) for status in _OUTCOMES]
    return draw(*_axis(activity, window), finished, [_series(activity, ACCEPTED, ACCEPTED)])


def verdict_chart(activity: Activity, window: Window) -> Chart:
    bars = [_series(activity, name, verdict_name(name)) for name in wording.VERDICTS]
    return draw(*_axis(activity, window), bars)


def latencies(activity: Activity) -> list[Latency]:
    """In the order of the flow. `total` is left out: it is the sum of the others."""
    stages = sorted(
        activity.latencies.keys() - {"total"},
        key=lambda stage: (stage == END_TO_END, _FLOW.index(stage) if stage in _FLOW else len(_FLOW), stage),
    )
    found = {
        stage: [percentile(activity.latencies[stage], rank) for rank in (50, 95, 99)] for stage in stages
    }
    longest = math.log1p(max((times[-1] for times in found.values()), default=0))
    return [
        Latency(
            stage, p50 / 1000, p95 / 1000, p99 / 1000, [100 * math.log1p(ms) / longest for ms in found[stage]]
        )
        for stage, (p50, p95, p99) in found.items()
    ]


def percentile(bins: Mapping[int, int], rank: float) -> float:
    """Takes the times in a bin to be spread evenly over it."""
    wanted = rank / 100 * sum(bins.values())
    for bound, count in sorted(bins.items()):
        if count >= wanted:
            return _LOWER_BOUNDS[bound] + (bound - _LOWER_BOUNDS[bound]) * wanted / count
        wanted -= count
    return max(bins)


def _series(activity: Activity, name: str, counter: str) -> Series:
    step, counts = activity.timeline.step, [each[counter] for each in activity.timeline.counts]
    # Batches commit in bursts, so a step that has only just begun would give a spike.
    rates = [*(count / step for count in counts[:-1]), counts[-1] / max(activity.elapsed, step / 2)]
    return Series(name, wording.term(name), rates, counts)


def _axis(activity: Activity, window: Window) -> tuple[list[str], list[Tick]]:
    """Times count back from now, so that they read the same in every time zone."""

    def back(steps: int) -> str:
        return f"{duration(steps * window.step)} ago" if steps else "now"

    ticks = [
        Tick(100 * (1 - steps / window.steps), back(steps))
        for steps in range(0, window.steps, window.tick_every)
    ]
    return [back(steps) for steps in reversed(range(len(activity.timeline.counts)))], ticks
