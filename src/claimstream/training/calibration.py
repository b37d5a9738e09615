"""Fit the probabilities and the point of abstention, on claims that the classifier did not learn from."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from statistics import fmean
from typing import Any

from more_itertools import map_reduce
from sklearn.linear_model import LogisticRegression

from claimstream.evaluation.datasets import LabelledClaim
from claimstream.evaluation.pool import Pool, as_passages, without
from claimstream.models.mil import VERDICTS
from claimstream.pipeline.verify.classifier import Reading
from claimstream.pipeline.verify.decision import decide, features
from claimstream.pipeline.verify.verifier import Verifier
from claimstream.schemas.manifest import Calibration
from claimstream.schemas.results import Verdict
from claimstream.settings import Settings
from claimstream.training.bags import three_way_files
from claimstream.training.generated.pairs import generate_bags
from claimstream.training.ownership import evidence_of_lookalikes

_MIN_CONFIDENCES = (0.7, 0.675, 0.65, 0.625, 0.6, 0.575, 0.55, 0.525, 0.5)
_REFUTED_ODDS = (1, 1.25, 1.5, 2, 2.5, 3, 4, 6, 10)
# Of the claims that find a relevant passage. It leaves a little over half of all claims settled.
_LEAST_COVERAGE = 0.55
# Users are promised 10%. Measured on a hundred true claims, 4% has that as its interval's upper end.
_TRUE_CLAIMS_REFUTED = 0.04
_GENERATED_SHARE = 0.3
# Every claim is also read without its evidence. At full weight, those readings would teach only to abstain.
_ABSENT_WEIGHT = 0.1
_SETTLED = {Verdict.SUPPORTED, Verdict.REFUTED}
ABSENT, GENERATED = "absent", "generated"


@dataclass(frozen=True)
class HeldOutCase:
    """A held-out claim, as the product read it. `origin` is its file, `ABSENT` or `GENERATED`."""

    origin: str
    verdict: Verdict
    claim: str
    reading: Reading
    relevances: tuple[float, ...]


def calibrate(claims: Sequence[LabelledClaim], corpus: Sequence[str], settings: Settings) -> dict[str, Any]:
    return fit(read_cases(claims, corpus, settings), three_way_files(claims))


def read_cases(
    claims: Sequence[LabelledClaim], corpus: Sequence[str], settings: Settings
) -> list[HeldOutCase]:
    """Each claim with its evidence in the index and without, and generated ones for the clear-cut end."""
    pool = Pool(settings, [*corpus, *(text for claim in claims for text in claim.evidence)])
    found = pool.search(
        settings, [claim.text for claim in claims], evidence_of_lookalikes(claims, pool.embedder)
    )
    absent = without(found, [claim.evidence for claim in claims])
    generated = generate_bags(int(_GENERATED_SHARE * len(claims)), claims, random.Random(0))
    rows = [
        *((c.file, c.verdict, c.text, passages) for c, passages in zip(claims, found, strict=True)),
        *(
            (ABSENT, Verdict.NOT_ENOUGH_EVIDENCE, c.text, p)
            for c, p in zip(claims, absent, strict=True)
            if c.evidence
        ),
        *((GENERATED, bag.verdict, bag.claim, as_passages(bag.passages)) for bag in generated if bag.verdict),
    ]
    verifier = Verifier(settings)
    bags = verifier.rerank([row[2] for row in rows], [row[3] for row in rows])
    filled = [(row, bag) for row, bag in zip(rows, bags, strict=True) if bag.passages]
    readings = verifier.classifier.read([bag.claim for _, bag in filled], [bag.texts for _, bag in filled])
    return [
        HeldOutCase(*row[:3], reading, bag.relevances)
        for (row, bag), reading in zip(filled, readings, strict=True)
    ]


def fit(cases: Sequence[HeldOutCase], three_way: set[str]) -> dict[str, Any]:
    """The probabilities, the bar for `refuted`, then the strictest confidence that settles enough claims."""
    four_way = [case for case in cases if case.origin not in three_way]
    if {case.verdict for case in four_way} != set(Verdict):
        return {}  # too little to fit on, so the network's own probabilities stand
    model = LogisticRegression(max_iter=1000).fit(
        [features(case.reading, case.relevances) for case in four_way],
        [VERDICTS.index(case.verdict) for case in four_way],
        sample_weight=_weights(four_way),
    )
    true_claims = [case for case in cases if case.verdict is Verdict.SUPPORTED and case.origin != GENERATED]
    for odds in _REFUTED_ODDS:
        calibration = Calibration(
            coefficients=model.coef_.round(4).tolist(),
            intercepts=model.intercept_.round(4).tolist(),
            refuted_odds=odds,
        )
        if _most_refuted(true_claims, calibration, min(_MIN_CONFIDENCES)) <= _TRUE_CLAIMS_REFUTED:
            break
    largest_file = _largest_file(four_way)
    for least in _MIN_CONFIDENCES:
        if (coverage := _share_given(_SETTLED, largest_file, calibration, least)) >= _LEAST_COVERAGE:
            break
    refuted = _most_refuted(true_claims, calibration, least)
    return {
        "calibration": calibration,
        "threshold": least,
        "held_out_scores": {"true_claims_refuted": refuted, "coverage": coverage},
    }


def _weights(cases: Sequence[HeldOutCase]) -> list[float]:
    """A file that repeats a claim for each of its passages counts it once, or its easy rows would rule."""
    repeats = Counter((case.origin, case.claim) for case in cases if case.origin not in (ABSENT, GENERATED))
    return [
        _ABSENT_WEIGHT if case.origin == ABSENT else 1 / repeats.get((case.origin, case.claim), 1)
        for case in cases
    ]


def _largest_file(cases: Sequence[HeldOutCase]) -> Sequence[HeldOutCase]:
    files = map_reduce(
        (case for case in cases if case.origin not in (ABSENT, GENERATED)), attrgetter("origin")
    )
    return max(files.values(), key=lambda file: len({case.claim for case in file}), default=cases)


def _most_refuted(true_claims: Sequence[HeldOutCase], calibration: Calibration, least: float) -> float:
    """The share in the worst file, as easy files would hide a hard one in a mean."""
    files = map_reduce(true_claims, attrgetter("origin")).values()
    return max((_share_given({Verdict.REFUTED}, file, calibration, least) for file in files), default=0)


def _share_given(
    verdicts: set[Verdict], cases: Sequence[HeldOutCase], calibration: Calibration, least: float
) -> float:
    return fmean(
        decide(case.reading, case.relevances, calibration, least).verdict in verdicts for case in cases
    )
