"""Fit the probabilities and the point of abstention, on claims that the classifier did not learn from."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np
from more_itertools import map_reduce
from sklearn.linear_model import LogisticRegression

from claimstream.evaluation.datasets import LabelledClaim, as_passages
from claimstream.models.mil import NOT_ENOUGH, VERDICTS
from claimstream.pipeline.verify.decision import Rules, features
from claimstream.pipeline.verify.reading import Reading
from claimstream.pipeline.verify.verifier import Verifier
from claimstream.schemas.manifest import Calibration
from claimstream.schemas.results import Verdict
from claimstream.settings import Settings
from claimstream.training.bags import fill_bags, three_way_files
from claimstream.training.generated.pairs import generate_bags

_MIN_CONFIDENCES = (0.5, 0.525, 0.55, 0.575, 0.6, 0.625, 0.65, 0.675, 0.7)
_REFUTED_ODDS = (1, 1.25, 1.5, 2, 2.5, 3, 4, 6, 10)
_LEAST_PRECISION = 0.87
# Users are promised 10%. Measured on a hundred true claims, 4% has that as its interval's upper end.
_TRUE_CLAIMS_REFUTED = 0.04
_ENOUGH_CLAIMS = 80
_KEPT_BY_SCREEN = 0.98
_GENERATED_SHARE = 0.1
# Every claim is also read without its evidence. At full weight, those readings would teach only to abstain.
_ABSENT_WEIGHT = 0.1
_SETTLED = {Verdict.SUPPORTED, Verdict.REFUTED}
ABSENT, GENERATED = "absent", "generated"


@dataclass(frozen=True)
class HeldOutCase:
    """A held-out claim, as the product read it. `origin` is its file, `ABSENT` or `GENERATED`."""

    origin: str
    verdict: Verdict
    reading: Reading

    @property
    def claim(self) -> str:
        return self.reading.bag.claim

    @property
    def can_be_settled(self) -> bool:
        return self.verdict in _SETTLED and self.origin != GENERATED


def calibrate(claims: Sequence[LabelledClaim], corpus: Sequence[str], settings: Settings) -> dict[str, Any]:
    return fit(read_cases(claims, corpus, settings), three_way_files(claims))


def read_cases(
    claims: Sequence[LabelledClaim], corpus: Sequence[str], settings: Settings
) -> list[HeldOutCase]:
    """Each claim with its evidence in the index and without, and generated ones for the clear-cut end."""
    filled, lacking = fill_bags(claims, corpus, settings, absent=[not claim.story for claim in claims])
    generated = [
        bag
        for bag in generate_bags(int(_GENERATED_SHARE * len(claims)), claims, random.Random(0))
        if bag.verdict
    ]
    verifier = Verifier(settings)
    made_up = verifier.filler.fill([(bag.claim, as_passages(bag.passages), ()) for bag in generated])
    rows = [
        *((claim.file, claim.verdict, bag) for claim, bag in zip(claims, filled, strict=True)),
        *((ABSENT, Verdict.NOT_ENOUGH_EVIDENCE, bag) for bag in lacking.values()),
        *(
            (GENERATED, one.verdict or Verdict.CONFLICTING, bag)
            for one, bag in zip(generated, made_up, strict=True)
        ),
    ]
    rows = [row for row in rows if row[2].instances]
    readings = verifier.read([bag for _, _, bag in rows])
    return [HeldOutCase(*row[:2], reading) for row, reading in zip(rows, readings, strict=True)]


def fit(cases: Sequence[HeldOutCase], three_way: set[str]) -> dict[str, Any]:
    """The probabilities, then the lowest confidence at which enough verdicts are right."""
    four_way = [case for case in cases if case.origin not in three_way]
    if {case.verdict for case in four_way} != set(Verdict):
        return {}  # too little to fit on, so the network's own probabilities stand
    model = LogisticRegression(max_iter=1000).fit(
        [features(case.reading) for case in four_way],
        [VERDICTS.index(case.verdict) for case in four_way],
        sample_weight=_weights(four_way),
    )
    fitted = Calibration(
        coefficients=model.coef_.round(4).tolist(), intercepts=model.intercept_.round(4).tolist()
    )
    true_claims = [case for case in cases if case.verdict is Verdict.SUPPORTED and case.origin != GENERATED]
    real = [case for case in four_way if case.origin not in (ABSENT, GENERATED)]
    for least in _MIN_CONFIDENCES:
        for odds in _REFUTED_ODDS:
            calibration = fitted.model_copy(update={"refuted_odds": odds})
            if (refuted := _most_refuted(true_claims, Rules(calibration, least))) <= _TRUE_CLAIMS_REFUTED:
                break
        if (precision := _precision(real, Rules(calibration, least))) >= _LEAST_PRECISION:
            break
    return {
        "calibration": calibration,
        "threshold": least,
        "plainly_neutral": _plainly_neutral(cases),
        "held_out_scores": {"true_claims_refuted": refuted, "precision": precision},
    }


def _plainly_neutral(cases: Sequence[HeldOutCase]) -> float:
    """The bar for use as a screen: nearly every claim that can be settled must keep an instance under it."""
    return _bar_above([case.reading.neutrality.min() for case in cases if case.can_be_settled])


def screening_bar(ours: Sequence[HeldOutCase], theirs: Sequence[HeldOutCase], rules: Rules) -> float:
    """The bar for a screen, given the decider's readings of the same cases, and its rules.

    It counts only the claims that the decider settles rightly, so it can be lower than `_plainly_neutral`.
    """
    neutral = [
        small.reading.neutrality[large.reading.stances.argmax(axis=1) != NOT_ENOUGH].min(initial=1)
        for small, large in zip(ours, theirs, strict=True)
        if large.can_be_settled and rules.decide(large.reading).verdict is large.verdict
    ]
    return _bar_above(neutral)


def _bar_above(neutral: Sequence[float]) -> float:
    return round(float(np.quantile(neutral or [1], _KEPT_BY_SCREEN)), 4)


def _weights(cases: Sequence[HeldOutCase]) -> list[float]:
    """A file that repeats a claim for each of its passages counts it once, or its easy rows would rule."""
    repeats = Counter((case.origin, case.claim) for case in cases if case.origin not in (ABSENT, GENERATED))
    return [
        _ABSENT_WEIGHT if case.origin == ABSENT else 1 / repeats.get((case.origin, case.claim), 1)
        for case in cases
    ]


def _most_refuted(true_claims: Sequence[HeldOutCase], rules: Rules) -> float:
    """The share in the worst file, as easy files would hide a hard one. Small files count as one."""
    sizes = Counter(case.origin for case in true_claims)
    files = map_reduce(
        true_claims, lambda case: case.origin if sizes[case.origin] >= _ENOUGH_CLAIMS else ""
    ).values()
    return max(
        (fmean(rules.decide(case.reading).verdict is Verdict.REFUTED for case in file) for file in files),
        default=0,
    )


def _precision(cases: Sequence[HeldOutCase], rules: Rules) -> float:
    given = [(rules.decide(case.reading).verdict, case.verdict) for case in cases]
    right = [ours is label for ours, label in given if ours in _SETTLED]
    return fmean(right) if len(right) >= _ENOUGH_CLAIMS else 0
