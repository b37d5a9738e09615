"""Choosing the claim that names a narrative."""

import re
from collections.abc import Sequence

from claimstream.schemas.claims import DENIAL

_WORDS = range(4, 31)
# A link, a tag, a question, a text that breaks off, or a subject that only the post can explain.
_READS_BADLY = re.compile(
    r"https?://|[@#?…]|\.\.\.|!!|^\W*(?i:i|we|you|he|she|it|they|this|that|these|those|his|her|their|my|our)\b"
)


def choose_title(texts: Sequence[str]) -> str:
    """The first that reads well, of claims that come most widespread first. A denial gives its rumour."""
    rumours = [text.removeprefix(DENIAL) for text in texts]
    return next(filter(_reads_well, rumours), rumours[0])


def _reads_well(text: str) -> bool:
    return len(text.split()) in _WORDS and not (text.isupper() or _READS_BADLY.search(text))
