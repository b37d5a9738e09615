"""Cutting a passage into stretches, so that a page can mark its quote and what it only reports."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple


class Stretch(NamedTuple):
    text: str
    is_quote: bool
    is_reported: bool


def stretches(text: str, quote: str | None, reported: Iterable[str] | None) -> list[Stretch]:
    """The stretches add up to `text`. A quote and a reported stretch may overlap."""
    quoted, hearsay = _spans(text, [quote or ""]), _spans(text, reported or ())
    cuts = sorted({0, len(text), *(end for span in (*quoted, *hearsay) for end in (span.start, span.stop))})
    return [
        Stretch(text[start:stop], any(start in one for one in quoted), any(start in one for one in hearsay))
        for start, stop in pairwise(cuts)
    ]


def _spans(text: str, parts: Iterable[str]) -> list[range]:
    return [range(start, start + len(part)) for part in parts if part and (start := text.find(part)) >= 0]
