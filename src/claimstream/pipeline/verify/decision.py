"""Where a verdict from passages is decided: the likeliest one if it is likely enough, or else none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from claimstream.english.facts import Agreement
from claimstream.models.mil import CONFLICTING, NOT_ENOUGH, REFUTED, SUPPORTED, VERDICTS
from claimstream.models.probability import logit, sigmoid, softmax
from claimstream.pipeline.verify.classifier import Reading
from claimstream.schemas.manifest import Calibration
from claimstream.schemas.results import Stance, Verdict

# A passage takes a side from this probability, and is credible on it from the next.
_TAKES_SIDE = 0.5
_CREDIBLE = 0.9


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    probabilities: dict[Verdict, float]
    reason: str | None
    # For each passage of the bag.
    weights: list[float]
    stances: list[Stance]


def features(reading: Reading, relevances: Sequence[float]) -> NDArray[Any]:
    """What calibration sees: the bag's probabilities, the best passage on each side, the best relevance."""
    sides = reading.stances[:, [SUPPORTED, REFUTED]].max(axis=0)
    return np.concatenate([logit(softmax(reading.logits)), logit(sides), logit([max(relevances)])])


def probabilities_of(
    reading: Reading, relevances: Sequence[float], calibration: Calibration | None
) -> NDArray[Any]:
    if calibration is None:
        probabilities = softmax(reading.logits)
    else:
        probabilities = softmax(
            calibration.coefficients @ features(reading, relevances) + calibration.intercepts
        )
    # Each passage is read alone, so no logit can say that two of them disagree.
    both = _weaker_side(reading)
    return both * np.eye(len(VERDICTS))[CONFLICTING] + (1 - both) * probabilities if both else probabilities


def decide(
    reading: Reading,
    relevances: Sequence[float],
    calibration: Calibration | None,
    min_confidence: float,
    denies: bool = False,
) -> Decision:
    """The verdict on the statement that was read. `denies` says that the claim is its opposite."""
    probabilities = probabilities_of(reading, relevances, calibration)
    best = int(probabilities.argmax())
    reason = _reason_to_abstain(best, probabilities[best], reading, calibration, min_confidence, denies)
    verdict = NOT_ENOUGH if reason else best

    if verdict == NOT_ENOUGH:
        weights = np.asarray(relevances)
    elif verdict == CONFLICTING and _weaker_side(reading):
        # Each side gets half, however many passages it has.
        sides = reading.stances[:, [SUPPORTED, REFUTED]]
        weights = (sides / sides.sum(axis=0)).sum(axis=1)
    else:
        weights = reading.shares[:, verdict]
    return Decision(
        VERDICTS[verdict],
        dict(zip(VERDICTS, probabilities.round(4).tolist(), strict=True)),
        reason,
        weights.tolist(),
        [_stance(row) for row in reading.stances],
    )


def _reason_to_abstain(
    best: int,
    confidence: float,
    reading: Reading,
    calibration: Calibration | None,
    min_confidence: float,
    denies: bool,
) -> str | None:
    if best == NOT_ENOUGH:
        return "The closest passages neither support nor refute the claim."
    refutes = best == REFUTED or (best == SUPPORTED and denies)
    if refutes and calibration and min_confidence:
        # Calling a true claim false is the error that hurts, so `refuted` has more to prove.
        min_confidence = max(
            min_confidence, float(sigmoid(logit(min_confidence) + np.log(calibration.refuted_odds)))
        )
    if confidence < min_confidence:
        return f"The passages lean to {VERDICTS[best]} at {confidence:.0%}, short of {min_confidence:.0%}."
    if best == SUPPORTED and set(reading.figures) <= {Agreement.DIFFERENT}:
        return "The passages give other figures than the claim does."
    return None


def _weaker_side(reading: Reading) -> float:
    """The lesser of the best support and the best refutation, or 0 unless both are credible."""
    weaker = float(reading.stances[:, [SUPPORTED, REFUTED]].max(axis=0).min())
    return weaker if reading.finds_conflicts and weaker >= _CREDIBLE else 0


def _stance(probabilities: NDArray[Any]) -> Stance:
    if probabilities[SUPPORTED] >= _TAKES_SIDE:
        return Stance.SUPPORTS
    return Stance.REFUTES if probabilities[REFUTED] >= _TAKES_SIDE else Stance.NEUTRAL
