"""Two claims never merge if their numbers, dates, names or negation differ: "15 schools" is not "50 schools".

A wrong merge gives a true post a false verdict, while a missed one only costs a second check.
"""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import pairwise

from claimstream.english.dates import MONTHS
from claimstream.english.days import open_days, with_dates_for_days
from claimstream.english.debunking import debunking_words
from claimstream.english.facts import NEGATION, Facts, find_facts, name_form
from claimstream.english.spelling import without_shout
from claimstream.english.words import FUNCTION_WORDS, WORD, words
from claimstream.schemas.values import digest

_SYNONYMS = {
    re.compile(r"\b(?:(?i:united states(?: of america)?)|U\.?S\.?A|U\.S)\b\.?"): "US",
    re.compile(r"\b(?:(?i:united kingdom|(?:great )?britain)|U\.K)\b\.?"): "UK",
    re.compile(r"\b(?i:european union)\b"): "EU",
    re.compile(r"\b(?i:united nations)\b"): "UN",
    re.compile(r"\b(?i:world health organi[sz]ation)\b"): "WHO",
    re.compile(r"\b(?i:covid(?:[- ]?19)?|coronavirus)\b"): "covid",
}
# Often capitalized, though they tell nobody from anybody else.
_TITLES = frozenset(words("mr mrs ms dr prof president senator sen governor gov mayor city town government"))
# A capital says nothing of a sentence's first word, so it is a name unless it looks like a common word.
_COMMON_OPENER = re.compile(
    r"(?:[a-z]{3,}(?:ers|ors|ists|ials|ents|ies|ing|ed|ly|ions?|ments?|ces|ves|ts)|people|police|children"
    r"|men|women|research|study|data|new|almost|last|next|one|today|yesterday|tomorrow|look|please)"
)
_ROLES = frozenset(["from", "to", "by", "than", "before", "after"])
_PLACING = frozenset(["in", "on", "at", "of", *_ROLES, *MONTHS]) - {"by"}
_ORDINALS = frozenset(words("first second third fourth fifth sixth seventh eighth ninth tenth twice thrice"))
_MULTIPLES = re.compile(r"\b(doubl|tripl|quadrupl|halv)(?:e|es|ed|ing)\b", re.I)


@dataclass(frozen=True, slots=True)
class Particulars:
    facts: Facts
    words: tuple[str, ...]
    # Proper names, and the words that pin a claim down as they do: "H5N1", "third", "doubled".
    names: frozenset[str]
    # Words that may be names without their capitals. Two claims must not each have their own.
    possible_names: frozenset[str]
    negations: int
    debunking: frozenset[str]


@lru_cache(maxsize=2048)
def read_particulars(claim: str) -> Particulars:
    text = with_dates_for_days(without_shout(claim))
    for spelling, name in _SYNONYMS.items():
        text = spelling.sub(name, text)
    facts = find_facts(text)
    text = _MULTIPLES.sub(r"\1e", text)
    spelt = tuple(map(name_form, WORD.findall(text)))
    codes = {word for word in spelt if word[0].isalpha() and not word.isalpha() and "'" not in word}
    pins = {word for word in spelt if word in _ORDINALS or _MULTIPLES.fullmatch(word)}
    names = (facts.names | _opening_name(text) | codes | pins) - _TITLES
    return Particulars(
        facts,
        spelt,
        frozenset(names),
        _possible_names(text, spelt),
        len(NEGATION.findall(text)),
        frozenset(debunking_words(text)),
    )


def may_be_same(claim: str, other: str) -> bool:
    """False if they differ in a number, date, name, place or negation, or in who does what."""
    mine, theirs = read_particulars(claim), read_particulars(other)
    return (
        set(mine.facts.quantities) == set(theirs.facts.quantities)
        and set(mine.facts.dates) == set(theirs.facts.dates)
        and (mine.negations, mine.debunking) == (theirs.negations, theirs.debunking)
        and not missing_names(mine.names, *theirs.words)
        and not missing_names(theirs.names, *mine.words)
        and not (
            missing_names(mine.possible_names, *theirs.words)
            and missing_names(theirs.possible_names, *mine.words)
        )
        and not swaps_roles(mine, theirs)
    )


def missing_names(names: Set[str], *said: str) -> set[str]:
    singulars = {word.removesuffix("s") for word in said}
    return {name for name in names if name.removesuffix("s") not in singulars}


def unsaid_in(claim: str, today: date, *more: str) -> str | None:
    """A digest of what sets a claim apart without being in its text, such as the date of "2 days ago"."""
    unsaid = {*open_days(claim, today), *more}
    return digest(*sorted(unsaid)) if unsaid else None


def _possible_names(text: str, spelt: Sequence[str]) -> frozenset[str]:
    """In a text whose case tells nothing, any word. In another, any that says where."""
    content = [word for word in WORD.findall(text) if word.isalpha() and word.lower() not in FUNCTION_WORDS]
    is_caseless = text.islower() or all(word[0].isupper() for word in content)
    places = (word for lead, word in pairwise(spelt) if lead in ("in", "at") and word.isalpha())
    return frozenset(map(name_form, content) if is_caseless else places) - FUNCTION_WORDS


def _opening_name(text: str) -> set[str]:
    first = WORD.search(text)
    if not first or not first[0][0].isupper():
        return set()
    word = name_form(first[0])
    is_common = word.partition("'")[0] in FUNCTION_WORDS or _COMMON_OPENER.fullmatch(word)
    facts = find_facts(text[: first.end() + 12])
    is_figure = any(one.span[0] <= first.start() for one in facts.quantities)
    return set() if is_common or is_figure else {word}


def swaps_roles(mine: Particulars, theirs: Particulars) -> bool:
    """As in the reverse of "A sued B", of "from 3 to 5", or of "2 dead, 9 hurt"."""
    shared = set(mine.words) & set(theirs.words)
    names = (mine.names | theirs.names) & shared
    numbers = {word for word in shared if word[0].isdigit()}
    my_roles, their_roles = (_roles(one.words, names | numbers) for one in (mine, theirs))
    if any(their_roles.get(word, role) != role for word, role in my_roles.items()):
        return True
    counted = {one: one.counted for one in mine.facts.quantities}
    if any(
        counted.get(one, one.counted) != one.counted in counted.values() for one in theirs.facts.quantities
    ):
        return True
    is_same_voice = ("by" in mine.words) == ("by" in theirs.words)
    return is_same_voice and any(_reordered(mine.words, theirs.words, kind) for kind in (names, numbers))


def _roles(spelt: Sequence[str], among: Set[str]) -> dict[str, str]:
    return {word: lead for lead, word in pairwise(spelt) if lead in _ROLES and word in among}


def _reordered(mine: Sequence[str], theirs: Sequence[str], among: Set[str]) -> bool:
    """Words that say where or when are left out: "in New York" may stand anywhere."""
    placed: set[str] = set()
    for lead, word in [*pairwise(mine), *pairwise(theirs)]:
        if word in among and (lead in _PLACING or lead in placed):
            placed.add(word)
    first, second = (
        [word for word in dict.fromkeys(one) if word in among and word not in placed]
        for one in (mine, theirs)
    )
    return first != second
