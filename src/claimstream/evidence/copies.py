"""Syndicated copies. One wire story on twenty sites is one witness, so it gets one place in a bag."""

import re
from collections import Counter
from collections.abc import Iterable
from string import ascii_lowercase
from typing import TypeVar

from claimstream.schemas.evidence import FactCheck, Passage

Item = TypeVar("Item", Passage, FactCheck)

# "LONDON, May 3 (Reuters) - ", which each outlet trims in its own way. A bare "(CNN) - " counts too.
_DATELINE = re.compile(r"(?:[A-Z]{2}[\w ,.'-]{0,50})?\([A-Z][\w .]{1,24}\)\s*[-–—]+\s+")
_WORD_OR_SIGN = re.compile(r"(?:(?<!\w)[-−])?\d+(?:[.,]\d+)*|\w+|[%$€£¥₹<>?]")
_NOT_LETTERS = bytes(set(range(256)) - set(ascii_lowercase.encode()))


def without_copies(items: Iterable[Item]) -> list[Item]:
    """Keep the first of each set of copies."""
    letters = [(item, _text(item).encode("ascii", "ignore").translate(None, _NOT_LETTERS)) for item in items]
    counts = Counter(some for _, some in letters)
    firsts: dict[object, Item] = {}
    for item, some in letters:
        # Finding a text's words is slow, so it is done only if another text has the same letters.
        firsts.setdefault(_wording(item) if counts[some] > 1 else some, item)
    return list(firsts.values())


def _text(item: Passage | FactCheck) -> str:
    if isinstance(item, FactCheck):
        return item.claim.casefold()
    dateline = _DATELINE.match(item.text)
    return item.text[dateline.end() if dateline else 0 :].casefold()


def _wording(item: Passage | FactCheck) -> tuple[str | None, ...]:
    # Only the very same words make a copy: one changed figure or an added "not" is other evidence.
    words = _WORD_OR_SIGN.findall(_text(item))
    return (item.url or item.id, item.rating.casefold(), *words) if isinstance(item, FactCheck) else (*words,)
