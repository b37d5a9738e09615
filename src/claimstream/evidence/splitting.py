"""Text into passages that the classifier can read whole, cut at sentence ends."""

import re
from collections.abc import Iterable, Iterator

from claimstream.english.sentences import split_sentences

# The classifier reads about 256 tokens of claim and passage together. A row that a user has cut is left
# alone up to about that size; what is cut here is made shorter, as one subject a passage is judged better.
LONGEST_ROW = 1200
LONGEST_PIECE = 600

_SHORTEST_PIECE = 30
_FULL_STOP = re.compile(r"[.!。।][\"'”’)\]]*(?:\[\d+\])*$")
_AT_MOST_A_PIECE = re.compile(rf"\S.{{0,{LONGEST_PIECE - 1}}}(?=\s|$)|\S{{{LONGEST_PIECE}}}")
# What follows such a label is the rumour, which must not stand without the answer to it.
_RUMOUR_LABEL = re.compile(r"\W*(?:the )?(?:claim|myth|rumou?r)\b[ #\d]*(?:[:–—-]|$)", re.IGNORECASE)


def split_row(text: str) -> list[str]:
    return [text] if len(text) <= LONGEST_ROW else list(split_paragraphs(text.splitlines()))


def split_paragraphs(paragraphs: Iterable[str]) -> Iterator[str]:
    """A paragraph ends its passage. A heading, a question or a list's item stays with what follows it."""
    passage = ""
    labelled = False
    for paragraph in filter(None, (" ".join(paragraph.split()) for paragraph in paragraphs)):
        separator = "\n"
        for sentence in _sentences(paragraph):
            if passage and len(passage) + 1 + len(sentence) > LONGEST_PIECE:
                yield passage
                passage = ""
            passage = f"{passage}{separator}{sentence}" if passage else sentence
            separator = " "
        labelled = labelled or bool(_RUMOUR_LABEL.match(paragraph))
        if len(passage) >= _SHORTEST_PIECE and _FULL_STOP.search(passage[-40:]):
            if not labelled:
                yield passage
                passage = ""
            labelled = False
    if passage:
        yield passage


def _sentences(paragraph: str) -> Iterator[str]:
    for sentence in split_sentences(paragraph):
        if len(sentence) <= LONGEST_ROW:
            yield sentence
        else:
            yield from _AT_MOST_A_PIECE.findall(sentence)
