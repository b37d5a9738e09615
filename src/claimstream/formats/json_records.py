"""The records of JSON and JSONL files, wherever in the document they are kept."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from claimstream.formats.columns import step
from claimstream.formats.json_cursor import JsonCursor, JsonError, TooLongError, parse_json
from claimstream.formats.json_shapes import MOST_WRAPPERS, Shapes
from claimstream.formats.records import Row
from claimstream.formats.streams import text_fault
from claimstream.settings.input import InputSettings

_CUT_SHORT = "the file ends before its closing bracket, so it may have been cut short"


class JsonRecords:
    """`trail`, throughout, is the dotted names that lead to the value from the top of its document."""

    def __init__(self, shapes: Shapes, settings: InputSettings) -> None:
        self._shapes = shapes
        self._settings = settings

    def from_lines(self, lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
        for line, text in lines:
            if not (trimmed := text.strip(" \t\r\n,\x1e\ufeff")):
                continue
            try:
                value = parse_json(trimmed, self._settings)
            except JsonError as error:
                yield Row(line, {"line": text.rstrip("\r\n")}, str(error))
                continue
            if isinstance(value, list) or self._shapes.wraps_records(value, ""):
                yield from self.from_document([trimmed], line)
            else:
                yield from self._rows(value, line, {}, "")

    def from_document(self, pieces: Iterable[str], line: int = 1) -> Iterator[Row]:
        cursor, row = JsonCursor(pieces, self._settings, line), None
        try:
            is_first = True
            while cursor.peek():
                for row in self._element(cursor, {}, "", depth=0, is_first=is_first):
                    yield row
                is_first = False
        except EOFError:
            if not (row and row.fault):
                yield Row(cursor.line, {}, _CUT_SHORT)

    def _element(
        self, cursor: JsonCursor, context: Mapping[str, Any], trail: str, depth: int, is_first: bool = False
    ) -> Iterator[Row]:
        """A value at the top of the file or in a list of records, so never to be passed over in silence."""
        line, first = cursor.line, cursor.peek()
        if first == "[" and depth < 2:
            yield from self._list(cursor, context, trail, depth)
            return
        try:
            value, length = cursor.look()
        except JsonError as error:
            # A file's outer object, or a chat inside it, is as long or as broken as any of its records.
            may_wrap = is_first or (isinstance(error, TooLongError) and 1 < depth < MOST_WRAPPERS)
            if first == "{" and may_wrap:
                rows = self._members(cursor, trail, depth)
                advice = ". Save a large table as JSONL, one record a line" * isinstance(error, TooLongError)
                yield next(rows, Row(line, {}, f"{error}{advice}"))
                yield from rows
            else:
                yield Row(line, {"line": cursor.skip()}, str(error))
            return
        if self._shapes.wraps_records(value, trail):
            yield from self._members(cursor, trail, depth)
        elif fault := text_fault(text := cursor.advance(length), self._settings):
            yield Row(line, {"line": text}, fault)
        else:
            yield from self._rows(value, line, context, trail)

    def _list(self, cursor: JsonCursor, context: Mapping[str, Any], trail: str, depth: int) -> Iterator[Row]:
        cursor.advance()
        while (first := cursor.peek()) != "]":
            if not first:
                raise EOFError
            if first == "}":  # left over from a broken record
                cursor.advance()
            else:
                yield from self._element(cursor, context, trail, depth + 1)
        cursor.advance()

    def _members(self, cursor: JsonCursor, trail: str, depth: int) -> Iterator[Row]:
        """Step through a wrapper, to the lists of records among its members."""
        context: dict[str, Any] = {}
        name = None
        cursor.advance()
        while (first := cursor.peek()) not in ("}", ""):
            if name is None and first == "{" and depth == 0:  # the closing brace is missing
                return
            inner = step(trail, name or "")
            try:
                value, length = cursor.look()
                enter = self._shapes.holds_records(value, inner)
            except JsonError:
                value, length = None, 0
                may_hold = (
                    first == "{" or cursor.is_at_list_of_objects() or self._shapes.holds_records([], inner)
                )
                enter = may_hold and first in "[{" and depth < MOST_WRAPPERS
            if enter and first == "[":
                yield from self._list(cursor, dict(context), inner, depth + 1)
            elif enter:
                yield from self._members(cursor, inner, depth + 1)
            elif not length:
                cursor.skip()
            else:
                cursor.advance(length)
                if name is None:
                    name = str(value)
                    continue
                if not isinstance(value, dict | list) and length < 1000 and len(context) < 100:
                    context[name] = value
            name = None
        cursor.advance()

    def _rows(self, value: Any, line: int, context: Mapping[str, Any], trail: str) -> Iterator[Row]:
        if isinstance(value, str):
            yield Row(line, {"text": value})
        elif not isinstance(value, dict):
            yield Row(line, {"line": value}, "the record is not a JSON object")
        else:
            for fields in self._shapes.table(value) or [value]:
                yield Row(line, fields, context=context, trail=trail)
