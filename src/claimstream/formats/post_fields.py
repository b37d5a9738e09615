"""Which of a record's fields hold a post's text, id, time, author, URL and context."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import lru_cache
from typing import Any, Literal

from claimstream.formats import columns, post_names
from claimstream.printing import printable

# One day for every post, or each post's own.
AsOf = date | Literal["post"]

# Not any parent: `quoted.text` is someone else's post.
NESTED_TEXT_NAMES = tuple(
    f"{parent}.text" for parent in ("data", "post", "tweet", "record", "message", "_source")
)


@dataclass(frozen=True, slots=True)
class Overrides:
    """The user's own choices, which outrank the usual names. `source` defaults to the file's name."""

    text_field: str | tuple[str, ...] | None = None
    id_field: str | None = None
    time_field: str | None = None
    source: str | None = None
    as_of: AsOf | None = None
    author_field: str | None = None

    @property
    def text_fields(self) -> tuple[str, ...]:
        named = (self.text_field,) if isinstance(self.text_field, str) else self.text_field
        return tuple(filter(None, named or ()))

    @property
    def reads_plainly(self) -> bool:
        """A network's own parser is not used. Naming only the author leaves it in use."""
        return bool(self.text_fields or self.id_field or self.time_field)


@dataclass(frozen=True, slots=True)
class PostFields:
    texts: tuple[str, ...]
    id: str | None
    time: str | None
    time_of_day: str | None
    # Best first. A row's author is the first of them that is filled in.
    authors: tuple[str, ...]
    url: str | None
    # The text and the id of each kind of post that a row may answer or quote.
    contexts: tuple[tuple[str | None, str | None], ...]
    # Each role that the user named a field for in vain, with that name.
    not_found: tuple[tuple[str, str], ...]
    escapes_line_ends: bool
    unread_heading: str | None

    def time_in(self, fields: Mapping[str, Any]) -> object:
        return time_in(fields, self.time, self.time_of_day)

    def __str__(self) -> str:
        def listed(names: Sequence[str | None], word: str) -> str:
            return f" {word} ".join(f"'{printable(name, 80)}'" for name in names if name)

        named = {
            "text": listed(self.texts, "and"),
            "id": listed([self.id], ""),
            "time": listed([self.time], ""),
            "author": listed(self.authors[:2], "or"),
            "url": listed([self.url], ""),
            "context": listed([text or post_id for text, post_id in self.contexts], "or"),
        }
        chosen = ", ".join(f"{role} from {names}" for role, names in named.items() if names)
        no_id = "; no id field, so ids are made from the content"
        no_author = "; no author field, so each post adds to a claim's spread (name one with --author-field)"
        heading = (
            f"; {listed([self.unread_heading], '')} is left out (repeat --text-field to read several fields)"
        )
        notes = {no_id: not self.id, no_author: not self.authors, heading: self.unread_heading}
        return chosen + "".join(note for note, applies in notes.items() if applies)


@lru_cache(maxsize=32)
def choose_fields(names: tuple[str, ...], overrides: Overrides, trail: str = "") -> PostFields:
    """`trail` leads to the record in its JSON document, and the user's names may begin with it."""
    not_found = []
    by_plain_name = {columns.plain_name(name): name for name in reversed(names)}

    def named(role: str, name: str) -> list[str]:
        if not (found := columns.find_column(names, [name, columns.within(trail, name)])):
            not_found.append((role, name))
        return [found] if found else []

    if overrides.text_fields:
        texts = [found for name in overrides.text_fields for found in named("text", name)]
    else:
        usual = (*columns.TEXT_NAMES, *NESTED_TEXT_NAMES, *post_names.CAPTIONS)
        texts = post_names.text_parts(columns.find_column(names, usual), by_plain_name)
    # Beside `post.record.text`, `post.record.id` and then `post.id` are likelier ids than `id`.
    path = texts[0].split(".")[:-1] if texts else []
    parents = [columns.plain_name("".join(path[:length])) for length in range(len(path), -1, -1)]

    def find(usual: Sequence[str], role: str = "", name: str | None = None) -> list[str]:
        if name:
            return named(role, name)
        found = (by_plain_name.get(parent + each) for parent in parents for each in usual)
        return [column for column in dict.fromkeys(found) if column and column not in texts]

    def first(usual: Sequence[str], role: str = "", name: str | None = None) -> str | None:
        return next(iter(find(usual, role, name)), None)

    post_id = first(columns.ID_NAMES, "id", overrides.id_field)
    day, clock = first(post_names.TIMES, "time", overrides.time_field), first(["time"])
    authors = find(post_names.AUTHORS, "author", overrides.author_field)
    contexts = [(first(text), first(ids)) for text, ids in post_names.CONTEXTS]
    return PostFields(
        texts=tuple(dict.fromkeys(texts)),
        id=post_id,
        time=day,
        time_of_day=clock if clock != day else None,
        authors=tuple(authors),
        url=first(columns.URL_NAMES),
        contexts=tuple(filter(any, contexts)),
        not_found=tuple(not_found),
        escapes_line_ends=any(name.startswith(post_names.TWARC_PREFIXES) for name in by_plain_name),
        unread_heading=None if overrides.text_fields else first(post_names.HEADINGS),
    )


def time_in(fields: Mapping[str, Any], day: str | None, time_of_day: str | None) -> object:
    value = fields[day] if day else None
    clock = fields[time_of_day] if time_of_day else None
    if isinstance(value, datetime):
        return datetime.combine(value, clock) if isinstance(clock, time) else value
    if value and ":" in str(clock)[:3] and ":" not in str(value):
        return f"{value} {clock}"
    return value


def cell(fields: Mapping[str, Any], name: str | None) -> str:
    value = fields[name] if name else None
    return "" if value is None or (isinstance(value, float) and math.isnan(value)) else str(value)
