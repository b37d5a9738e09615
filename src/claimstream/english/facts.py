"""What a sentence turns on: its quantities, dates, names and negation."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from claimstream.english.dates import MONTHS, Date, take_dates
from claimstream.english.quantities import Quantity, find_quantities
from claimstream.english.units import CURRENCIES, NUMBER_WORDS, SCALES, UNITS
from claimstream.english.words import FUNCTION_WORDS, WORD

NEGATION = re.compile(
    r"\b(?:not(?! only| just)|no(?! (?:more|less|fewer) than|\. ?\d| doubt| wonder|[,!:;] | [-–—] )"
    r"|never|none|nobody|nothing|neither|nowhere|cannot|without"
    r"|(?:do|does|did|is|are|was|were|has|have|had|ca|wo|ai|could|would|should)n'?t)\b",
    re.I,
)
# Capitalized in posts without naming anything.
_CRIES = "breaking news update alert urgent wow omg lol please share watch fact rt yes well oh hey".split()
_NOT_NAMES = FUNCTION_WORDS.union(MONTHS, NUMBER_WORDS, SCALES, CURRENCIES, UNITS, _CRIES)


@dataclass(frozen=True, slots=True)
class Facts:
    quantities: tuple[Quantity, ...]
    dates: tuple[Date, ...]
    # In lower case, word by word. A sentence's first word counts only when it is sure to be a name.
    names: frozenset[str]
    negated: bool


@lru_cache(maxsize=256)  # several rules ask about the same post and claim
def find_facts(text: str) -> Facts:
    dates, rest = take_dates(text)
    return Facts(tuple(find_quantities(rest)), tuple(dates), _names(rest), bool(NEGATION.search(text)))


def name_form(word: str) -> str:
    """How a word is spelt in `Facts.names`."""
    return word.lower().removesuffix("'s").replace(".", "")


def _names(text: str) -> frozenset[str]:
    found = [word for word in WORD.finditer(text) if word[0][0].isalpha()]
    content = [word[0] for word in found if word[0].lower() not in FUNCTION_WORDS]
    if text.isupper() or sum(word[0].isupper() for word in content) > max(4, 0.85 * len(content)):
        return frozenset()  # a headline or a shout, where capitals say nothing
    names = set()
    for word, following in zip(found, [*found[1:], None], strict=False):
        spelling = word[0]
        is_acronym = spelling in ("US", "WHO")
        if not spelling[0].isupper() or (spelling.lower().partition("'")[0] in _NOT_NAMES and not is_acronym):
            continue
        opens = text[max(0, word.start() - 3) : word.start()].rstrip(" \"'(")[-1:] in ".!?:\n"
        starts_longer_name = following and following[0][0].isupper() and following.start() == word.end() + 1
        if not opens or starts_longer_name or not spelling[1:].islower() or spelling.endswith("'s"):
            names.add(name_form(spelling))
    return frozenset(names)


class Agreement(StrEnum):
    """How a passage's figures, or its dates, stand to a claim's."""

    SAME = "same"
    DIFFERENT = "different"
    PARTLY = "partly"
    MISSING = "missing"


def compare_quantities(claim: Facts, passage: Facts) -> Agreement | None:
    """None when the claim has no quantity."""
    # A figure that bears out one of the claim's does not count against another.
    spare = [q for q in passage.quantities if not any(mine.is_borne_out_by(q) for mine in claim.quantities)]
    return _agreement(
        [
            (any(map(mine.is_borne_out_by, passage.quantities)), any(map(mine.is_ruled_out_by, spare)))
            for mine in claim.quantities
        ]
    )


def compare_dates(claim: Facts, passage: Facts) -> Agreement | None:
    return _agreement(
        [
            (any(map(mine.agrees_with, passage.dates)), any(map(mine.clashes_with, passage.dates)))
            for mine in claim.dates
        ]
    )


def _agreement(outcomes: list[tuple[bool, bool]]) -> Agreement | None:
    if not outcomes:
        return None
    if any(clashes and not found for found, clashes in outcomes):
        return Agreement.DIFFERENT
    found = [found for found, _ in outcomes]
    return Agreement.SAME if all(found) else Agreement.PARTLY if any(found) else Agreement.MISSING
