"""Which of a record's fields hold a post's text, id, time, author and URL."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import lru_cache
from typing import Any, Literal

from claimstream.formats import columns
from claimstream.printing import printable

# One day for every post, or each post's own.
AsOf = date | Literal["post"]

# Not any parent: `quoted.text` is someone else's post.
_PARENTS = ("data", "post", "tweet", "record", "message", "_source")
_TEXT_NAMES = (*columns.TEXT_NAMES, *(f"{parent}.text" for parent in _PARENTS))


@dataclass(frozen=True, slots=True)
class Overrides:
    """The user's own choices, which outrank the usual names. `source` defaults to the file's name."""

    text_field: str | None = None
    id_field: str | None = None
    time_field: str | None = None
    source: str | None = None
    as_of: AsOf | None = None

    @property
    def names_a_field(self) -> bool:
        return bool(self.text_field or self.id_field or self.time_field)


@dataclass(frozen=True, slots=True)
class PostFields:
    text: str | None
    id: str | None
    time: str | None
    time_of_day: str | None
    author: str | None
    url: str | None

    def time_in(self, fields: Mapping[str, Any]) -> object:
        value = fields[self.time] if self.time else None
        clock = fields[self.time_of_day] if self.time_of_day else None
        if isinstance(value, datetime):
            return datetime.combine(value, clock) if isinstance(clock, time) else value
        if value and ":" in str(clock)[:3] and ":" not in str(value):
            return f"{value} {clock}"
        return value

    def missing(self, overrides: Overrides) -> tuple[str, str | None] | None:
        """The first role that has to be filled and is not, with the name that the user gave for it."""
        if self.text is None:
            return "text", overrides.text_field
        if overrides.id_field and self.id is None:
            return "id", overrides.id_field
        if overrides.time_field and self.time is None:
            return "time", overrides.time_field
        return None

    def __str__(self) -> str:
        named = {"text": self.text, "id": self.id, "time": self.time, "author": self.author, "url": self.url}
        chosen = ", ".join(f"{role} from '{printable(name)}'" for role, name in named.items() if name)
        return chosen if self.id else f"{chosen}; no id field, so ids are made from the content"


@lru_cache(maxsize=32)
def choose_fields(names: tuple[str, ...], overrides: Overrides) -> PostFields:
    text = columns.find_column(names, [overrides.text_field] if overrides.text_field else _TEXT_NAMES)
    # Beside `post.text`, `post.id` is a likelier id than `id`.
    parent = text.rpartition(".")[0] if text else ""

    def find(chosen: str | None, usual: Sequence[str]) -> str | None:
        nested = [f"{parent}.{name}" for name in usual if parent]
        return columns.find_column(names, [chosen] if chosen else [*nested, *usual])

    day = find(overrides.time_field, columns.TIME_NAMES)
    clock = find(None, ["time"])
    return PostFields(
        text=text,
        id=find(overrides.id_field, columns.ID_NAMES),
        time=day,
        time_of_day=clock if clock != day else None,
        author=find(None, columns.AUTHOR_NAMES),
        url=find(None, columns.URL_NAMES),
    )
