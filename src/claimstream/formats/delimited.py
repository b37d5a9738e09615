"""CSV and TSV, as spreadsheets save them and as people type them."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from claimstream.formats.records import Row
from claimstream.formats.streams import text_fault
from claimstream.formats.tables import Header, HeaderGuess, guess_header
from claimstream.settings.input import InputSettings

Line = tuple[int, str]

_DELIMITERS = ",\t;|"
# In a table of one column, a comma is part of the text.
_NO_DELIMITER = "\ud800"
_QUOTE_ASTRAY = 'a quote is unclosed or out of place. Inside a quoted cell, write " as ""'
_QUOTE_KEPT = "a quote is unclosed or out of place, and was read as part of the text"
_SHORT_ROW = "the row has fewer cells than the header, and the last ones were taken as empty"


@dataclass(frozen=True)
class Layout:
    delimiter: str
    header: HeaderGuess


def guess_layout(lines: Sequence[Line], wanted: frozenset[str]) -> Layout:
    """The delimiter is the one that gives the best header."""
    # The csv module's own limit is global, and lower than ours, which is checked as lines are read.
    csv.field_size_limit(2**31 - 1)
    layouts = []
    for delimiter in _DELIMITERS:
        rows = [next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), []) for _, text in lines]
        layouts.append(Layout(delimiter, guess_header(rows, wanted)))
    return max(layouts, key=lambda layout: layout.header)


class DelimitedTable:
    """Reads strictly, so that a stray quote costs its own row and cannot swallow the rows below it."""

    def __init__(self, lines: Iterable[Line], layout: Layout, settings: InputSettings) -> None:
        self._lines = islice(lines, layout.header.index, None)
        self._settings = settings
        self._taken: list[Line] = []
        self._put_back: deque[Line] = deque()

        first = next(self._lines)
        self._put_back.append(first)
        self._delimiter = layout.delimiter if layout.delimiter in first[1] else _NO_DELIMITER
        self._spaced = f"{self._delimiter} " in first[1]
        self.header = Header(self._parse(self._take_lines()) or self._split_literally())
        self._named_width = max(
            (at for at, cell in enumerate(self.header.cells, 1) if cell.strip()), default=0
        )

    def __iter__(self) -> Iterator[Row]:
        while True:
            cells = self._parse(self._take_lines())
            if not self._taken:
                return
            doubt: str | None
            if cells is None or self._swallowed_rows():
                cells, doubt = self._split_literally(), _QUOTE_KEPT
                # Quotes that are not CSV quoting belong to the text, provided that the cells then fit.
                fault = None if len(cells) == len(self.header.names) else _QUOTE_ASTRAY
            else:
                fault = self._width_fault(cells)
                doubt = _SHORT_ROW if len(cells) < self._named_width else None
            fault = text_fault("".join(text for _, text in self._taken), self._settings) or fault
            if row := self.header.row(self._taken[0][0], cells, fault, doubt):
                yield row

    def _take_lines(self) -> Iterator[str]:
        """The lines of one row, for as long as the parser asks for more."""
        self._taken, size = [], 0
        while size <= self._settings.max_record_bytes:
            line = self._put_back.popleft() if self._put_back else next(self._lines, None)
            if line is None:
                return
            self._taken.append(line)
            size += len(line[1])
            yield line[1]
            # Only the last line put back may open a longer row, or stray quotes would take quadratic time.
            if self._put_back:
                return

    def _parse(self, lines: Iterable[str]) -> list[str] | None:
        with suppress(csv.Error):
            reader = csv.reader(lines, delimiter=self._delimiter, skipinitialspace=self._spaced, strict=True)
            return next(reader, None)
        return None

    def _swallowed_rows(self) -> bool:
        """Many TSV writers never quote, so one post's opening quote can pair with a later post's."""
        if self._delimiter != "\t" or len(self._taken) == 1:
            return False
        return all(text.count("\t") + 1 == len(self.header.names) for _, text in self._taken)

    def _split_literally(self) -> list[str]:
        """Take only the row's first line, with no meaning given to quotes."""
        self._put_back.extendleft(reversed(self._taken[1:]))
        del self._taken[1:]
        return self._taken[0][1].rstrip("\r\n").split(self._delimiter)

    def _width_fault(self, cells: list[str]) -> str | None:
        width = len(self.header.names)
        if len(cells) <= width:
            return None
        # Empty cells at the end are harmless, unless a sentence's ", " pushed them there.
        if not any(cell.strip() for cell in cells[width:]) and not any(cell[:1] == " " for cell in cells):
            return None
        return (
            f"the row has {len(cells)} cells and the header {width}. "
            f"Put quotes around a cell that holds {self._delimiter!r}"
        )
