"""Which of a narrative's claims can stand as its title."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from claimstream.english.words import content_words

_WORDS = range(2, 31)
# A link, a tag, a question, or a text that shouts or breaks off.
_MARKS_OF_A_POST = re.compile(r"https?://|[@#?…|]|\.\.\.|!!|[-:,]\s*$")
# A first word that leans on what the post said before, or on who wrote it.
_LEANS_ON_ITS_POST = re.compile(
    r"\W*(?:i|we|you|he|she|it|they|this|that|these|those|his|her|their|my|our"
    r"|and|but|so|also|plus|therefore|however|actually)\b",
    re.I,
)


def reads_well(claim: str) -> bool:
    is_sentence = len(claim.split()) in _WORDS and not (claim.isupper() or claim[0].islower())
    return is_sentence and not (_MARKS_OF_A_POST.search(claim) or _LEANS_ON_ITS_POST.match(claim))


def most_typical(claims: Sequence[str]) -> str:
    """The one whose words the others use most, or the first of several that do equally well."""
    words = {claim: content_words(claim) for claim in claims}
    uses = Counter(word for own in words.values() for word in own)
    return max(claims, key=lambda claim: fmean([uses[word] for word in words[claim]] or [0]))
