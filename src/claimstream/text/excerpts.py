"""The stretches of a post that could stand as a claim."""

import re
from collections.abc import Iterator
from itertools import pairwise

from claimstream.text.sentences import sentence_spans
from claimstream.text.words import WORD

Span = tuple[int, int]

MOST_WORDS = 45
# A sentence with fewer words is seldom a whole claim, and may take its neighbour along.
_FRAGMENT_WORDS = 16
_LEAST_WORDS_BEFORE_CUT = 12
_POINTS_BACK = re.compile(r"\W*(?:he|she|they|it|his|her|their|its|this|that|these|those|but|and|so)\b", re.I)
_CLAUSE_END = re.compile(r"[,;:]\s|\s[-–—|]\s|\.{2,}")


def candidate_spans(post: str) -> list[Span]:
    """Each sentence, and each pair of sentences of which one needs the other. They overlap."""
    sentences = [piece for span in sentence_spans(post) for piece in _within_limit(post, span)]
    sized = [(span, size) for span in sentences if (size := _count_words(post, *span))]
    spans = [span for span, _ in sized]
    for (first, first_size), (second, second_size) in pairwise(sized):
        leans = min(first_size, second_size) < _FRAGMENT_WORDS or _POINTS_BACK.match(post, *second)
        if leans and first_size + second_size <= MOST_WORDS:
            spans.append((first[0], second[1]))
    return spans


def _within_limit(post: str, span: Span) -> Iterator[Span]:
    """Cut a run-on sentence at its last clause that fits or, where it has none, between words."""
    start, end = span
    words = [word.span() for word in WORD.finditer(post, start, end)]
    first = 0
    while len(words) - first > MOST_WORDS:
        earliest, latest = words[first + _LEAST_WORDS_BEFORE_CUT][0], words[first + MOST_WORDS][0]
        clauses = [mark.end() for mark in _CLAUSE_END.finditer(post, earliest, latest)]
        cut = clauses[-1] if clauses else words[first + MOST_WORDS * 2 // 3][0]
        yield start, start + len(post[start:cut].rstrip(" ,;:-–—|"))
        while words[first][0] < cut:
            first += 1
        start = words[first][0]
    yield start, end


def _count_words(post: str, start: int, end: int) -> int:
    return len(WORD.findall(post, start, end))
