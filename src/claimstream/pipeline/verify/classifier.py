"""What a bag of passages says of a claim."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from claimstream.english.facts import Agreement, compare_dates, compare_quantities, find_facts
from claimstream.models.mil import pool
from claimstream.models.probability import softmax
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.monitoring.logs import get_logger
from claimstream.schemas.manifest import Pooling, Stage
from claimstream.settings import Settings

log = get_logger(__name__)
_facts = lru_cache(maxsize=1024)(find_facts)


@dataclass(frozen=True)
class Reading:
    """Columns are the four verdicts, in order. Rows are the bag's passages."""

    logits: NDArray[Any]
    stances: NDArray[Any]
    shares: NDArray[Any]
    figures: tuple[Agreement | None, ...]
    finds_conflicts: bool = True


def classifier_inputs(
    claim: str, passages: Sequence[str], pooling: Pooling, notes: bool
) -> list[tuple[str, str]]:
    """Premise and hypothesis for each passage.

    NLI models let "15" entail "50". So figures and dates are compared by rule, and a trained network reads
    the outcome as a note after the claim. Whether the passage is about the same thing is still its own call.
    """
    texts = [" ".join(passages)] if pooling is Pooling.CONCATENATION else passages
    return [(text, claim + _note(claim, text) if notes else claim) for text in texts]


def _note(claim: str, passage: str) -> str:
    facts = _facts(claim), _facts(passage)
    outcomes = {"figures": compare_quantities(*facts), "dates": compare_dates(*facts)}
    return "".join(f" [{kind} {outcome}]" for kind, outcome in outcomes.items() if outcome)


class Classifier:
    def __init__(self, settings: Settings) -> None:
        self.weights = find_weights(Stage.VERDICTS, settings.models.verdicts_model)
        self.pooling = settings.pooling or self.weights.manifest.pooling
        self._finds_conflicts = settings.models.finds_conflicts
        self._encoder = Encoder(self.weights, choose_runtime(settings))
        if not self.weights.trained:
            log.warning(
                "The classifier is untrained, and its verdicts are close to chance. "
                "Run `claimstream train verdicts` and set CLAIMSTREAM_VERDICTS_MODEL",
                model=self.weights.name,
            )

    def read(self, claims: Sequence[str], bags: Sequence[Sequence[str]]) -> list[Reading]:
        """Every bag must hold a passage."""
        notes = self.weights.manifest.reads_notes
        inputs = [
            classifier_inputs(claim, bag, self.pooling, notes)
            for claim, bag in zip(claims, bags, strict=True)
        ]
        outputs = iter(self._encoder.encode([pair for pairs in inputs for pair in pairs]))
        return [
            self._pool(claim, bag, np.array([next(outputs) for _ in pairs]))
            for claim, bag, pairs in zip(claims, bags, inputs, strict=True)
        ]

    def _pool(self, claim: str, bag: Sequence[str], outputs: NDArray[Any]) -> Reading:
        logits, shares = pool(outputs, self.pooling, np)
        # Concatenation gives one row, which stands for every passage.
        rows = len(bag), len(logits)
        figures = tuple(compare_quantities(_facts(claim), _facts(passage)) for passage in bag)
        stances = np.broadcast_to(softmax(outputs[:, :-1]), rows)
        return Reading(logits, stances, np.broadcast_to(shares, rows), figures, self._finds_conflicts)
