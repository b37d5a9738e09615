"""Scores with bootstrap intervals, beside their baselines."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from claimstream.errors import InputError

PRODUCT = "claimstream"
_RESAMPLES = 1000

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Estimate:
    """A score and its 95% interval. All three are None where the score is undefined."""

    value: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Report:
    rows: int
    # By system, then by score. `PRODUCT` comes first, and the others are baselines.
    systems: dict[str, dict[str, Estimate]]
    details: dict[str, Any] = field(default_factory=dict)
    # The product's scores on each kind of row.
    kinds: dict[str, dict[str, Estimate]] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        def flat(scores: dict[str, Estimate]) -> dict[str, Any]:
            intervals = {name: [score.low, score.high] for name, score in scores.items()}
            return {name: score.value for name, score in scores.items()} | {"intervals": intervals}

        baselines = {name: flat(scores) for name, scores in self.systems.items() if name != PRODUCT}
        kinds = {"kinds": {kind: flat(scores) for kind, scores in self.kinds.items()}} if self.kinds else {}
        return {
            "rows": self.rows,
            **flat(self.systems[PRODUCT]),
            "baselines": baselines,
            **kinds,
            **self.details,
        }


def estimate(scores_of: Callable[[Rows], Mapping[str, float]], rows: int) -> dict[str, Estimate]:
    """`scores_of` scores a choice of rows, with NaN for the undefined. Systems share their resamples."""
    if not rows:
        raise InputError("The file has no rows to score.")
    samples = [
        scores_of(choice) for choice in np.random.default_rng(0).integers(rows, size=(_RESAMPLES, rows))
    ]
    return {
        name: Estimate(None, None, None)
        if np.isnan(value)
        else Estimate(
            round(float(value), 4),
            *np.nanpercentile([s[name] for s in samples], [2.5, 97.5]).round(4).tolist(),
        )
        for name, value in scores_of(np.arange(rows)).items()
    }


def estimate_means(columns: Mapping[str, Any]) -> dict[str, Estimate]:
    """For scores that are plain means over the rows."""
    arrays = {name: np.asarray(column, float) for name, column in columns.items()}
    return estimate(
        lambda rows: {name: a[rows].mean() for name, a in arrays.items()}, len(next(iter(arrays.values())))
    )


def share(flags: NDArray[Any]) -> float:
    return float(flags.mean()) if len(flags) else float("nan")
