"""The line under a headline that says who wrote it, and when."""

import re

from claimstream.formats.dates import parse_time

_LONGEST = 160
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(rf"\b(?:{_DAY} {_MONTH},? \d{{4}}|{_MONTH} {_DAY},? \d{{4}}|\d{{4}}-\d\d-\d\d)\b")
_AUTHOR = re.compile(r"(?:(?:Written|Reported|Story|Posted) by|[Bb][Yy]):? (?:(?:our|the) |[^\W\da-z]\D+ ?)")
_LABEL = r"(?:(?:First |Last )?(?i:published|updated|posted|issued|reviewed)(?: on)?|Dated?):? "
_AFTER_A_NAME = r"[^:]*?(?:,| [|·•–—-]) "
_BEFORE_THE_DATE = re.compile(rf"(?:{_AFTER_A_NAME})?(?:{_LABEL})?(?:[A-Z][a-z]+day,? )?")
_LOWER_CASE_WORD = re.compile(r"(?<![\w'’.])[a-z]{2,}")
_NO_NEWS = frozenset(
    {"am", "and", "at", "by", "for", "in", "min", "of", "on", "our", "pm", "read", "the"}
    | {"correspondent", "editor", "reporter", "staff", "writer", "published", "reviewed", "updated"}
)


def is_byline(line: str) -> bool:
    """True of "By Ann Lee, health reporter" and "Herald | 3 May 2026", and not of "By May it was shut."."""
    if len(line) > _LONGEST:
        return False
    other_words = sum(word not in _NO_NEWS for word in _LOWER_CASE_WORD.findall(line))
    if _AUTHOR.match(line):
        return other_words <= (0 if line.endswith(".") else 2)
    date = _DATE.search(line)
    return bool(date and not other_words and _BEFORE_THE_DATE.fullmatch(line[: date.start()]))


def day_in(line: str) -> str | None:
    """The first date in a byline, in ISO form."""
    try:
        time = parse_time(date[0]) if (date := _DATE.search(line)) else None
    except ValueError:
        return None
    return time.date().isoformat() if time else None
