"""Decide a verdict from passages: the likeliest if it is likely enough, or else `not_enough_evidence`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from claimstream.models.mil import CONFLICTING, NOT_ENOUGH, REFUTED, SUPPORTED, VERDICTS
from claimstream.models.probability import logit, sigmoid, softmax
from claimstream.pipeline.verify.reading import Reading
from claimstream.schemas.manifest import Calibration
from claimstream.schemas.results import Verdict

NEUTRAL = "The closest passages neither support nor refute the claim."
# From this probability, a document is credible on its side.
_CREDIBLE = 0.9


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    probabilities: dict[Verdict, float]
    reason: str | None  # why the verdict is `not_enough_evidence`

    @property
    def is_unsure(self) -> bool:
        """The passages lean to a verdict, and it is not given."""
        return self.reason not in (None, NEUTRAL)


@dataclass(frozen=True)
class Rules:
    """How a classifier's readings become verdicts."""

    calibration: Calibration | None = None
    min_confidence: float = 0.5
    finds_conflicts: bool = True

    def decide(self, reading: Reading, denies: bool = False, may_be_rated_false: bool = False) -> Decision:
        """The verdict on the statement that was read. `denies` says that the claim is its opposite."""
        probabilities = self._probabilities(reading)
        best = NOT_ENOUGH if reading.is_screened_out else int(probabilities.argmax())
        least = self._least_confidence(refutes=best == REFUTED or (best == SUPPORTED and denies))
        reason = None
        if best == NOT_ENOUGH:
            reason = NEUTRAL
        elif probabilities[best] < least:
            reason = (
                f"The passages lean to {VERDICTS[best]} at {probabilities[best]:.0%}, short of {least:.0%}."
            )
        elif best == SUPPORTED and all(instance.holds_rumour for instance in reading.bag.instances):
            reason = "The passages only report that others make this claim."
        elif best == SUPPORTED and may_be_rated_false:
            reason = "The passages support the claim, but a fact-check rates a very similar one false."
        by_verdict = dict(zip(VERDICTS, probabilities.round(4).tolist(), strict=True))
        return Decision(VERDICTS[NOT_ENOUGH if reason else best], by_verdict, reason)

    def _probabilities(self, reading: Reading) -> NDArray[Any]:
        if reading.is_screened_out:
            # An instance may seem to take a side and still be dropped, as too likely about another matter.
            lead = int(reading.neutrality.argmin())
            probabilities = reading.stances[lead] * reading.bag.instances[lead].relevance
            probabilities[NOT_ENOUGH] = reading.neutrality[lead]
            return np.asarray(probabilities)
        logits = reading.logits
        if fitted := self.calibration:
            # Features have been added since the first release, whose calibrations use only the first ones.
            logits = (
                fitted.coefficients @ features(reading)[: len(fitted.coefficients[0])] + fitted.intercepts
            )
        # Each document is read alone, so no logit can say that two of them disagree.
        both = float(_strongest(reading)[[SUPPORTED, REFUTED]].min())
        if not self.finds_conflicts or both < _CREDIBLE:
            return softmax(logits)
        return np.asarray(both * np.eye(len(VERDICTS))[CONFLICTING] + (1 - both) * softmax(logits))

    def _least_confidence(self, refutes: bool) -> float:
        """Calling a true claim false is the error that hurts, so `refuted` has more to prove."""
        if not (refutes and self.calibration and self.min_confidence):
            return self.min_confidence
        raised = sigmoid(logit(self.min_confidence) + np.log(self.calibration.refuted_odds))
        return max(self.min_confidence, float(raised))


def features(reading: Reading) -> NDArray[Any]:
    """What calibration sees: the bag's probabilities, the best instance on each side, the best relevance."""
    strongest = _strongest(reading)
    relevance = max(instance.relevance for instance in reading.bag.instances)
    return logit(
        [
            *softmax(reading.logits),
            strongest[SUPPORTED],
            strongest[REFUTED],
            relevance,
            strongest[CONFLICTING],
        ]
    )


def _strongest(reading: Reading) -> NDArray[Any]:
    return np.asarray(reading.stances[reading.is_counted].max(axis=0))
