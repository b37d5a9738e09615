"""Parquet files. pyarrow loads only when one is met."""

import math
import os
from collections.abc import Iterator
from typing import IO, Any

from claimstream.formats.expansion import SHEET_BYTES, Expansion
from claimstream.formats.records import Row
from claimstream.formats.sheets import reading
from claimstream.formats.streams import too_long
from claimstream.formats.tables import Header
from claimstream.settings.input import InputSettings

_BATCH_ROWS = 256
_BATCH_BYTES = 2**26
_BYTES_A_VALUE = 8


class ParquetTable:
    """Sizes are judged from the file's footer before anything is unpacked, and counted as rows are read."""

    def __init__(self, file: IO[bytes], name: str, settings: InputSettings) -> None:
        import pyarrow.parquet

        self._name = name
        self._settings = settings
        self._expansion = Expansion(name, os.fstat(file.fileno()).st_size, SHEET_BYTES, settings)
        with reading(name, "Parquet"):
            self._file = pyarrow.parquet.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
            groups = [self._file.metadata.row_group(at) for at in range(self._file.num_row_groups)]
            self._expansion.check(sum(map(_unpacked_size, groups)))
            self._longest_row = max(map(_longest_row, groups), default=1)
            self._expansion.check(self._longest_row)
        self.header = Header(self._file.schema_arrow.names)
        self.size: int = self._file.metadata.num_rows

    def __iter__(self) -> Iterator[Row]:
        rows = max(1, min(_BATCH_ROWS, _BATCH_BYTES // self._longest_row))
        with reading(self._name, "Parquet"):
            for batch in self._file.iter_batches(batch_size=rows, use_threads=False):
                self._expansion.add(batch.nbytes)
                yield from self._rows(batch)

    def _rows(self, batch: Any) -> Iterator[Row]:
        if batch.nbytes <= self._settings.max_record_bytes:
            for cells in zip(*map(_python_values, batch.columns), strict=True):
                yield Row(None, dict(zip(self.header.names, cells, strict=True)))
        elif batch.num_rows == 1:
            yield Row(None, {}, too_long(self._settings))
        else:
            for at in range(batch.num_rows):
                yield from self._rows(batch.take([at]))


def _chunks(group: Any) -> Iterator[Any]:
    return map(group.column, range(group.num_columns))


def _unpacked_size(group: Any) -> int:
    return sum(max(c.total_uncompressed_size, c.num_values * _BYTES_A_VALUE) for c in _chunks(group))


def _longest_row(group: Any) -> int:
    """Text that is stored once can be repeated in every row, and may be as long as its whole dictionary."""
    size = 1.0
    for chunk in _chunks(group):
        if "DELTA_BYTE_ARRAY" in chunk.encodings:
            shared = 1
        elif chunk.has_dictionary_page and chunk.physical_type.endswith("BYTE_ARRAY"):
            shared = (chunk.data_page_offset - chunk.dictionary_page_offset) / chunk.total_compressed_size
        else:
            continue
        size += chunk.total_uncompressed_size * max(shared, 0) * chunk.num_values / max(group.num_rows, 1)
    return math.ceil(size)


def _python_values(column: Any) -> Any:
    import pyarrow

    if pyarrow.types.is_timestamp(column.type):  # pandas writes nanoseconds, which a datetime cannot hold
        column = column.cast(pyarrow.timestamp("us", column.type.tz), safe=False)
    return column.to_pylist()
