"""Syndicated copies. One wire story on twenty sites is one witness, so it gets one place in a bag."""

import re
from collections.abc import Iterable
from typing import TypeVar

from claimstream.schemas.evidence import FactCheck, Passage

Item = TypeVar("Item", Passage, FactCheck)

# "LONDON, May 3 (Reuters) - ", which each outlet trims in its own way. A bare "(CNN) - " counts too.
_DATELINE = re.compile(r"(?:[A-Z]{2}[\w ,.'-]{0,50})?\([A-Z][\w .]{1,24}\)\s*[-–—]+\s+")
_WORD_OR_SIGN = re.compile(r"(?:(?<!\w)[-−])?\d+(?:[.,]\d+)*|\w+|[%$€£¥₹<>?]")


def without_copies(items: Iterable[Item]) -> list[Item]:
    """Keep the first of each set of copies."""
    firsts: dict[tuple[str | None, ...], Item] = {}
    for item in items:
        firsts.setdefault(_wording(item), item)
    return list(firsts.values())


def _wording(item: Passage | FactCheck) -> tuple[str | None, ...]:
    # Only the very same words make a copy: one changed figure or an added "not" is other evidence.
    if isinstance(item, FactCheck):
        return item.url or item.id, item.rating.casefold(), *_words(item.claim)
    dateline = _DATELINE.match(item.text)
    return _words(item.text[dateline.end() :] if dateline else item.text)


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD_OR_SIGN.findall(text.casefold()))
