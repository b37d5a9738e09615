"""Ids for rows: the row's own where it can be trusted, and otherwise a stable one made from its content."""

import math
import re
import sqlite3

from claimstream.schemas.values import digest

_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d+")
# '123 and ="123" make a spreadsheet keep digits as text. pandas writes 123.0 in a column with a gap.
_DRESSED_DIGITS = re.compile(r"""^(?:'(\d+)|="(\d+)"|(\d+)\.0)$""")
_SPREADSHEET_PRECISION = 1e15
_MADE = re.compile(r"r[0-9a-f]{20}(?:-\d+)?")
_LONG_FLOAT = re.compile(r"[1-9]\d{15,}[.,]0+")


class RuinedIdError(ValueError):
    """The id went through a float, so many posts may now share it."""


def read_id(value: object, *, trust_point_zero: bool = False) -> str | None:
    if isinstance(value, float):
        if math.isnan(value):
            return None
        if abs(value) >= _SPREADSHEET_PRECISION:
            raise RuinedIdError
        return str(int(value) if value.is_integer() else value)
    text = "" if value is None else _DRESSED_DIGITS.sub(r"\1\2\3", str(value).strip())
    if _SCIENTIFIC.fullmatch(text) or (not trust_point_zero and _LONG_FLOAT.fullmatch(str(value).strip())):
        raise RuinedIdError
    return text or None


def is_made(post_id: str) -> bool:
    return bool(_MADE.fullmatch(post_id))


class MadeIds:
    """The nth row with the same content gets the same id in every run, wherever it stands in the file."""

    def __init__(self) -> None:
        # A database with no name is a private file that SQLite removes itself, so memory stays level.
        self._counts = sqlite3.connect("", check_same_thread=False)
        self._counts.execute("PRAGMA cache_size = -16000")
        self._counts.execute("PRAGMA journal_mode = OFF")
        self._counts.execute("CREATE TABLE seen (content BLOB PRIMARY KEY, times INTEGER) WITHOUT ROWID")

    def make(self, *content: str) -> str:
        name = digest(*content)[:20]
        (times,) = self._counts.execute(
            "INSERT INTO seen VALUES (?, 1) ON CONFLICT DO UPDATE SET times = times + 1 RETURNING times",
            (bytes.fromhex(name),),
        ).fetchone()
        # The letter keeps a spreadsheet from taking the id for a number.
        return f"r{name}" if times == 1 else f"r{name}-{times}"

    def close(self) -> None:
        self._counts.close()
