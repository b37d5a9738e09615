"""The two binary table formats: xlsx and Parquet. Their libraries load only when such a file is met."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import IO, Any

from claimstream.errors import InputError
from claimstream.formats.records import Row
from claimstream.formats.tables import HEADER_SEARCH_ROWS, Header, guess_header
from claimstream.settings.input import InputSettings


@contextmanager
def _reading(name: str, kind: str) -> Iterator[None]:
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
        with _reading(name, "xlsx"), warnings.catch_warnings(action="ignore"):  # about styles and charts
            if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > settings.max_workbook_bytes:
                raise InputError(
                    f"{name} unpacks to more than {settings.max_workbook_bytes:,} bytes "
                    "(CLAIMSTREAM_MAX_WORKBOOK_BYTES). Save it as CSV."
                )
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            sheets = [_Sheet(sheet, wanted) for sheet in book.worksheets if sheet.sheet_state == "visible"]
            likeliest = max(sheets, key=lambda sheet: sheet.guess)
        self._sheets = [sheet for sheet in sheets if sheet.guess.has_wanted_name] or [likeliest]
        self.header = self._sheets[0].header
        self.size = sum(sheet.size for sheet in self._sheets)

    def __iter__(self) -> Iterator[Row]:
        with _reading(self._name, "xlsx"):
            for sheet in self._sheets:
                yield from filter(None, (sheet.header.row(line, cells) for line, cells in sheet.rows))


class _Sheet:
    def __init__(self, sheet: Any, wanted: frozenset[str]) -> None:
        from openpyxl.utils.escape import unescape

        self.size: int = sheet.max_row or 0
        sheet.reset_dimensions()  # some writers declare fewer rows than they write
        rows = (
            (line, [unescape(cell) if isinstance(cell, str) else cell for cell in cells])
            for line, cells in enumerate(sheet.iter_rows(values_only=True), 1)
            if any(cell is not None for cell in cells)
        )
        top = list(islice(rows, HEADER_SEARCH_ROWS))
        self.guess = guess_header([cells for _, cells in top], wanted)
        self.header = Header(top[self.guess.index][1] if top else [])
        self.rows = chain(top[self.guess.index + 1 :], rows)


class ParquetTable:
    def __init__(self, file: IO[bytes], name: str) -> None:
        import pyarrow.parquet

        self._name = name
        with _reading(name, "Parquet"):
            self._file = pyarrow.parquet.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
        self.header = Header(self._file.schema_arrow.names)
        self.size: int = self._file.metadata.num_rows

    def __iter__(self) -> Iterator[Row]:
        with _reading(self._name, "Parquet"):
            for batch in self._file.iter_batches(batch_size=256, use_threads=False):
                for cells in zip(*map(_python_values, batch.columns), strict=True):
                    yield Row(None, dict(zip(self.header.names, cells, strict=True)))


def _python_values(column: Any) -> Any:
    import pyarrow

    if pyarrow.types.is_timestamp(column.type):  # pandas writes nanoseconds, which a datetime cannot hold
        column = column.cast(pyarrow.timestamp("us", column.type.tz), safe=False)
    return column.to_pylist()
