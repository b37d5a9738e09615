"""Judge a claim by its passages: rerank them, classify the best few, decide, and cite."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from claimstream.english.obstacles import REASONS
from claimstream.english.words import content_words
from claimstream.models.reranker import Reranker
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.values import Evidence, Verdicts
from claimstream.pipeline.verify.classifier import Classifier
from claimstream.pipeline.verify.decision import Decision, decide
from claimstream.pipeline.verify.denials import opposite
from claimstream.schemas.claims import unsettled
from claimstream.schemas.evidence import Passage
from claimstream.schemas.results import Citation, Claim, Stance
from claimstream.schemas.values import digest
from claimstream.settings import Settings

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
    denies: bool = False

    @property
    def texts(self) -> list[str]:
        return [passage.text for passage in self.passages]


class Verifier:
    def __init__(self, settings: Settings) -> None:
        self._profile = settings.models
        self.reranker = Reranker(settings)
        self.classifier = Classifier(settings)
        self.min_confidence = self.classifier.weights.threshold(settings.min_confidence, default=0.5)
        self.version = f"{self.reranker.weights.version} {self.classifier.weights.version}"

    def verify(self, found: Sequence[Evidence], watch: Stopwatch) -> Verdicts:
        readable = [evidence for evidence in found if not evidence.claim.stored.obstacle]
        with watch.stage("rerank", {evidence.claim.row for evidence in readable}):
            statements = [evidence.claim.stored.statement for evidence in readable]
            ranked = self.rerank(statements, [one.web_passages or one.passages for one in readable])
            bags = {
                one: replace(bag, denies=one.claim.stored.denies)
                for one, bag in zip(readable, ranked, strict=True)
            }
        with watch.stage("classify", {one.claim.row for one, bag in bags.items() if bag.passages}):
            read = dict(zip(bags, self.classify(list(bags.values())), strict=True))
        verdicts = {}
        for evidence in found:
            claim = evidence.claim.stored
            verdict = (
                unsettled(claim.statement, REASONS[claim.obstacle]) if claim.obstacle else read[evidence]
            )
            verdict = opposite(verdict) if claim.denies else verdict
            verdicts[evidence.claim] = evidence.checked(
                verdict.model_copy(update={"fact_checks": evidence.matches})
            )
        return verdicts

    def warm_up(self, text: str) -> None:
        self.classify(self.rerank([text], [[Passage(id="", text=text)]], keep_best=True))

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
            _cite(bag, decide(next(readings), bag.relevances, calibration, self.min_confidence, bag.denies))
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
