"""The records of JSON and JSONL files, wherever in the document they are kept."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from claimstream.formats.columns import ID_NAMES, plain_name
from claimstream.formats.json_cursor import JsonCursor, JsonError, TooLongError, parse_json
from claimstream.formats.records import Row
from claimstream.formats.streams import text_fault
from claimstream.settings.input import InputSettings

_LIST_NAMES = frozenset({"data", "items", "messages", "posts", "records", "results", "rows", "tweets"})
# X's pages and Jetstream's frames have parsers of their own, which need all of the object.
_KEPT_WHOLE = frozenset({"includes", "time_us", "$type"})
_MOST_WRAPPERS = 6
_CUT_SHORT = "the file ends before its closing bracket, so it may have been cut short"


class JsonRecords:
    """An object is a record unless it only wraps a list of objects that have a wanted field."""

    def __init__(self, wanted: frozenset[str], settings: InputSettings) -> None:
        self._wanted = wanted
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
            if isinstance(value, list) or self._wraps_records(value):
                yield from self.from_document([trimmed], line)
            else:
                yield from self._rows(value, line, {})

    def from_document(self, pieces: Iterable[str], line: int = 1) -> Iterator[Row]:
        cursor, row = JsonCursor(pieces, self._settings, line), None
        try:
            is_first = True
            while cursor.peek():
                for row in self._element(cursor, {}, depth=0, is_first=is_first):
                    yield row
                is_first = False
        except EOFError:
            if not (row and row.fault):
                yield Row(cursor.line, {}, _CUT_SHORT)

    def _element(
        self, cursor: JsonCursor, context: Mapping[str, Any], depth: int, is_first: bool = False
    ) -> Iterator[Row]:
        """A value at the top of the file or in a list of records, so never to be passed over in silence."""
        line, first = cursor.line, cursor.peek()
        if first == "[" and depth < 2:
            yield from self._list(cursor, context, depth)
            return
        try:
            value, length = cursor.look()
        except JsonError as error:
            # A file's outer object, or a chat inside it, is as long or as broken as any of its records.
            may_wrap = is_first or (isinstance(error, TooLongError) and 1 < depth < _MOST_WRAPPERS)
            if first == "{" and may_wrap:
                rows = self._members(cursor, depth)
                advice = ". Save a large table as JSONL, one record a line" * isinstance(error, TooLongError)
                yield next(rows, Row(line, {}, f"{error}{advice}"))
                yield from rows
            else:
                yield Row(line, {"line": cursor.skip()}, str(error))
            return
        if self._wraps_records(value):
            yield from self._members(cursor, depth)
        elif fault := text_fault(text := cursor.advance(length), self._settings):
            yield Row(line, {"line": text}, fault)
        else:
            yield from self._rows(value, line, context)

    def _list(self, cursor: JsonCursor, context: Mapping[str, Any], depth: int) -> Iterator[Row]:
        cursor.advance()
        while (first := cursor.peek()) != "]":
            if not first:
                raise EOFError
            if first == "}":  # left over from a broken record
                cursor.advance()
            else:
                yield from self._element(cursor, context, depth + 1)
        cursor.advance()

    def _members(self, cursor: JsonCursor, depth: int) -> Iterator[Row]:
        """Step through a wrapper, to the lists of records among its members."""
        context: dict[str, Any] = {}
        name = None
        cursor.advance()
        while (first := cursor.peek()) not in ("}", ""):
            if name is None and first == "{" and depth == 0:  # the closing brace is missing
                return
            try:
                value, length = cursor.look()
                enter = self._holds_records(name or "", value)
            except JsonError:
                value, length = None, 0
                may_hold = (
                    first == "{" or cursor.is_at_list_of_objects() or self._holds_records(name or "", [])
                )
                enter = may_hold and first in "[{" and depth < _MOST_WRAPPERS
            if enter and first == "[":
                yield from self._list(cursor, dict(context), depth + 1)
            elif enter:
                yield from self._members(cursor, depth + 1)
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

    def _wraps_records(self, value: Any) -> bool:
        if not isinstance(value, dict) or not _KEPT_WHOLE.isdisjoint(value):
            return False
        if not self._has_wanted(value):
            return self._holds_records("", value)
        # An API's reply may have a `message` beside its `data`. A post that has a list also has an id.
        lists = [name for name in _LIST_NAMES.intersection(value) if isinstance(value[name], list)]
        return any(self._holds_records("", value[name]) for name in lists) and not any(
            plain_name(name) in ID_NAMES for name in value
        )

    def _holds_records(self, name: str, value: Any, levels: int = _MOST_WRAPPERS) -> bool:
        if isinstance(value, list):
            name = plain_name(name)
            if name in ("errors", "warnings"):  # an API's messages are not posts
                return False
            if name.endswith("s") and name[:-1] in self._wanted:  # "posts", even of bare strings
                return True
            if any(map(self._has_wanted, value)):
                return True
            return levels > 0 and any(self._holds_records("", item, levels - 1) for item in value)
        if isinstance(value, dict) and levels > 0:
            return any(self._holds_records(*member, levels - 1) for member in value.items())
        return False

    def _has_wanted(self, value: Any) -> bool:
        return isinstance(value, dict) and not self._wanted.isdisjoint(map(plain_name, value))

    def _rows(self, value: Any, line: int, context: Mapping[str, Any]) -> Iterator[Row]:
        if isinstance(value, str):
            yield Row(line, {"text": value})
        elif not isinstance(value, dict):
            yield Row(line, {"line": value}, "the record is not a JSON object")
        else:
            for fields in self._table(value) or [value]:
                yield Row(line, fields, context=context)

    def _table(self, value: dict[str, Any]) -> list[dict[str, Any]] | None:
        """The rows of a whole table kept in one object, in the layouts that pandas and R write."""
        match value:
            case {"columns": [*names], "data": [*rows]} if all(isinstance(row, list) for row in rows):
                return [dict(zip(map(str, names), row, strict=False)) for row in rows]
        parts = list(value.values())
        if not parts or not all(isinstance(part, dict | list) for part in parts):
            return None
        if not self._has_wanted(value):  # one object a row, under its id
            keyed = all(map(self._has_wanted, parts)) and all(any(map(str.isdigit, key)) for key in value)
            return [{"id": key} | part for key, part in value.items()] if keyed else None
        columns = [part if isinstance(part, dict) else dict(enumerate(part)) for part in parts]
        if any(column.keys() != columns[0].keys() for column in columns) or self._has_wanted(parts[0]):
            return None
        return [dict(zip(value, (column[key] for column in columns), strict=True)) for key in columns[0]]
