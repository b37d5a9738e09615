"""The scores of a set of verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from claimstream.evaluation.report import Estimate, Rows, estimate, share
from claimstream.models.mil import NOT_ENOUGH, REFUTED, SUPPORTED, VERDICTS
from claimstream.schemas.results import Verdict

_BINS = 10
_FALSE_SHARE_OF_A_STREAM = 0.05


@dataclass(frozen=True)
class Answers:
    """Verdicts by their place in `VERDICTS`."""

    truth: NDArray[np.intp]
    given: NDArray[np.intp]
    confidence: NDArray[Any]

    @classmethod
    def of(cls, truth: Sequence[Verdict], answers: Sequence[tuple[Verdict, float]]) -> "Answers":
        given = [VERDICTS.index(verdict) for verdict, _ in answers]
        return cls(
            np.array([*map(VERDICTS.index, truth)]), np.array(given), np.array([c for _, c in answers])
        )

    def __getitem__(self, rows: Rows) -> "Answers":
        return Answers(self.truth[rows], self.given[rows], self.confidence[rows])

    def estimates(self) -> dict[str, Estimate]:
        # Only verdicts that the file has count towards F1, and the same ones in every resample.
        classes = np.unique(self.truth)
        return estimate(lambda rows: self[rows].scores(classes), len(self.truth))

    def scores(self, classes: NDArray[np.intp]) -> dict[str, float]:
        counts = self.confusion()
        true, called = counts.sum(axis=1), counts.sum(axis=0)
        f1 = 2 * counts.diagonal() / np.maximum(true + called, 1)
        false_refuted, true_refuted = (
            share(self.given[self.truth == kind] == REFUTED) for kind in (REFUTED, SUPPORTED)
        )
        caught, slandered = (
            _FALSE_SHARE_OF_A_STREAM * false_refuted,
            (1 - _FALSE_SHARE_OF_A_STREAM) * true_refuted,
        )
        return {
            "macro_f1": f1[classes].mean(),
            "weighted_f1": f1 @ true / true.sum(),
            **{f"f1_{VERDICTS[kind]}": f1[kind] for kind in classes},
            "accuracy": share(self._right),
            "coverage": share(self._settled),
            "precision": share(self._right[self._settled]),
            "abstained": share(self.given == NOT_ENOUGH),
            "true_claims_refuted": true_refuted,
            "refuted_precision_at_5_percent_false": caught / (caught + slandered)
            if caught + slandered
            else np.nan,
            "calibration_error": sum(n * abs(said - right) for said, right, n in self.reliability())
            / len(self.truth),
        }

    def confusion(self) -> NDArray[np.intp]:
        """Rows are the labels, and columns the verdicts given."""
        size = len(VERDICTS)
        return np.bincount(self.truth * size + self.given, minlength=size * size).reshape(size, size)

    def reliability(self) -> list[tuple[float, float, int]]:
        """For each tenth of confidence that is used: its mean, the share that was right, and the count."""
        bins = np.minimum(self.confidence * _BINS, _BINS - 1).astype(int)
        counts, said, right = (
            np.bincount(bins, weights, _BINS) for weights in (None, self.confidence, self._right)
        )
        return [
            (float(s / n), float(r / n), int(n)) for s, r, n in zip(said, right, counts, strict=True) if n
        ]

    def precision_against_coverage(self) -> list[dict[str, float]]:
        """What is left as the least confidence rises."""
        return [
            {
                "min_confidence": least,
                "coverage": round(share(kept), 4),
                "precision": round(share(self._right[kept]), 4),
            }
            for least in (0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
            if (kept := self._settled & (self.confidence >= least)).any()
        ]

    @property
    def _right(self) -> NDArray[np.bool_]:
        return np.asarray(self.given == self.truth)

    @property
    def _settled(self) -> NDArray[np.bool_]:
        return np.asarray((self.given == SUPPORTED) | (self.given == REFUTED))
