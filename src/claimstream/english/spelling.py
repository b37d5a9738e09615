"""Compare texts whatever their case, punctuation or opening shout, such as "BREAKING:"."""

import re
from datetime import date

from claimstream.english.days import mentions_a_day
from claimstream.schemas.values import digest

_ARTICLES = frozenset(["a", "an", "the"])
# Signs that change what a number says are kept. So are a question mark, and the comma of "No, masks work".
_TOKEN = re.compile(r"\bno(?:[,.!:;]| [-–—])(?= )|[^\W_]+(?:[.,:/]\d+)*|[$€£₹₦%<>≤≥≠?]|(?<!\w)[-−](?=\d)")
_CAPITALS = re.compile(r"\b[A-Z]{2,}(?:[^a-zA-Z]{1,12}[A-Z]+\b){2,}")
_APOSTROPHE = re.compile("['’]")
_SHOUT = re.compile(
    r"^(?:\W{0,5}(?:breaking(?: news)?|just in|update|urgent|alert|icymi|fyi|psa|wow|whoa|omg|wtf|lol"
    r"|unbelievable)(?: ?[:!,.|]+| [-–—]) ){1,4}",
    re.I,
)


def without_shout(text: str) -> str:
    return _SHOUT.sub("", text)


def without_capitals(text: str) -> str:
    """Lowers runs of three or more words in capitals. A model would read those letter by letter."""
    return _CAPITALS.sub(lambda run: run[0].lower(), text)


def plain(text: str) -> str:
    return " ".join(_TOKEN.findall(_APOSTROPHE.sub("", without_shout(text)).casefold()))


def has_same_words(text: str, other: str) -> bool:
    first, second = ([word for word in plain(one).split() if word not in _ARTICLES] for one in (text, other))
    return first == second


def claim_key(text: str, unsaid: str | None) -> str:
    """A claim's id. Two workers that meet the same new claim give it the same one."""
    return digest(plain(text) or text, unsaid or "")


def text_key(text: str, day: date, *reader: object) -> str:
    """Equal for texts that differ only in case and punctuation, and that the same models and rules read.

    A text that says "today" has another key on another day.
    """
    return digest(" ".join(map(str, reader)), plain(text), str(day) if mentions_a_day(text) else "")
