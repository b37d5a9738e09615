"""Rows as JSONL, CSV or Parquet."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import chain
from typing import Any

from more_itertools import chunked

from claimstream.schemas.values import storable

ROWS_A_CHUNK = 500
_ROWS_A_PARQUET_GROUP = 5000
# Excel spills what passes 32,767 UTF-16 units into new rows, where it could start a formula.
_LONGEST_CELL = 32_000
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
# A spreadsheet rounds long numbers, drops leading zeros, and takes 12e3 or 3-1 for a number or a date.
_CHANGED_BY_A_SPREADSHEET = re.compile(r"(?![1-9]\d{0,10}$)\d[\d.,:/ eE+-]*$")


def as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case date():
            return value.isoformat().replace("+00:00", "Z")
        case bool() | list() | dict():
            return _json(value)
    return str(value)


def safe_cell(column: str, value: object) -> str:
    """Text that a spreadsheet shows as it is, and never runs. An apostrophe in front sees to that."""
    text = storable(as_text(value))
    units = text.encode("utf-16-le")
    if len(units) > 2 * _LONGEST_CELL:
        text = (
            f"{units[: 2 * _LONGEST_CELL].decode('utf-16-le', 'ignore')}… [cut from {len(text):,} characters]"
        )
    is_id = column.lower().rpartition("_")[2] == "id"
    if (isinstance(value, str) and _FORMULA.match(text)) or (is_id and _CHANGED_BY_A_SPREADSHEET.match(text)):
        return f"'{text}"
    return text


def write_jsonl(rows: Iterable[Mapping[str, Any]]) -> Iterator[bytes]:
    for batch in chunked(rows, ROWS_A_CHUNK):
        # A lone surrogate, which only a user's own record can hold, comes out as its JSON escape.
        yield "".join(f"{_json(row)}\n" for row in batch).encode(errors="backslashreplace")


def write_csv(rows: Iterable[Sequence[str]], delimiter: str = ",") -> Iterator[bytes]:
    for batch in chunked(rows, ROWS_A_CHUNK):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(batch)
        # Bytes of a user's own CSV file that were not text go back as they came.
        yield text.getvalue().encode(errors="surrogateescape")


def write_table(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> Iterator[bytes]:
    """CSV with a header, and with every cell safe to open in a spreadsheet."""
    cells = ([safe_cell(name, row.get(name)) for name in columns] for row in rows)
    return write_csv(chain([columns], cells))


def for_excel(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Without a byte order mark, Excel reads a CSV file in the machine's old code page."""
    yield codecs.BOM_UTF8
    yield from chunks


def write_parquet(rows: Iterable[Mapping[str, Any]], schema: Any) -> Iterator[bytes]:
    import pyarrow.parquet

    sink = io.BytesIO()
    with pyarrow.parquet.ParquetWriter(sink, schema, compression="zstd") as writer:
        for batch in chunked(rows, _ROWS_A_PARQUET_GROUP):
            writer.write_table(pyarrow.Table.from_pylist(batch, schema))
            # Arrow counts its own position, so the sink can be emptied under it.
            yield sink.getvalue()
            sink.seek(0)
            sink.truncate()
    yield sink.getvalue()


def _json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=as_text)
    # Some readers end a line at these, and a terminal obeys the C1 controls.
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)
