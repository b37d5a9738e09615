"""How like a narrative's first claims a new claim is.

The cosine of two vectors cannot tell a shared story from a shared topic: every claim about one flood is like
every other. So the claim's neighbours, the other narratives that are closest to it, show what its topic is.
A shared word that they lack ("crocodile") counts for a match, and one that they have ("flood") against.
"""

from collections.abc import Collection, Sequence
from functools import cached_property
from math import log, sqrt
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from claimstream.english.guard import possible_names
from claimstream.english.words import content_words, stem
from claimstream.schemas.claims import DENIAL

Vector = NDArray[np.float32]

# All of these were chosen on the stories that `benchmarks.narrative_scores` reads.
NEIGHBOURS = 16
ON_TOPIC = 0.25  # a narrative with a lower cosine is no neighbour
_CROWDING_WEIGHT = 0.35
_CLOSEST_WEIGHT = 0.35
_WORD_WEIGHT = 0.6
_NEUTRAL_SHARE = 0.15  # a word that this share of the neighbours have counts neither way
# A topic's first claims have few neighbours, so a word's share starts from a guess that is worth two of them.
_NAME_SHARE, _WORD_SHARE, _GUESS_WORTH = 0.6, 0.1, 2
_PADDING = 3  # added to the number of words, or one word would decide a short claim


class Wording:
    """A claim as it is compared. A denial is compared as its rumour."""

    def __init__(self, text: str, vector: Vector) -> None:
        self.rumour = text.removeprefix(DENIAL)
        self.vector = vector.astype(np.float16)  # as it is stored, and half the memory

    @cached_property
    def words(self) -> set[str]:
        return content_words(self.rumour)

    @cached_property
    def names(self) -> set[str]:
        return set(map(stem, possible_names(self.rumour)))


def likeness(
    claim: Wording, founders: Sequence[Wording], neighbours: Collection[set[str]], crowding: float
) -> float:
    """Mostly the mean over the founders, and partly the closest of them.

    `neighbours` are the words that the claim shares with each neighbour. `crowding` is its cosine with
    the next narrative after the closest `NEIGHBOURS`: where many stories are told, a match must be closer.
    """
    cosines = np.array([founder.vector for founder in founders], np.float32) @ claim.vector
    weights = {word: _weight(word, claim, neighbours) for word in shared_words(claim, founders)}
    each = []
    for founder, cosine in zip(founders, cosines.tolist(), strict=True):
        shared, lengths = claim.words & founder.words, (len(claim.words), len(founder.words))
        change = sum(weights[word] for word in shared) / (sqrt(lengths[0] * lengths[1]) + _PADDING)
        change -= _CROWDING_WEIGHT * crowding
        if change < 0 and shared:
            # If one claim has all the words of the other, they share more than a topic.
            change *= 1 - len(shared) / min(lengths)
        each.append(cosine + change)
    return (1 - _CLOSEST_WEIGHT) * fmean(each) + _CLOSEST_WEIGHT * float(max(each))


def shared_words(claim: Wording, founders: Sequence[Wording]) -> set[str]:
    return {word for founder in founders for word in claim.words & founder.words}


def _weight(word: str, claim: Wording, neighbours: Collection[set[str]]) -> float:
    guess = _NAME_SHARE if word in claim.names else _WORD_SHARE
    having = sum(word in words for words in neighbours)
    share = (having + _GUESS_WORTH * guess) / (len(neighbours) + _GUESS_WORTH)
    return _WORD_WEIGHT * log(_NEUTRAL_SHARE / share)
