"""Decide whether two claims say the same thing. Both `group` and `match` ask this."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from claimstream.english.days import with_dates_for_days
from claimstream.english.particulars import may_be_same
from claimstream.english.rumours import replaced_word
from claimstream.english.spelling import has_same_words
from claimstream.english.units import NUMBER_WORDS
from claimstream.models.embedder import Embedder
from claimstream.models.mil import REFUTED, SUPPORTED
from claimstream.models.probability import softmax
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.schemas.claims import StoredClaim
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings

# The inner product from which two claims are worth comparing.
NEAR = 0.75

_MOST_TESTED = 2
_LEAST_ENTAILMENT = 0.6
_SYNONYMS = 0.5


class Sameness:
    """Uses a plain NLI model, as the verdict classifier has learnt to doubt what sounds like a rumour."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.weights = find_weights(Stage.VERDICTS, settings.sameness_model)

    def find_twin(self, claim: StoredClaim, near: Iterable[StoredClaim]) -> StoredClaim | None:
        """The first of the near claims that says all that `claim` says, and no more."""
        allowed = (other for other in near if _may_merge(claim, other))
        tested = islice(allowed, _MOST_TESTED)
        return next((other for other in tested if self.are_same(_wording(claim), _wording(other))), None)

    def are_same(self, text: str, other: str) -> bool:
        """The rules have the first say, as NLI models let "15" entail "50"."""
        return has_same_words(text, other) or (
            may_be_same(text, other)
            and not self._changes_a_word(text, other)
            and min(self.read([(text, other), (other, text)])[:, 0]) >= _LEAST_ENTAILMENT
        )

    def read(self, pairs: Sequence[tuple[str, str]]) -> NDArray[Any]:
        """For each pair, how likely it is that the first entails the second, and that it contradicts it."""
        # The last output is a weight for pooling, and no label.
        logits = np.array(self._encoder.encode(pairs))[:, :-1]
        return softmax(logits)[:, [SUPPORTED, REFUTED]]

    def _changes_a_word(self, text: str, other: str) -> bool:
        """NLI models also let "treats" entail "prevents". The two words' vectors are far apart, though."""
        pair = replaced_word(text, other)
        if pair is None or not all(word.isalpha() and word not in NUMBER_WORDS for word in pair):
            return False
        mine, theirs = self._embedder.embed(pair)
        return bool(mine @ theirs < _SYNONYMS)

    @cached_property
    def _embedder(self) -> Embedder:
        return Embedder(self._settings)

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self.weights, choose_runtime(self._settings))


def _may_merge(claim: StoredClaim, other: StoredClaim) -> bool:
    is_alike = bool(other.text) and claim.unsaid == other.unsaid
    return is_alike and may_be_same(_wording(claim), _wording(other))


def _wording(claim: StoredClaim) -> str:
    return with_dates_for_days(claim.statement)
