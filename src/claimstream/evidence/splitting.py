"""A document's blocks into passages that a model can read whole, cut at sentence ends."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from claimstream.english.sentences import split_sentences
from claimstream.formats.blocks import Block, Kind, paragraphs, path

# The classifier reads about 256 tokens of claim and passage together. A row that a user has cut is left
# alone up to about that size; what is cut here is made shorter, as one subject a passage is judged better.
LONGEST_ROW = 1200
LONGEST_PIECE = 600

_SHORTEST_PIECE = 30
_LONGEST_SECTION = 300
_FULL_STOP = re.compile(r"[.!。।][\"'”’)\]]*(?:\[\d+\])*$")
_AT_MOST_A_PIECE = re.compile(rf"\S.{{0,{LONGEST_PIECE - 1}}}(?=\s|$)|\S{{{LONGEST_PIECE}}}")
_QUOTED = re.compile(r"[\"“][^\"“”]*[\"”]\.?")
# What follows such a label is a rumour or a question, which must not stand without the answer to it.
_LABEL = re.compile(
    r"[\W\d]*(?:the |false )?(?:claim|myth|rumou?r|misconception|question|q)\b[ #\d]*(?:[:.–—-]|$)", re.I
)
_ANSWER_LABEL = re.compile(r"\W*(?:the |our )?(?:facts?|truth|reality|verdict|answer)\b ?(?:[:–—-]|$)", re.I)


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    section: str | None = None  # the headings above it, but for one that the text begins with


def split_row(text: str) -> list[Piece]:
    return [Piece(text)] if len(text) <= LONGEST_ROW else split_blocks(paragraphs(text))


def split_blocks(blocks: Iterable[Block]) -> list[Piece]:
    """A paragraph ends its passage. A heading, a question, a myth or a lead-in stays with what follows it."""
    splitter = _Splitter()
    tidy = (replace(block, text=" ".join(block.text.split())) for block in blocks)
    for block, following in pairwise([*(block for block in tidy if block.text), Block(Kind.HEADING, "")]):
        if not block.is_boxed:
            splitter.leave_box()
        if block.kind is Kind.HEADING:
            splitter.add_heading(block, following)
        elif block.kind is Kind.ROW:
            splitter.add_row(block, following)
        else:
            splitter.add_prose(block, following)
    splitter.end_passage()
    return splitter.pieces


class _Splitter:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self._headings: list[Block] = []
        self._lead_in: str | None = None  # of the list or table that is being read
        self._text = ""
        self._section: str | None = None
        self._needs_more = False  # the text so far must not be a passage by itself
        self._rumour_is_next = False  # the last block was a bare label, such as "Myth"

    def add_heading(self, heading: Block, following: Block) -> None:
        if not _ANSWER_LABEL.match(heading.text):
            self.end_passage()
        rank = heading.is_boxed, heading.level
        self._headings = [above for above in self._headings if (above.is_boxed, above.level) < rank]
        if following.kind is not Kind.ROW and following.level <= heading.level:
            self._write(heading.text, "\n")
            self._needs_more = True
        self._headings.append(heading)
        self._rumour_is_next = bool(_LABEL.fullmatch(heading.text))

    def add_row(self, row: Block, following: Block) -> None:
        self.end_passage()
        parts = [row.text] if len(row.text) <= LONGEST_ROW else _AT_MOST_A_PIECE.findall(row.text)
        self.pieces += [Piece(part, self._where(row.caption)) for part in parts]
        if following.kind is not Kind.ROW:
            self._lead_in = None

    def add_prose(self, block: Block, following: Block) -> None:
        is_sentence = bool(_FULL_STOP.search(block.text[-40:]))
        names_a_table = following.kind is Kind.ROW and not is_sentence and block.kind is Kind.PARAGRAPH
        if names_a_table and len(sentences := split_sentences(block.text)) == 1 and len(block.text) <= 200:
            self._lead_in = sentences[0]
            self._drop_heading()
            return
        opens_a_pair = block.text.endswith("?") or _LABEL.match(block.text)
        if opens_a_pair and not self._needs_more and _FULL_STOP.search(self._text[-40:]):
            self.end_passage()
        for number, part in enumerate(
            _quoted(block.text) if block.kind is Kind.QUOTATION else _cut(block.text)
        ):
            self._write(part, " " if number else "\n")
        is_rumour = self._rumour_is_next or bool(_LABEL.match(block.text))
        self._rumour_is_next = bool(_LABEL.fullmatch(block.text))
        is_lead_in = block.text.endswith(":")
        if following.kind not in {Kind.ITEM, Kind.ROW}:
            self._lead_in = None
        elif is_lead_in and block.kind is not Kind.ITEM:
            self._lead_in = split_sentences(block.text)[-1]
        self._needs_more = is_rumour or is_lead_in or block.text.endswith("?")
        goes_on = (
            (following.kind is block.kind is Kind.QUOTATION)
            or (following.kind is Kind.ITEM and self._lead_in is not None)
            or (following.kind is not Kind.ROW and bool(_ANSWER_LABEL.match(following.text)))
        )
        is_whole = (is_sentence or block.kind is Kind.QUOTATION) and len(self._text) >= _SHORTEST_PIECE
        ends_a_list = block.kind is Kind.ITEM and following.kind is not Kind.ITEM
        if (is_whole or ends_a_list) and not goes_on and not self._needs_more:
            self.end_passage()

    def leave_box(self) -> None:
        self._headings = [heading for heading in self._headings if not heading.is_boxed]

    def end_passage(self) -> None:
        if self._text:
            self.pieces.append(Piece(self._text, self._section))
        self._text, self._needs_more = "", False

    def _drop_heading(self) -> None:
        """A table's rows have it as their section."""
        if self._headings and self._text == self._headings[-1].text:
            self._text = ""

    def _write(self, part: str, separator: str) -> None:
        if len(self._text) + 1 + len(part) > (LONGEST_ROW if self._needs_more else LONGEST_PIECE):
            self.end_passage()
        if not self._text:
            self._section = self._where()
        self._text = f"{self._text}{separator}{part}" if self._text else part
        self._needs_more = False

    def _where(self, caption: str | None = None) -> str | None:
        headings = [*(heading.text for heading in self._headings), self._lead_in, caption]
        return path(*(heading[:_LONGEST_SECTION] for heading in headings if heading))


def _quoted(text: str) -> Iterator[str]:
    """Every part has its own quotation marks, so that none reads as the document's own word."""
    parts: list[str] = []
    for sentence in _cut(text.strip('"“”') if _QUOTED.fullmatch(text) and text[-1] != "." else text):
        if parts and len(parts[-1]) + len(sentence) < LONGEST_PIECE - 2:
            parts[-1] += f" {sentence}"
        else:
            parts.append(sentence)
    for part in parts:
        yield part if _QUOTED.fullmatch(part) else f'"{part}"'


def _cut(paragraph: str) -> Iterator[str]:
    for sentence in split_sentences(paragraph):
        if len(sentence) <= LONGEST_ROW:
            yield sentence
        else:
            yield from _AT_MOST_A_PIECE.findall(sentence)
