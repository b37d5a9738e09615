"""Conventions that the archives of X, Reddit and Telegram share."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated

from pydantic import BeforeValidator

from claimstream.formats.dates import parse_time


def _time_if_readable(value: object) -> datetime | None:
    with suppress(ValueError):
        return parse_time(value)
    return None


# An unreadable time is no reason to lose a post. This also reads `false` and 0, which mean "never edited".
LenientTime = Annotated[datetime | None, BeforeValidator(_time_if_readable)]


def is_whole_id(value: object) -> bool:
    """A network's posts are keyed by id alone, so an id that went through a float would merge many."""
    return type(value) is int or (isinstance(value, str) and value.replace("_", "").isalnum())


def unescape(text: str) -> str:
    """The APIs escape only these three. `html.unescape` would also turn a URL's `&copy=1` into `©=1`."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
