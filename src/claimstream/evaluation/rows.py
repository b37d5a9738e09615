"""The rows of a labelled file, with errors that name the row at fault."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from claimstream.errors import InputError
from claimstream.formats.columns import find_column, list_columns, plain_name
from claimstream.formats.reader import open_records
from claimstream.formats.records import BrokenRecord
from claimstream.printing import printable
from claimstream.schemas.values import storable
from claimstream.settings import Settings

POST = ("post", "text", "tweet_text", "sentence")
CLAIM = ("normalized claim", "claim")


@dataclass(frozen=True)
class LabelledRow:
    place: str
    fields: Mapping[str, Any]

    def get(self, *names: str) -> Any:
        return self.fields.get(find_column(self.fields, names) or "")

    def text(self, *names: str) -> str:
        if not isinstance(value := self.get(*names), str):
            raise InputError(
                f"{self.place} has no text under {names[0]!r} (found: {list_columns(self.fields)})."
            )
        return storable(value).strip()

    def texts(self, name: str) -> tuple[str, ...]:
        values = self.get(name) or []
        values = [values] if isinstance(values, str) else values
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise InputError(f"{self.place}: {name!r} must be a list of texts.")
        return tuple(map(storable, values))

    def rows(self, name: str) -> list["LabelledRow"]:
        values = self.get(name) or []
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            raise InputError(f"{self.place}: {name!r} must be a list of objects.")
        return [LabelledRow(self.place, value) for value in values]

    def label(self, value: object, meanings: Mapping[str, Any]) -> Any:
        if (name := plain_name(str(value))) not in meanings:
            raise InputError(
                f"{self.place}: the label {printable(value)!r} is not one of {', '.join(meanings)}."
            )
        return meanings[name]


def labelled_rows(path: Path, settings: Settings) -> Iterator[LabelledRow]:
    """A score over part of a file would mislead, so one broken row stops the run."""
    with open_records(path, settings, (*POST, *CLAIM, "subject"), has_fields=True) as file:
        for record in file:
            if isinstance(record, BrokenRecord):
                raise InputError(str(record))
            yield LabelledRow(f"{path.name}, record {record.number}", record.fields)
