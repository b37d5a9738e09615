"""A post's text, author and context, from the cells that hold them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from claimstream.formats.columns import list_columns
from claimstream.formats.ids import RuinedIdError, read_id
from claimstream.formats.platforms.reddit import GONE
from claimstream.formats.platforms.wire import paragraphs
from claimstream.formats.post_fields import PostFields, cell
from claimstream.printing import printable

_FORMULA_ERRORS = ("#NAME?", "#VALUE!", "#REF!", "#ERROR!")
# How R, pandas and SQL write an empty cell.
_NOTHING = ("", "NA", "N/A", "nan", "NaN", "None", "null", "NULL")
_REDDIT_KIND = re.compile(r"^t[13]_")


def read_text(fields: Mapping[str, Any], chosen: PostFields) -> str:
    """Raises `ValueError` if the row has none."""
    if not chosen.texts:
        raise ValueError(f"no text field (found: {list_columns(fields)})")
    for name in chosen.texts:
        if isinstance(fields[name], list | dict | bytes) and (fields[name] or len(chosen.texts) == 1):
            raise ValueError(f"'{printable(name)}' holds something other than text")
    parts = [cell(fields, name) for name in chosen.texts]
    if error := next((part for part in parts if part in _FORMULA_ERRORS), None):
        raise ValueError(f"a spreadsheet took the text for a formula, and left {error} in its place")
    if len(parts) > 1:
        parts = [part for part in parts if part.strip() not in (*GONE, *_NOTHING, "[]")]
    if not (text := paragraphs(parts)):
        names = " and ".join(f"'{printable(name)}'" for name in chosen.texts)
        raise ValueError(f"{names} {'are' if len(chosen.texts) > 1 else 'is'} empty")
    return text


def read_author(fields: Mapping[str, Any], names: Sequence[str]) -> str | None:
    for name in names:
        if (author := cell(fields, name).strip()) in GONE:
            return None
        if author not in _NOTHING and not isinstance(fields[name], bool):
            return author
    return None


def read_context(
    fields: Mapping[str, Any], chosen: PostFields, post_id: str
) -> tuple[str | None, str | None]:
    """The text and the id of one post: the first whose text is given, or else the first whose id is."""
    found = [(_text(fields, text), _id(fields, name, post_id)) for text, name in chosen.contexts]
    first_id = next((other for _, other in found if other), None)
    text, other = next((pair for pair in found if pair[0]), (None, first_id))
    # A bare `context` is the text of whichever post the row names. A link's title is not.
    return text, other or (first_id if text and text == fields.get("context") else None)


def _text(fields: Mapping[str, Any], name: str | None) -> str | None:
    text = fields[name] if name else None
    return text if isinstance(text, str) and text.strip() not in (*GONE, *_NOTHING) else None


def _id(fields: Mapping[str, Any], name: str | None, post_id: str) -> str | None:
    if name and type(fields[name]) in (str, int, float):
        with suppress(RuinedIdError):
            other = read_id(fields[name]) or ""
            other = other if _REDDIT_KIND.match(post_id) else _REDDIT_KIND.sub("", other)
            return None if other in (*_NOTHING, "0", "-1", post_id) else other
    return None
