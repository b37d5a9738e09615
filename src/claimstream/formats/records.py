"""What every file reader yields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from claimstream.schemas.events import Reject


@dataclass(frozen=True, slots=True)
class Record:
    """A row, a line or a JSON object, as the file has it. Numbers count from 1, and blank rows have none."""

    number: int
    line: int | None
    fields: Mapping[str, Any]
    # The plain values of the JSON object that holds the record's list: the chat of a Telegram message.
    context: Mapping[str, Any] = field(default_factory=dict)
    # What was assumed in order to read a faulty row, for a warning.
    doubt: str | None = None
    # The dotted names that lead to the record's list in its JSON document.
    trail: str = ""
    # Of a message in a chat: its first line, as the file has it.
    chat_line: str | None = None

    @property
    def place(self) -> int:
        """For a message: its line or, in a format that has none, its number."""
        return self.line or self.number


@dataclass(frozen=True, slots=True)
class BrokenRecord(Reject):
    """A reject that keeps its place in the file and what could be read of it, so it can be written back."""

    number: int
    fields: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Row:
    """A format's reading of one record, before it is given its number."""

    line: int | None
    fields: Mapping[str, Any]
    fault: str | None = None
    context: Mapping[str, Any] = field(default_factory=dict)
    doubt: str | None = None
    trail: str = ""
    chat_line: str | None = None
