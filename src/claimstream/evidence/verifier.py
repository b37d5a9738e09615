"""A claim against passages: rerank what was retrieved, classify the bag, decide, and cite."""

from collections.abc import Sequence
from dataclasses import dataclass

from claimstream.models.classifier import Classifier
from claimstream.models.decision import Decision, decide
from claimstream.models.reranker import Reranker
from claimstream.schemas.claims import unsettled
from claimstream.schemas.evidence import Passage
from claimstream.schemas.results import Citation, Claim, Stance
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.text.words import content_words

MOST_CITATIONS = 3
# A passage that takes no side is cited only if it has this share of the deciding one's weight.
_LEAST_WEIGHT = 0.05
# Of a claim's content words. On held-out claims, this costs one in 40 its evidence.
_LEAST_SHARED = 0.15
_ENOUGH_SHARED_WORDS = 3
NO_RELEVANT_PASSAGE = "No passage in the evidence bears on the claim."


@dataclass(frozen=True)
class Bag:
    """A claim and the passages that the classifier reads for it, most relevant first."""

    claim: str
    passages: tuple[Passage, ...]
    relevances: tuple[float, ...]

    @property
    def texts(self) -> list[str]:
        return [passage.text for passage in self.passages]


class Verifier:
    def __init__(self, settings: Settings) -> None:
        self._profile = settings.models
        self.reranker = Reranker(settings)
        self.classifier = Classifier(settings)
        self.min_confidence = self.classifier.weights.threshold(settings.min_confidence, default=0.5)

    def rerank(
        self, claims: Sequence[str], found: Sequence[Sequence[Passage]], keep_best: bool = False
    ) -> list[Bag]:
        """A bag is empty when nothing is relevant, unless `keep_best` forbids that."""
        found = [passages[: self._profile.rerank_depth] for passages in found]
        if self._profile.drops_irrelevant and not keep_best:
            found = [_sharing_words(*row) for row in zip(claims, found, strict=True)]
        scores = self.reranker.score(claims, [[passage.text for passage in passages] for passages in found])
        return [self._fill_bag(*row, keep_best) for row in zip(claims, found, scores, strict=True)]

    def classify(self, bags: Sequence[Bag]) -> list[Claim]:
        filled = [bag for bag in bags if bag.passages]
        readings = iter(self.classifier.read([bag.claim for bag in filled], [bag.texts for bag in filled]))
        calibration = self.classifier.weights.manifest.calibration
        return [
            _cite(bag, decide(next(readings), bag.relevances, calibration, self.min_confidence))
            if bag.passages
            else unsettled(bag.claim, NO_RELEVANT_PASSAGE)
            for bag in bags
        ]

    def _fill_bag(self, claim: str, passages: Sequence[Passage], scores: list[float], keep_best: bool) -> Bag:
        ranked = sorted(range(len(scores)), key=lambda row: -scores[row])[: self._profile.bag_size]
        rows = [row for row in ranked if scores[row] >= self.reranker.threshold]
        if rows or keep_best:
            rows = (rows or ranked[:1]) if self._profile.drops_irrelevant else ranked
        return Bag(claim, tuple(passages[row] for row in rows), tuple(scores[row] for row in rows))


def _sharing_words(claim: str, passages: Sequence[Passage]) -> list[Passage]:
    """A search always finds something. This spares the reranker what is plainly about another matter."""
    words = content_words(claim)
    least = min(_LEAST_SHARED * len(words), _ENOUGH_SHARED_WORDS)
    return [passage for passage in passages if len(words & content_words(passage.text)) >= least]


def _cite(bag: Bag, decision: Decision) -> Claim:
    rows = sorted(range(len(bag.passages)), key=lambda row: -decision.weights[row])[:MOST_CITATIONS]
    least = _LEAST_WEIGHT * decision.weights[rows[0]]
    rows = [
        row for row in rows if decision.weights[row] >= least or decision.stances[row] is not Stance.NEUTRAL
    ]
    total = sum(decision.weights[row] for row in rows)
    citations = (
        Citation(
            **bag.passages[row].model_dump(),
            relevance=round(bag.relevances[row], 4),
            weight=round(decision.weights[row] / total, 4),
            stance=decision.stances[row],
        )
        for row in rows
    )
    return Claim(
        claim_id=digest(bag.claim),
        text=bag.claim,
        verdict=decision.verdict,
        confidence=decision.probabilities[decision.verdict],
        probabilities=decision.probabilities,
        reason=decision.reason,
        evidence=tuple(citations),
    )
