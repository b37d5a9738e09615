"""Judge a claim by its passages: fill a bag, screen it, read it, decide, and cite."""

from collections.abc import Sequence

from claimstream.english.obstacles import REASONS
from claimstream.errors import UnavailableError
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.values import Evidence, Verdicts
from claimstream.pipeline.verify.bags import Bag, BagFiller
from claimstream.pipeline.verify.citations import cite
from claimstream.pipeline.verify.classifier import Classifier
from claimstream.pipeline.verify.decision import Rules
from claimstream.pipeline.verify.denials import opposite
from claimstream.pipeline.verify.reading import Reading, pool_reading
from claimstream.pipeline.verify.screening import read_screened, worth_reading, worth_screening
from claimstream.schemas.claims import unsettled
from claimstream.schemas.evidence import Passage
from claimstream.schemas.manifest import Pooling
from claimstream.schemas.results import Claim
from claimstream.settings import Settings

NO_RELEVANT_PASSAGE = "No passage in the evidence bears on the claim."


class Verifier:
    """The large classifier decides, after the small one has dropped neutral evidence.

    With the large one turned off, the small one decides.
    """

    def __init__(self, settings: Settings) -> None:
        profile = settings.models
        self.filler = BagFiller(settings)
        try:
            self.classifier = Classifier(settings, profile.decider_model or profile.verdicts_model)
        except UnavailableError as error:
            advice = " To go without this large model, set CLAIMSTREAM_DECIDER=false." * bool(
                profile.decider_model
            )
            raise UnavailableError(f"{error}{advice}") from error
        has_screen = (
            profile.decider_model and profile.screens and self.classifier.pooling is not Pooling.CONCATENATION
        )
        self._screen = Classifier(settings, profile.verdicts_model) if has_screen else None
        weights = self.classifier.weights
        least = weights.threshold(settings.min_confidence, default=0.5)
        self.rules = Rules(weights.manifest.calibration, least, profile.finds_conflicts)
        versions = (model.weights.version for model in (self._screen, self.classifier) if model)
        self.version = " ".join([self.filler.relevance.version, *versions])

    def verify(self, found: Sequence[Evidence], watch: Stopwatch) -> Verdicts:
        readable = [evidence for evidence in found if not evidence.claim.stored.obstacle]
        with watch.stage("rerank", {evidence.claim.row for evidence in readable}):
            bags = self.filler.fill(
                [
                    (one.claim.stored.statement, one.web_passages or one.passages, one.neighbours)
                    for one in readable
                ]
            )
        filled = {evidence: bag for evidence, bag in zip(readable, bags, strict=True) if bag.instances}
        with watch.stage("classify", {evidence.claim.row for evidence in filled}):
            readings = dict(zip(filled, self.read(list(filled.values())), strict=True))
        return {one.claim: one.checked(self._verdict(one, readings.get(one))) for one in found}

    def read(self, bags: Sequence[Bag], screened: bool = True) -> list[Reading]:
        """No bag may be empty. The decider reads only the instances that the screen lets through."""
        if not (self._screen and screened):
            return _readings(self.classifier, bags)
        bar = self._screen.weights.manifest.plainly_neutral
        bags = [worth_screening(bag, bar, self.filler.relevance.is_doubtful) for bag in bags]
        return read_screened(_readings(self._screen, bags), bar, self.classifier, self.rules)

    def may_take_a_side(self, passage: Passage, claims: Sequence[str]) -> list[bool]:
        """For each claim, whether this passage would get past the reranker and the screen."""
        bags = self.filler.fill([(claim, [passage], ()) for claim in claims])
        # A quoted rumour reads as neutral on its own. "That is false" is in the document's next passage.
        sided = {bag for bag in bags if passage.place and any(one.holds_rumour for one in bag.instances)}
        unsure = [bag for bag in bags if bag.instances and bag not in sided]
        screen = self._screen or self.classifier
        bar = screen.weights.manifest.plainly_neutral
        sided |= {one.bag for one in _readings(screen, unsure) if worth_reading(one, bar)}
        return [bag in sided for bag in bags]

    def warm_up(self, text: str) -> None:
        self.filler.relevance.warm_up(text)
        [bag] = self.filler.fill([(text, [Passage(id="", text=text)], ())], keep_best=True)
        for model in filter(None, [self._screen, self.classifier]):
            model.read([bag])

    def _verdict(self, evidence: Evidence, reading: Reading | None) -> Claim:
        claim = evidence.claim.stored
        if reading is None:
            verdict = unsettled(
                claim.statement, REASONS[claim.obstacle] if claim.obstacle else NO_RELEVANT_PASSAGE
            )
        else:
            decision = self.rules.decide(reading, claim.denies, evidence.may_be_rated_false)
            verdict = Claim(
                claim_id=claim.id,
                text=claim.statement,
                verdict=decision.verdict,
                confidence=decision.probabilities[decision.verdict],
                probabilities=decision.probabilities,
                reason=decision.reason,
                evidence=cite(reading, decision.verdict),
            )
        verdict = verdict.model_copy(update={"fact_checks": evidence.matches})
        return opposite(verdict) if claim.denies else verdict


def _readings(model: Classifier, bags: Sequence[Bag]) -> list[Reading]:
    outputs = model.read(bags)
    return [pool_reading(bag, rows, model.pooling) for bag, rows in zip(bags, outputs, strict=True)]
