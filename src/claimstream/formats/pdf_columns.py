"""Tables with no rules, which show only as lines whose phrases stand in columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from claimstream.formats.footnotes import without_marks
from claimstream.formats.pdf_pages import Line, Phrase, Table
from claimstream.formats.table_rows import BLANK, Cell, Row

_LIST_MARK = re.compile(r"\W|\(cid:\d+\)|\(?\w{1,2}[.)]|\d+(?:\.\d+)+\.?")
_MOST_WORDS_IN_A_CELL = 4


def with_unruled_tables(parts: Iterable[Line | Table]) -> Iterator[Line | Table]:
    for has_columns, group in groupby(parts, _has_columns):
        run = list(group)
        lines = [part for part in run if isinstance(part, Line)]
        table = _table(lines) if has_columns and len(lines) > 1 else None
        yield from [table] if table else run


def _has_columns(part: Line | Table) -> bool:
    if isinstance(part, Table):
        return False
    return len(part.phrases) > (2 if _LIST_MARK.fullmatch(part.phrases[0].text) else 1)


def _table(lines: Sequence[Line]) -> Table | None:
    """None for prose whose words were spread out to fill the line, or that is set in two columns."""
    most = max(len(line.phrases) for line in lines)
    fullest = [line.phrases for line in lines if len(line.phrases) == most]
    columns = [
        (min(phrase.left for phrase in column), max(phrase.right for phrase in column))
        for column in zip(*fullest, strict=True)
    ]
    stand_apart = all(left[1] < right[0] for left, right in pairwise(columns))
    lengths = [median(len(phrase.text.split()) for phrase in column) for column in zip(*fullest, strict=True)]
    if not stand_apart or min(lengths) > _MOST_WORDS_IN_A_CELL:
        return None
    rows = [_row(line.phrases, columns) for line in lines]
    return Table(rows) if all(rows) else None


def _row(phrases: Sequence[Phrase], columns: Sequence[tuple[float, float]]) -> Row:
    """Empty if two phrases fall in one column."""
    row = [BLANK] * len(columns)
    for phrase in phrases:
        gaps = [max(left - phrase.right, phrase.left - right, 0) for left, right in columns]
        cell = Cell(without_marks(phrase.text))
        for column in (column for column, gap in enumerate(gaps) if gap == min(gaps)):
            if row[column] is not BLANK:
                return []
            row[column] = cell
    return row
