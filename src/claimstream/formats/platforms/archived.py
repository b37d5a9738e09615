"""Conventions that the networks' archives share."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

from pydantic import BeforeValidator

from claimstream.formats.dates import parse_time
from claimstream.schemas.values import storable


def time_if_readable(value: object) -> datetime | None:
    with suppress(ValueError):
        return parse_time(value)
    return None


# An unreadable time is no reason to lose a post. This also reads `false` and 0, which mean "never edited".
LenientTime = Annotated[datetime | None, BeforeValidator(time_if_readable)]


def is_whole_id(value: object) -> bool:
    """A network's posts are keyed by id alone, so an id that went through a float would merge many."""
    return type(value) is int or (isinstance(value, str) and value.replace("_", "").isalnum())


def value_at(record: Any, *paths: str) -> Any:
    """The value at the first of the dotted paths that has one. A 0 in a path takes a list's first item."""
    for path in paths:
        value = record
        for name in path.split("."):
            if isinstance(value, dict):
                value = value.get(name)
            else:
                value = value[0] if name == "0" and isinstance(value, list) and value else None
        if value is not None:
            return value
    return None


def text_at(record: Any, *paths: str) -> str | None:
    """The first text or whole number that is found at the paths."""
    values = (value_at(record, path) for path in paths)
    return next((storable(str(value)) for value in values if type(value) in (str, int) and value != ""), None)


def unescape(text: str) -> str:
    """The APIs escape only these three. `html.unescape` would also turn a URL's `&copy=1` into `©=1`."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
