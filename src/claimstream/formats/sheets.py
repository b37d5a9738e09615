"""xlsx workbooks. openpyxl loads only when one is met."""

import os
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import IO, Any

from claimstream.errors import InputError
from claimstream.formats.expansion import SHEET_BYTES, Expansion
from claimstream.formats.records import Row
from claimstream.formats.streams import too_long
from claimstream.formats.tables import HEADER_SEARCH_ROWS, Header, guess_header
from claimstream.settings.input import InputSettings

# What a row counts for even if it is empty, so that a sheet of endless empty rows meets the limit too.
_ROW_BYTES = 16


@contextmanager
def reading(name: str, kind: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # a damaged file can fail in any layer of zip, XML or Thrift
        raise InputError(
            f"{name} is not a readable {kind} file ({error}). Unpack it if it is a zip, or save it as CSV."
        ) from error


class Workbook:
    """Reads each visible sheet that has a wanted column or, if none has, the likeliest sheet."""

    def __init__(self, file: IO[bytes], name: str, wanted: frozenset[str], settings: InputSettings) -> None:
        import openpyxl

        self._name = name
        self._settings = settings
        expansion = Expansion(name, os.fstat(file.fileno()).st_size, SHEET_BYTES, settings)
        with reading(name, "xlsx"), warnings.catch_warnings(action="ignore"):  # about styles and charts
            unpacked = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
            if unpacked > settings.max_workbook_bytes:
                raise InputError(
                    f"{name} unpacks to more than {settings.max_workbook_bytes:,} bytes "
                    "(CLAIMSTREAM_MAX_WORKBOOK_BYTES). Save it as CSV."
                )
            expansion.check(unpacked)
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            sheets = [_Sheet(sheet, wanted, expansion, settings) for sheet in visible]
            likeliest = max(sheets, key=lambda sheet: sheet.guess)
        self._sheets = [sheet for sheet in sheets if sheet.guess.has_wanted_name] or [likeliest]
        self.header = self._sheets[0].header
        self.size = sum(sheet.size for sheet in self._sheets)

    def __iter__(self) -> Iterator[Row]:
        with reading(self._name, "xlsx"):
            for sheet in self._sheets:
                for line, cells in sheet.rows:
                    if row := sheet.header.row(line, cells, None if cells else too_long(self._settings)):
                        yield row


class _Sheet:
    def __init__(
        self, sheet: Any, wanted: frozenset[str], expansion: Expansion, settings: InputSettings
    ) -> None:
        self.size: int = sheet.max_row or 0
        sheet.reset_dimensions()  # some writers declare fewer rows than they write
        rows = _filled_rows(sheet, expansion, settings)
        top = list(islice(rows, HEADER_SEARCH_ROWS))
        self.guess = guess_header([cells for _, cells in top], wanted)
        self.header = Header(top[self.guess.index][1] if top else [])
        self.rows = chain(top[self.guess.index + 1 :], rows)


def _filled_rows(
    sheet: Any, expansion: Expansion, settings: InputSettings
) -> Iterator[tuple[int, list[Any]]]:
    """A row that is too long comes with no cells. Sizes are counted, as many cells can share one text."""
    from openpyxl.utils.escape import unescape

    for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        size = sum(len(cell) for cell in cells if isinstance(cell, str))
        expansion.add(_ROW_BYTES + len(cells) + size)
        if size > settings.max_record_bytes:
            yield line, []
        elif any(cell is not None for cell in cells):
            yield line, [unescape(cell) if isinstance(cell, str) else cell for cell in cells]
