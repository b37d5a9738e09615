"""The stretches of a post that could stand as a claim."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from claimstream.english.sentences import sentence_spans
from claimstream.english.words import WORD
from claimstream.schemas.claims import Obstacle
from claimstream.schemas.results import PostStance

Span = tuple[int, int]

MOST_WORDS = 45
# How much of a post the models read to write one claim.
_READ_CHARACTERS, _READ_BEFORE = 480, 120
# A sentence with fewer words is seldom a whole claim, and may take its neighbour along.
_FRAGMENT_WORDS = 16
_LEAST_WORDS_BEFORE_CUT = 12
_POINTS_BACK = re.compile(r"\W*(?:he|she|they|it|his|her|their|its|this|that|these|those|but|and|so)\b", re.I)
_CLAUSE_END = re.compile(r"[,;:]\s|\s[-–—|]\s|\.{2,}")
# What sets a post's voice apart from a claim's: shouting, asking, "I" and "you", a label, a second sentence.
_CHATTER = re.compile(
    r"[!?|@]|[^.\"]$|\.\.|^[^A-Z\d\"]|^[\w ]{1,20}: "
    r"|\b[A-Z]{2,} [A-Z]{2,}\b|\b[A-Z]{6,}\b|[a-z]{3}[.\"] [A-Z]"
    r"|(?i:\b(?:i|me|my|you|your|lol|omg|wow|please|share|via|breaking|apparently)\b)"
)


@dataclass(frozen=True, slots=True)
class Excerpt:
    """The sentence or two of a cleaned post that one claim is written from."""

    post: str  # as much of the post as the normalizer may read
    text: str
    stance: PostStance = PostStance.ASSERTS
    context: str = ""  # the cleaned post that it answers or quotes
    obstacle: Obstacle | None = None
    is_from_long_post: bool = False


def points_back(text: str) -> bool:
    """True for a text that begins "She", "It" or "But", and so leans on the one before it."""
    return bool(_POINTS_BACK.match(text))


def surroundings(post: str, start: int) -> str:
    """The whole of a short post. Of a long one, the whole words around the excerpt that begins at `start`."""
    first = max(0, min(start - _READ_BEFORE, len(post) - _READ_CHARACTERS))
    text = post[first : first + _READ_CHARACTERS]
    text = text.partition(" ")[2] if first else text
    return text.rpartition(" ")[0] if first + _READ_CHARACTERS < len(post) else text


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


def is_chatty(text: str) -> bool:
    """False for a text that already reads as a claim, which is spared the rewrite."""
    return bool(_CHATTER.search(text))
