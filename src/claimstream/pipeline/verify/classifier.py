"""Have an NLI model read each instance of a bag against its claim."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from claimstream.english.facts import compare_dates, compare_quantities, find_facts
from claimstream.models.backends.protocols import Floats
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.monitoring.logs import get_logger
from claimstream.pipeline.verify.bags import Bag
from claimstream.schemas.manifest import Pooling, Stage
from claimstream.settings import Settings

log = get_logger(__name__)


def classifier_inputs(
    claim: str, texts: Sequence[str], pooling: Pooling, notes: bool = False
) -> list[tuple[str, str]]:
    """Premise and hypothesis for each instance.

    Classifiers that the first release trained expect `notes` after the claim, on how its figures compare.
    """
    premises = [" ".join(texts)] if pooling is Pooling.CONCATENATION else texts
    return [(text, claim + _note(claim, text) if notes else claim) for text in premises]


def _note(claim: str, passage: str) -> str:
    facts = find_facts(claim), find_facts(passage)
    outcomes = {"figures": compare_quantities(*facts), "dates": compare_dates(*facts)}
    return "".join(f" [{kind} {outcome}]" for kind, outcome in outcomes.items() if outcome)


class Classifier:
    def __init__(self, settings: Settings, name: str) -> None:
        self._settings = settings
        self.weights = find_weights(Stage.VERDICTS, name)
        self.pooling = settings.pooling or self.weights.manifest.pooling
        if not self.weights.trained:
            log.warning(
                "The classifier is untrained, and its verdicts are close to chance. "
                "Run `claimstream train verdicts` and set CLAIMSTREAM_VERDICTS_MODEL",
                model=self.weights.name,
            )

    def read(self, bags: Sequence[Bag]) -> list[Floats]:
        """For each bag, which must not be empty, a row for each instance: four logits and an attention score.

        Concatenation reads a bag as one text, and its one row stands for every instance.
        """
        notes = self.weights.manifest.reads_notes
        inputs = [classifier_inputs(bag.claim, bag.texts, self.pooling, notes) for bag in bags]
        outputs = iter(self._encoder.encode([pair for pairs in inputs for pair in pairs]) if bags else ())
        rows = [np.array([next(outputs) for _ in pairs]) for pairs in inputs]
        return [
            np.broadcast_to(some, (len(bag.instances), some.shape[1]))
            for bag, some in zip(bags, rows, strict=True)
        ]

    @cached_property
    def _encoder(self) -> Encoder:
        """Loaded when a claim first needs it, as the decider takes seconds and a gigabyte."""
        return Encoder(self.weights, choose_runtime(self._settings))
