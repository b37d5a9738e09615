"""The digests by which a sheet's row is known again, after a spreadsheet has saved it."""

import re

from claimstream.schemas.values import digest

_LETTERS_COMPARED = 300


def id_key(post_id: str) -> str:
    """Without the apostrophe that protects a cell, which some spreadsheets keep and others drop."""
    return digest("id", post_id.strip().lstrip("'"))


def text_key(text: str) -> str:
    """Of the plain letters and digits, which are the same in any code page and with any line ends."""
    return digest("text", re.sub(r"[^A-Za-z0-9]", "", text)[:_LETTERS_COMPARED].lower())
