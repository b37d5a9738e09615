"""Opening any file as a stream of records. Its content decides the format, and its suffix breaks ties."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from claimstream.errors import InputError
from claimstream.formats import captures, chats, streams
from claimstream.formats.columns import TEXT_NAMES, plain_name
from claimstream.formats.delimited import DelimitedTable, guess_layout
from claimstream.formats.json_records import JsonRecords
from claimstream.formats.json_shapes import IsPost, Shapes
from claimstream.formats.parquet import ParquetTable
from claimstream.formats.records import BrokenRecord, Record, Row
from claimstream.formats.sheets import Workbook
from claimstream.formats.tables import HEADER_SEARCH_ROWS, Header
from claimstream.settings.input import InputSettings

_FORMAT_BY_SUFFIX = {".csv": "csv", ".tsv": "csv", ".json": "json", ".jsonl": "jsonl", ".ndjson": "jsonl"}
RECORD_SUFFIXES = (*_FORMAT_BY_SUFFIX, ".parquet", ".xlsx", ".xlsm")

_JSON_START = re.compile(r'[\s\x1e]*(\{\s*("|$)|\[\s*(\{|"|$))')
_JSON_NOTES = ("//", "#", "```")
_X_ARCHIVE_PREFIX = re.compile(r"^window\.YTD\.[\w.]+ = ")
_CHAT_SEARCH_LINES = 1000
_REFUSED = {
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)": "is a web page. Export its posts as JSON or CSV",
    rb"\xd0\xcf\x11\xe0": "is an old or encrypted Office file. Save it as xlsx or CSV",
    rb"%PDF-": "is a PDF, which has no records. Save its table as CSV",
}


class RecordFile:
    """Iterate once, for a `Record` or a `BrokenRecord` for each row that is not blank, in order."""

    def __init__(
        self,
        name: str,
        format: str,
        rows: Iterable[Row],
        header: Header | None = None,
        delimiter: str | None = None,
        position: Callable[[int], float | None] = lambda _: None,
    ) -> None:
        self.name = name
        self.format = format  # csv, xlsx, parquet, json, jsonl, feed, events, chat or text
        self.delimiter = delimiter
        # A table's header as the file has it, and the same as the records' keys: distinct, and never blank.
        self.header = header.cells if header else None
        self.columns = header.names if header else None
        self._rows = rows
        self._position = position
        self._count = 0

    def __iter__(self) -> Iterator[Record | BrokenRecord]:
        for row in self._rows:
            self._count += 1
            if row.fault:
                yield BrokenRecord(self.name, row.line, row.fault, self._count, row.fields)
            else:
                yield Record(
                    self._count, row.line, row.fields, row.context, row.doubt, row.trail, row.chat_line
                )

    @property
    def fraction_read(self) -> float | None:
        return self._position(self._count)


@contextmanager
def open_records(
    path: Path,
    settings: InputSettings,
    names: Sequence[str] = TEXT_NAMES,
    *,
    has_fields: bool = False,
    is_post: IsPost | None = None,
) -> Iterator[RecordFile]:
    """`-` is standard input. Raises `InputError`, at once or while reading, for a file that is unusable.

    A header is known by having one of `names`, and so is a record inside a JSON document.
    With `has_fields`, no file is taken for plain text. `is_post` is for a file of posts: it knows the
    networks' JSON records, and with it a chat is read message by message.
    """
    name, wanted = streams.file_name(path), frozenset(map(plain_name, names))
    with streams.open_bytes(path, settings) as (file, content):
        start = content.peek(8)[:1000]
        for pattern, advice in _REFUSED.items():
            if re.match(pattern, start):
                raise InputError(f"{name} {advice}.")
        if start.startswith((b"PAR1\x15", b"PK\x03\x04")):
            if content is not file or not file.seekable():
                raise InputError(f"{name} cannot be read compressed or from a pipe. Save it as it is, first.")
            yield _open_sheets(file, name, wanted, settings)
        elif captures.FEED_START.match(start):
            yield RecordFile(name, "feed", captures.feed_rows(content, name, settings))
        else:
            suffix = streams.format_suffix(path)
            format = _FORMAT_BY_SUFFIX.get(suffix, "csv" if has_fields else None)
            pieces = streams.read_pieces(content, name, settings)
            yield _open_text(file, pieces, name, format, names, is_post, settings)


def _open_sheets(
    file: io.BufferedReader, name: str, wanted: frozenset[str], settings: InputSettings
) -> RecordFile:
    is_parquet = file.peek(4).startswith(b"PAR1")
    table = ParquetTable(file, name, settings) if is_parquet else Workbook(file, name, wanted, settings)
    return RecordFile(
        name,
        "parquet" if is_parquet else "xlsx",
        table,
        table.header,
        position=lambda count: min(count / table.size, 1) if table.size else None,
    )


def _open_text(
    file: io.BufferedReader,
    pieces: Iterator[str],
    name: str,
    format: str | None,
    names: Sequence[str],
    is_post: IsPost | None,
    settings: InputSettings,
) -> RecordFile:
    size = os.fstat(file.fileno()).st_size if file.seekable() else 0

    def position(_: int) -> float | None:
        return None if not size else 1 if file.closed else file.tell() / size

    is_json = format in ("json", "jsonl")
    lines_above, first = _first_content(pieces, name, _JSON_NOTES if is_json else ())
    # A JSON file of one line is a document, whose records are worth having even if one is broken.
    second = next(pieces, "") if format == "json" else None
    pieces = chain([first], filter(None, [second]), pieces)
    lines = ((lines_above + number, text) for number, text in streams.numbered_lines(pieces, settings))

    if is_json or _JSON_START.match(first):
        json = JsonRecords(Shapes(names, is_post), settings)
        if second == "" or _opens_a_document(first, format, settings):
            return RecordFile(name, "json", json.from_document(pieces, lines_above + 1), position=position)
        return RecordFile(name, "jsonl", json.from_lines(lines), position=position)
    if format is None and captures.EVENTS_START.match(first):
        rows = captures.event_rows((text for _, text in lines), lines_above + 1, settings)
        return RecordFile(name, "events", rows, position=position)

    # A pipe may be live, so it is not asked for lines that it may not have yet.
    top = _top_lines(lines, HEADER_SEARCH_ROWS if format == "csv" or file.seekable() else 1)
    if is_post and format is None:
        if chats.has_stamp(first):  # a group's first messages may come after many notices
            top += _top_lines(lines, _CHAT_SEARCH_LINES)
        if style := chats.chat_style(top):
            return RecordFile(
                name, "chat", chats.chat_rows(chain(top, lines), style, settings), position=position
            )
    layout = guess_layout(top[:HEADER_SEARCH_ROWS], frozenset(map(plain_name, names)))
    guess = layout.header
    # "Comment, like and share" is a post.
    has_header = guess.has_wanted_name and (guess.known_names > 1 or (guess.index == 0 and ", " not in first))
    if format == "csv" or has_header:
        table = DelimitedTable(chain(top, lines), layout, settings)
        return RecordFile(name, "csv", table, table.header, layout.delimiter, position)
    return RecordFile(name, "text", _text_rows(chain(top, lines), settings), position=position)


def _first_content(pieces: Iterator[str], name: str, notes: tuple[str, ...]) -> tuple[int, str]:
    for lines_above, piece in enumerate(pieces):
        if piece.strip() and not piece.startswith(notes):
            return lines_above, _X_ARCHIVE_PREFIX.sub("", piece)
    raise InputError(f"{name} is empty.")


def _opens_a_document(first: str, format: str | None, settings: InputSettings) -> bool:
    """As against one value a line."""
    line = first.strip()
    if not line.startswith(("{", "[")):
        return False
    if line == "{" or line[0] == "[":
        return True
    return format != "jsonl" and (
        len(first) > settings.max_record_bytes or line.endswith(("{", "[", ",", ":"))
    )


def _top_lines(lines: Iterator[tuple[int, str]], count: int) -> list[tuple[int, str]]:
    top, size = [], 0
    for line in lines:
        top.append(line)
        size += len(line[1])
        if len(top) == count or size > 2**20:
            break
    return top


def _text_rows(lines: Iterable[tuple[int, str]], settings: InputSettings) -> Iterator[Row]:
    for number, text in lines:
        if text.strip():
            yield Row(number, {"text": text.rstrip("\r\n")}, streams.text_fault(text, settings))
