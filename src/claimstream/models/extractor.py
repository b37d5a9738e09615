"""Which of a post's sentences hold its claims."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from claimstream.models.backends.protocols import Floats
from claimstream.models.probability import sigmoid
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import find_weights
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings
from claimstream.text.excerpts import candidate_spans
from claimstream.text.words import WORD

_SPACE = re.compile(r"\s+")


@dataclass(frozen=True)
class Excerpt:
    """A sentence of a cleaned post, with its neighbour if it cannot stand alone."""

    text: str
    start: int
    end: int
    score: float


class Extractor:
    """The network gives each word's chance of being in a fact-checker's wording of the post's claim.

    An excerpt scores the sum of those chances, less a cost for each word that it takes to say them.
    """

    def __init__(self, settings: Settings) -> None:
        self.weights = find_weights(Stage.EXTRACTION, settings.models.extraction_model)
        self._word_cost = self.weights.threshold(default=0.07)
        self._encoder = Encoder(self.weights, choose_runtime(settings))

    def rank(self, posts: Sequence[str]) -> list[list[Excerpt]]:
        """For each cleaned post, excerpts that do not overlap, best first. A post with words has one."""
        spans = [candidate_spans(post) for post in posts]
        # A post of one sentence, as many are, leaves the network nothing to choose.
        several = [number for number, found in enumerate(spans) if len(found) > 1]
        windows = dict(zip(several, self._encoder.encode_windows([posts[n] for n in several]), strict=True))
        return [
            _without_overlaps(self._score(post, found, windows.get(number, [])))
            for number, (post, found) in enumerate(zip(posts, spans, strict=True))
        ]

    def _score(
        self, post: str, spans: list[tuple[int, int]], windows: list[tuple[Any, Floats]]
    ) -> Iterator[Excerpt]:
        chances = {
            start: chance
            for window, logits in reversed(windows)
            for (start, end), chance in zip(window.offsets, sigmoid(logits).tolist(), strict=True)
            if end > start
        }
        words = [(word.start(), word[0].lower()) for word in WORD.finditer(post)]
        for start, end in spans:
            inside = words[bisect_left(words, (start, "")) : bisect_left(words, (end, ""))]
            # Saying a word twice earns nothing.
            worth = {word: chances.get(position, 0.0) for position, word in reversed(inside)}
            score = sum(worth.values()) - self._word_cost * len(inside)
            yield Excerpt(_SPACE.sub(" ", post[start:end]), start, end, score)


def _without_overlaps(excerpts: Iterator[Excerpt]) -> list[Excerpt]:
    kept: list[Excerpt] = []
    taken: set[int] = set()
    for excerpt in sorted(excerpts, key=lambda excerpt: -excerpt.score):
        if taken.isdisjoint(characters := range(excerpt.start, excerpt.end)):
            kept.append(excerpt)
            taken.update(characters)
    return kept
