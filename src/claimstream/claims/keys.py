"""Names for texts that are the same but for case, punctuation and an opening shout."""

import re
from datetime import date

from claimstream.claims.days import mentions_a_day
from claimstream.schemas.values import digest

# Signs that change what a number says are kept, and so is a question mark.
_TOKEN = re.compile(r"[^\W_]+(?:[.,:/]\d+)*|[$€£₹₦%<>≤≥≠?]|(?<!\w)[-−](?=\d)")
_APOSTROPHE = re.compile("['’]")
_SHOUT = re.compile(
    r"^(?:\W{0,5}(?:breaking(?: news)?|just in|update|urgent|alert|icymi|fyi|psa|wow|whoa|omg|wtf|lol"
    r"|unbelievable)(?: ?[:!,.|]+| [-–—]) ){1,4}",
    re.I,
)


def without_shout(text: str) -> str:
    return _SHOUT.sub("", text)


def plain(text: str) -> str:
    return " ".join(_TOKEN.findall(_APOSTROPHE.sub("", without_shout(text)).casefold()))


def claim_key(text: str, context: str | None) -> str:
    """A claim's id. Two workers that meet the same new claim give it the same one."""
    return digest(plain(text) or text, context or "")


def copy_key(text: str, day: date, reader: str) -> str:
    """Shared by the copies of a post or sentence, as long as the same models read them.

    A text that says "today" has no copy on another day.
    """
    return digest(reader, plain(text), str(day) if mentions_a_day(text) else "")
