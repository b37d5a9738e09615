"""The text in a cell of an evidence table."""

import re
from collections.abc import Iterable
from itertools import groupby

from claimstream.formats.blocks import Block, Kind
from claimstream.formats.html_blocks import read_html

_FORMULA_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,7}[!?])")
_END_TAG = re.compile(r"</(?:p|div|li|b|i|a|em|strong|span|table|sup|blockquote)>")


def passage_text(value: object) -> str:
    """Raises `ValueError` with a reject's reason."""
    text = (cell_text(value) or "").replace("\r\n", "\n")
    if _END_TAG.search(text):  # a publishing system's export leaves the markup in its rows
        text = _lines_of(read_html(text))
    if not text:
        raise ValueError("the text is empty, or is not text")
    if _FORMULA_ERROR.fullmatch(text):
        raise ValueError(f"a spreadsheet has left {text} in place of the text")
    return text


def _lines_of(blocks: Iterable[Block]) -> str:
    lines = []
    for caption, run in groupby(blocks, lambda block: block.caption):
        lines += [caption] if caption else []
        lines += [f'"{block.text}"' if block.kind is Kind.QUOTATION else block.text for block in run]
    return "\n".join(lines)


def cell_text(value: object) -> str | None:
    """Spreadsheets keep 17 as 17.0 and the rating False as a boolean, and pandas writes a blank as NaN."""
    if isinstance(value, float):
        value = int(value) if value.is_integer() else None if value != value else value
    return None if value is None or isinstance(value, dict | list) else str(value).strip() or None
