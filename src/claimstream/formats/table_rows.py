"""A table's rows as sentences in which every value stands beside its column's name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile, zip_longest

from claimstream.formats.blocks import LONGEST_HEADING, Block, Kind, path

_FIGURE = re.compile(r"(?!(?:19|20)\d\d(?:[-–/]\d+)?$)[^\w]{0,2}\d[\d\s.,]*(?:%|bn|[kKmM])?")


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """A cell that spans several places in the grid is the same object in each."""

    text: str
    is_heading: bool = False


Row = Sequence[Cell]
BLANK = Cell("")


def table_blocks(grid: Sequence[Row], caption: str | None = None) -> Iterator[Block]:
    """Such as "Town: Birchmere; Burglaries: 158.". A row of one wide cell heads the rows under it."""
    rows = [row for row in grid if any(cell.text for cell in row)]
    above = list(takewhile(_is_one_cell, rows))
    below = list(takewhile(_is_one_cell, reversed(rows[len(above) :])))
    rows = rows[len(above) : len(rows) - len(below)]
    if rows:
        caption = path(caption, *(row[0].text for row in above))
        yield from _rows(rows, caption)
    elif caption:
        yield Block(Kind.PARAGRAPH, caption)
    for row in reversed(below) if rows else above:
        yield Block(Kind.PARAGRAPH, row[0].text)


def _rows(rows: Sequence[Row], caption: str | None) -> Iterator[Block]:
    depth = _header_depth(rows)
    names, group = _column_names(rows[:depth]), None
    for row in rows[depth:]:
        if _is_one_cell(row):
            group = row[0].text
        elif depth and [cell.text for cell in row] == [cell.text for cell in rows[0]]:
            continue  # a long table repeats its header
        else:
            yield Block(Kind.ROW, _sentence(row, names), caption=path(caption, group))


def _is_one_cell(row: Row) -> bool:
    return all(cell is row[0] for cell in row)


def _header_depth(rows: Sequence[Row]) -> int:
    """How many rows name the columns. The last row never does."""
    if len(rows) == 1:
        return 0
    marked = len(list(takewhile(_is_marked_as_header, rows[:-1])))
    if not marked and (rows[0][0].is_heading or _has_figures(rows[0]) or _is_list_of_pairs(rows)):
        return 0
    return 2 if marked <= 1 and len(rows) > 2 and _divides(rows[0], rows[1]) else max(marked, 1)


def _is_marked_as_header(row: Row) -> bool:
    return not _is_one_cell(row) and all(cell.is_heading or not cell.text for cell in row)


def _is_list_of_pairs(rows: Sequence[Row]) -> bool:
    """Such as "Opened | May 2019" over "Length | 300 m", as against a name over a column of figures."""
    return len(rows[0]) == 2 and not all(_has_figures(row[1:]) for row in rows[1:])


def _has_figures(row: Row) -> bool:
    return any(_FIGURE.fullmatch(cell.text) for cell in row)


def _divides(upper: Row, lower: Row) -> bool:
    """Whether the second row is a header too, as "Thefts | Arson" is under one wide "2025"."""
    texts = [cell.text for cell in upper]
    has_wide_cells = "" in texts[1:] or len(set(texts)) < len(texts)
    return has_wide_cells and not _has_figures(lower) and (not texts[0] or lower[0].text in {"", texts[0]})


def _column_names(header: Sequence[Row]) -> list[str]:
    lines = [[cell.text[:LONGEST_HEADING] for cell in row] for row in header]
    for line in lines[:-1]:  # where cells cannot span, a wide one is followed by blanks
        for column in range(2, len(line)):
            line[column] = line[column] or line[column - 1]
    return [" ".join(dict.fromkeys(filter(None, column))) for column in zip_longest(*lines)]


def _sentence(row: Row, names: Sequence[str]) -> str:
    named: dict[Cell, dict[str, None]] = {}
    for column, cell in enumerate(row):
        if cell.text:
            named.setdefault(cell, {}).update(dict.fromkeys(filter(None, names[column : column + 1])))
    values = [f"{' and '.join(of)}: {cell.text}" if of else cell.text for cell, of in named.items()]
    if not any(names) and len(values) > 1:
        values[:2] = [f"{values[0].removesuffix(':')}: {values[1]}"]
    text = "; ".join(values)
    return text if text.endswith((".", "!", "?")) else f"{text}."
