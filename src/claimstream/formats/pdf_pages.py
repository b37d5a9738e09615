"""What stands on one page of a PDF: lines of text, and tables that have ruled cells."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import median
from typing import Any

from claimstream.formats.footnotes import raised, without_marks
from claimstream.formats.table_rows import BLANK, Cell, Row

# As shares of the type's size: a gap that parts two words, and one that parts two cells.
_WORD_GAP = 0.15
_CELL_GAP = 0.9


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words with no wide gap between them."""

    text: str
    left: float
    right: float


@dataclass(frozen=True, slots=True)
class Line:
    phrases: Sequence[Phrase]
    top: float
    size: int
    is_bold: bool

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)


@dataclass(frozen=True, slots=True)
class Table:
    rows: list[Row]


def parts_of(page: Any) -> Iterator[Line | Table]:
    """From a pdfplumber page, in the order of writing, which keeps a page's columns apart."""
    _raise_small_figures(page.chars)
    ruled = [table for table in page.find_tables() if len(table.rows) > 1 and len(table.columns) > 1]
    words = page.extract_words(use_text_flow=True, x_tolerance_ratio=_WORD_GAP, return_chars=True)
    seen = set()
    for table, run in groupby(words, lambda word: next((it for it in ruled if _holds(it.bbox, word)), None)):
        if table is None:
            yield from _lines(list(run))
        elif table not in seen:
            seen.add(table)
            yield _grid(table)


def _raise_small_figures(characters: Sequence[dict[str, Any]]) -> None:
    """A PDF has no superscripts, only smaller type that is set higher."""
    base = None
    for character in characters:
        is_small = base is not None and character["size"] < 0.85 * base["size"]
        if base and is_small and 0.15 < (base["bottom"] - character["bottom"]) / base["size"] < 0.8:
            character["text"] = (
                raised(character["text"]) if character["text"].isdigit() else character["text"]
            )
            character["top"] = base["top"]
        else:
            base = character


def _holds(box: Sequence[float], word: dict[str, Any]) -> bool:
    x, y = (word["x0"] + word["x1"]) / 2, (word["top"] + word["bottom"]) / 2
    return bool(box[0] <= x <= box[2] and box[1] <= y <= box[3])


def _grid(table: Any) -> Table:
    lefts, tops = (sorted({box[side] for box in table.cells}) for side in (0, 1))
    grid = [[BLANK] * len(lefts) for _ in tops]
    for row, texts in zip(table.rows, table.extract(x_tolerance_ratio=_WORD_GAP), strict=True):
        for box, text in zip(row.cells, texts, strict=True):
            if box:
                cell = Cell(" ".join(without_marks(text or "").split()))
                first, end = bisect_left(lefts, box[0]), bisect_left(lefts, box[2])
                for places in grid[bisect_left(tops, box[1]) : bisect_left(tops, box[3])]:
                    places[first:end] = [cell] * (end - first)
    return Table(list(grid))


def _lines(words: Sequence[dict[str, Any]]) -> Iterator[Line]:
    start = 0
    for end in range(1, len(words) + 1):
        last = words[end - 1]
        if end == len(words) or abs(words[end]["bottom"] - last["bottom"]) > 0.6 * last["height"]:
            yield _line(words[start:end])
            start = end


def _line(words: Sequence[dict[str, Any]]) -> Line:
    characters = [character for word in words for character in word["chars"]]
    size = median(character["size"] for character in characters)
    phrases: list[Phrase] = []
    for word in words:
        if phrases and word["x0"] - phrases[-1].right < _CELL_GAP * size:
            phrases[-1] = Phrase(f"{phrases[-1].text} {word['text']}", phrases[-1].left, word["x1"])
        else:
            phrases.append(Phrase(word["text"], word["x0"], word["x1"]))
    is_bold = all("bold" in str(character["fontname"]).lower() for character in characters)
    return Line(phrases, words[0]["top"], round(size), is_bold)
