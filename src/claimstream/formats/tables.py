"""What CSV files and sheets share: finding the header, and naming each row's cells."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from claimstream.formats import columns
from claimstream.formats.records import Row

HEADER_SEARCH_ROWS = 30
_TITLE_ROWS = 5

_USUAL_NAMES = {*columns.ID_NAMES, *columns.TIME_NAMES, *columns.AUTHOR_NAMES, *columns.URL_NAMES}


@dataclass(frozen=True, order=True)
class HeaderGuess:
    """Guesses compare by how much they look like a header."""

    has_wanted_name: bool
    known_names: int
    filled_cells: int
    earliness: int

    @property
    def index(self) -> int:
        return -self.earliness


def guess_header(rows: Sequence[Sequence[Any]], wanted: frozenset[str]) -> HeaderGuess:
    """Pick the header among a table's first rows, where titles and notes may stand above it."""
    guesses: list[HeaderGuess] = []
    widest_above, wanted_above = 0, False
    for index, cells in enumerate(rows):
        names = [columns.plain_name(str(cell)) for cell in cells if not _is_empty(cell)]
        has_wanted = not wanted.isdisjoint(names)
        known = len({name for name in names if name in wanted or name in _USUAL_NAMES})
        # A title is narrower than its table. Where it is not, "post" or "link" may just be a row's values.
        mostly_names = known > len(names) / 2 and (known > 1 or index < _TITLE_ROWS)
        if len(names) > widest_above or (mostly_names and not (wanted_above and widest_above > 1)):
            guesses.append(HeaderGuess(has_wanted, known, len(names), -index))
        widest_above = max(widest_above, len(names))
        wanted_above |= has_wanted
    return max(guesses, default=HeaderGuess(False, 0, 0, 0))


class Header:
    def __init__(self, cells: Sequence[Any]) -> None:
        self.cells = ["" if cell is None else str(cell) for cell in cells]
        self.names = _distinct_names(self.cells)

    def row(
        self, line: int, cells: Sequence[Any], fault: str | None = None, doubt: str | None = None
    ) -> Row | None:
        """None for a blank row, and for the header's repeat where files were joined end to end."""
        if not fault and (all(map(_is_empty, cells)) or self._is_repeated_in(cells)):
            return None
        fields = dict.fromkeys(self.names, "") | dict(zip(self.names, cells, strict=False))
        for position, cell in enumerate(cells[len(self.names) :], len(self.names) + 1):
            if not _is_empty(cell):
                fields[f"column {position}"] = cell
        return Row(line, fields, fault, doubt=doubt)

    def _is_repeated_in(self, cells: Sequence[Any]) -> bool:
        return (
            len(cells) > 1
            and list(cells[1:]) == self.cells[1:]
            and str(cells[0]).lstrip("\ufeff") == self.cells[0]
        )


def _is_empty(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _distinct_names(cells: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for position, cell in enumerate(cells, 1):
        name = cell if cell.strip() else f"column {position}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names
