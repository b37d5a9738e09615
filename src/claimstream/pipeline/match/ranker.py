"""Score how likely each fact-check that the search found is to be about a post."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from claimstream.english.words import content_words
from claimstream.models.probability import sigmoid
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.schemas.evidence import FactCheck
from claimstream.schemas.manifest import Stage
from claimstream.schemas.results import FactCheckMatch
from claimstream.settings import Settings

_LEAST_SHARED_WORDS = 2
# The logit of a candidate that shares too few words with the post to be worth reading.
_UNREAD = -10.0


class FactCheckRanker:
    """A cross-encoder reads each candidate, and a regression weighs its score against the search's order."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.weights = find_weights(Stage.MATCHING, settings.matching_model)
        self.threshold = self.weights.threshold(default=0.5)

    def likely(self, query: str, candidates: Sequence[FactCheck]) -> tuple[FactCheckMatch, ...]:
        """The likely matches, best first."""
        return tuple(match for match in self.rank(query, candidates) if match.score >= self.threshold)

    def rank(self, query: str, candidates: Sequence[FactCheck]) -> list[FactCheckMatch]:
        """`candidates` come in the search's order."""
        features = self.features(query, candidates)
        line = self.weights.manifest.calibration
        logits = features @ line.coefficients[0] + line.intercepts[0] if line else features[:, 0]
        return [
            FactCheckMatch(**dict(candidates[at]), score=round(float(sigmoid(logits[at])), 4))
            for at in np.argsort(-logits, kind="stable")
        ]

    def features(self, query: str, candidates: Sequence[FactCheck]) -> NDArray[Any]:
        """For each candidate, the cross-encoder's logit and its reciprocal rank."""
        words = content_words(query)
        texts = [candidate.searched_text for candidate in candidates]
        read = [
            at for at, text in enumerate(texts) if len(words & content_words(text)) >= _LEAST_SHARED_WORDS
        ]
        logits = np.full(len(texts), _UNREAD)
        if read:
            logits[read] = [
                output[-1] for output in self._encoder.encode([(query, texts[at]) for at in read])
            ]
        return np.column_stack([logits, 1 / np.arange(1, len(texts) + 1)])

    def warm_up(self, text: str) -> None:
        self._encoder.encode([(text, text)])

    @cached_property
    def _encoder(self) -> Encoder:
        """Loaded at first use, so a check that meets no fact-check does without it."""
        return Encoder(self.weights, choose_runtime(self._settings))
