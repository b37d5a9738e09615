"""Parsing JSON within the limits, and stepping through a document of any size one value at a time.

Streaming parsers give no line numbers, put no bound on a string, and stop for good at the first fault.
"""

import json
import re
from collections.abc import Iterable
from typing import Any

from claimstream.formats.streams import text_fault, too_long
from claimstream.settings.input import InputSettings

# Not strict: a tab or a NUL typed inside a string has only one possible meaning.
_DECODER = json.JSONDecoder(strict=False)
_SEPARATORS = re.compile(r"[\s,:\x1e\ufeff]*")
_LIST_OF_OBJECTS = re.compile(r"\[\s*\{")
_BARE_VALUE = re.compile(r'[^,"\[\]{}\n]+')
_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.)*+(?:"|(?P<unclosed>\\?))|\n(?P<indent>[ \t]*+)(?=\{)|[\[\]{}]')
_DEPTH_STEP = {"{": 1, "[": 1, "}": -1, "]": -1}
_CHUNK = 2**16


class JsonError(ValueError):
    """Its text is a reject's reason."""


class TooLongError(JsonError):
    pass


def parse_json(text: str, settings: InputSettings) -> Any:
    """One whole value, within the limits on size and depth. Raises `JsonError`."""
    if fault := text_fault(text, settings):
        raise JsonError(fault)
    text = text.strip()
    value, end = _decode(text, 0, settings)
    if end < len(text):
        raise JsonError("not valid JSON (more text follows the value)")
    return value


def _decode(text: str, start: int, settings: InputSettings) -> tuple[Any, int]:
    limit = settings.max_record_depth
    try:
        value, end = _DECODER.raw_decode(text, start)
        brackets = text.count("{", start, end) + text.count("[", start, end)
        if brackets <= limit or not _is_deeper(value, limit):
            return value, end
    except json.JSONDecodeError as error:
        fault = error.msg.removesuffix(" at").removesuffix(" starting")
        raise JsonError(f"not valid JSON ({fault} at character {error.pos - start + 1})") from error
    except ValueError as error:
        raise JsonError("a number has too many digits") from error
    except RecursionError:
        pass
    raise JsonError(f"the record is nested more than {limit} levels deep (CLAIMSTREAM_MAX_RECORD_DEPTH)")


def _is_deeper(value: Any, limit: int) -> bool:
    level: list[Any] = [[value]]
    for _ in range(limit + 1):
        members = (item.values() if isinstance(item, dict) else item for item in level)
        level = [inner for items in members for inner in items if isinstance(inner, dict | list)]
        if not level:
            return False
    return True


class JsonCursor:
    """Commas and colons are passed over, so a missing or a spare one between records does no harm."""

    def __init__(self, pieces: Iterable[str], settings: InputSettings, line: int = 1) -> None:
        self.line = line
        self._settings = settings
        self._chunks = (piece[at : at + _CHUNK] for piece in pieces for at in range(0, len(piece), _CHUNK))
        self._text = ""
        self._at = 0
        self._indent = -1  # of the next value, if it begins its line

    def peek(self) -> str:
        """The first character of the next value or closing bracket, or nothing at the end."""
        while True:
            if len(self._text) - self._at < 1000:  # so that no number is cut in two
                self._read_more()
            separators = _SEPARATORS.match(self._text, self._at)
            if not (separators and separators[0]):
                return self._text[self._at : self._at + 1]
            _, newline, indent = self.advance(len(separators[0])).rpartition("\n")
            self._indent = len(indent) if newline else -1

    def is_at_list_of_objects(self) -> bool:
        return _LIST_OF_OBJECTS.match(self._text, self._at) is not None

    def advance(self, length: int = 1) -> str:
        passed = self._text[self._at : self._at + length]
        self._at += len(passed)
        self._indent = -1
        self.line += passed.count("\n")
        return passed

    def look(self) -> tuple[Any, int]:
        """The next value and its length, without moving. Raises `JsonError`."""
        limit = self._settings.max_record_bytes
        while True:
            try:
                value, end = _decode(self._text, self._at, self._settings)
            except JsonError:
                if self._scan(0, self._indent)[0] is not None:
                    raise
                if len(self._text) - self._at > limit:
                    raise TooLongError(too_long(self._settings)) from None
                if not self._read_more():
                    raise
            else:
                return value, end - self._at

    def skip(self) -> str:
        """Pass a value that cannot be read, in bounded memory, and return how it begins."""
        indent = self._indent
        length, depth, carried = self._scan(0, indent)
        beginning = self._text[self._at : self._at + min(length or _CHUNK, _CHUNK)]
        while length is None:
            self.advance(len(self._text))
            self.line -= carried.count("\n")
            self._text, self._at = carried, 0
            if not self._read_more():
                self._text = ""
                return beginning
            length, depth, carried = self._scan(depth, indent)
        self.advance(length)
        return beginning

    def _scan(self, depth: int, indent: int) -> tuple[int | None, int, str]:
        """Find a value's end by its brackets or, as those may be at fault, by the next object's indent.

        If the end is not yet read, give the depth so far, and text that restores the scan's state.
        """
        if depth == 0 and (bare := _BARE_VALUE.match(self._text, self._at)):
            return len(bare[0]), 0, ""
        for token in _TOKEN.finditer(self._text, self._at):
            if token["unclosed"] is not None and token.end() == len(self._text):
                return None, depth, '"' + token["unclosed"]
            if token["indent"] is not None and len(token["indent"]) <= indent:
                return token.start() - self._at, 0, ""
            depth += _DEPTH_STEP.get(token[0], 0)
            if depth <= 0:
                return token.end() - self._at, 0, ""
        return None, depth, "\n" * self._text.endswith("\n")

    def _read_more(self) -> bool:
        """Double what is held, so that a long value is tried only a few times."""
        held = [self._text[self._at :]]
        missing = max(len(held[0]), _CHUNK)
        while missing > 0 and (chunk := next(self._chunks, "")):
            held.append(chunk)
            missing -= len(chunk)
        self._text, self._at = "".join(held), 0
        return len(held) > 1
