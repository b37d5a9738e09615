"""Rank a post's sentences by how likely they are to hold its claim."""

from bisect import bisect_left
from collections.abc import Sequence

from claimstream.english.excerpts import Span, candidate_spans
from claimstream.english.words import WORD
from claimstream.models.tokens import Extractor


def rank_spans(posts: Sequence[str], extractor: Extractor) -> list[list[Span]]:
    """For each cleaned post, stretches that do not overlap, best first. A post with words has one."""
    spans = [candidate_spans(post) for post in posts]
    # A post of one sentence, as many are, leaves the network nothing to choose.
    several = [number for number, found in enumerate(spans) if len(found) > 1]
    word_cost = extractor.weights.threshold(default=0.07)
    for number, chances in zip(several, extractor.chances([posts[n] for n in several]), strict=True):
        spans[number] = _best_first(posts[number], spans[number], chances, word_cost)
    return spans


def _best_first(post: str, spans: list[Span], chances: dict[int, float], word_cost: float) -> list[Span]:
    """A stretch scores the sum of its distinct words' chances, less a cost for each word."""
    words = [(word.start(), word[0].lower()) for word in WORD.finditer(post)]

    def score(span: Span) -> float:
        inside = words[bisect_left(words, (span[0], "")) : bisect_left(words, (span[1], ""))]
        worth = {word: chances.get(position, 0.0) for position, word in reversed(inside)}
        return sum(worth.values()) - word_cost * len(inside)

    kept: list[Span] = []
    taken: set[int] = set()
    for span in sorted(spans, key=lambda span: -score(span)):
        if taken.isdisjoint(range(*span)):
            kept.append(span)
            taken.update(range(*span))
    return kept
