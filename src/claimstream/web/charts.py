"""The geometry of charts, in percentages, so that they fill any width while their text keeps its size."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from claimstream.printing import number

_MOST_GRIDLINES = 4


@dataclass(frozen=True, slots=True)
class Series:
    name: str  # also its CSS class
    label: str
    values: Sequence[float]
    counts: Sequence[int] | None = None  # if the values are rates: what was counted in each step

    @property
    def total(self) -> float:
        return sum(self.counts or self.values)

    def readout(self, index: int) -> str:
        value = number(self.values[index])
        return (
            f"{self.label}: {number(self.counts[index])} ({value} a second)"
            if self.counts
            else f"{self.label}: {value}"
        )


@dataclass(frozen=True, slots=True)
class Tick:
    at: float
    label: str


@dataclass(frozen=True, slots=True)
class Segment:
    name: str
    top: float
    height: float


@dataclass(frozen=True, slots=True)
class Column:
    """One step of time. `readout` is what hovering over it says."""

    left: float
    segments: Sequence[Segment]
    readout: str


@dataclass(frozen=True, slots=True)
class Chart:
    lines: Mapping[str, str]  # the points of each line, by the name of its series
    legend: Sequence[Series]
    columns: Sequence[Column]
    x_ticks: Sequence[Tick]
    y_ticks: Sequence[Tick]
    is_empty: bool

    @property
    def column_width(self) -> float:
        return 100 / len(self.columns)


def draw(
    times: Sequence[str],
    x_ticks: Sequence[Tick],
    bars: Sequence[Series],
    lines: Sequence[Series] = (),
    *,
    whole: bool = False,
) -> Chart:
    """Stacked bars under lines, with a value for each of `times`. `whole` keeps the axis to whole numbers."""
    stacks = list(zip(*(series.values for series in bars), strict=True))
    highest = max([*map(sum, stacks), *(value for series in lines for value in series.values)])
    gridlines = _gridlines(highest or 1, whole)
    scale, width = 100 / gridlines[-1], 100 / len(times)
    legend = [*lines, *bars]

    def column(index: int) -> Column:
        stack = stacks[index]
        segments = [
            Segment(
                series.name, round(100 - scale * sum(stack[: level + 1]), 2), round(scale * stack[level], 2)
            )
            for level, series in enumerate(bars)
            if stack[level]
        ]
        figures = (one.readout(index) for one in legend if one.values[index])
        return Column(round(index * width, 3), segments, "\n".join([times[index], *figures]))

    def points(series: Series) -> str:
        # The last step is still running, and a line that followed it would seem to plunge.
        heights = enumerate(100 - scale * value for value in series.values[:-1])
        return " ".join(f"{(index + 0.5) * width:.2f},{y:.2f}" for index, y in heights)

    return Chart(
        lines={series.name: points(series) for series in lines},
        legend=legend,
        columns=[column(index) for index in range(len(times))],
        x_ticks=x_ticks,
        y_ticks=[Tick(round(100 - scale * value, 2), f"{value:,.10g}") for value in gridlines],
        is_empty=not highest,
    )


def _gridlines(highest: float, whole: bool) -> list[float]:
    """From zero to the first round value that holds `highest`."""
    least = max(highest / _MOST_GRIDLINES, 1 if whole else 0.001)
    power = 10 ** math.floor(math.log10(least))
    gap = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    return [gap * index for index in range(math.ceil(highest / gap) + 1)]
