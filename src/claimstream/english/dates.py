"""Dates as sentences give them: a year, a month, or a day with either."""

import re
from dataclasses import dataclass

MONTHS = "january february march april may june july august september october november december".split()
_NAMES = "|".join([*MONTHS, "sept", *(month[:3] for month in MONTHS)])
_MONTH = rf"(?P<month>{_NAMES})\b\.?"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b(?![.,]\d{1,3}\b|%)"
_YEAR = r"(?P<year>1[5-9]\d\d|20\d\d)\b(?![.,]\d|%)"
_START = r"(?<![\w$€£₹.,])"
_COUNTED = r"(?:(?!this)(?-i:[a-z]{2,}[^\Wsu]s)|people|ppl|men|women|children|staff|km)"
_DIGIT = re.compile(r"\d")
# Alone, "may" and "march" are verbs unless a preposition leads them.
_MONTH_ALONE = re.compile(
    rf"\b(?:in|since|by|last|next|this|until|from|of) (?P<month>{'|'.join(MONTHS)})\b", re.I
)
# Longest first.
_FORMS = [
    re.compile(form, re.I)
    for form in (
        rf"{_START}(?P<year>\d{{4}})-(?P<month>0[1-9]|1[0-2])-(?P<day>[0-3]\d)\b",
        rf"{_START}{_DAY} (?:of )?{_MONTH}(?:,? {_YEAR})?",
        rf"\b{_MONTH} {_DAY}(?:,? {_YEAR})?",
        rf"\b{_MONTH},? (?:of )?{_YEAR}",
        _MONTH_ALONE.pattern,
        # "The 2020 elections" has a year, and "laid off 1500 workers" has none.
        rf"(?:(?<=\bthe )|(?<=\bin )|(?<=\bsince )|(?<=\buntil )){_YEAR}",
        rf"{_START}{_YEAR}(?! {_COUNTED}\b)",
    )
]


@dataclass(frozen=True, slots=True)
class Date:
    year: int | None = None
    month: int | None = None
    day: int | None = None

    def _pairs(self, other: "Date") -> list[tuple[int | None, int | None]]:
        return [(self.year, other.year), (self.month, other.month), (self.day, other.day)]

    def clashes_with(self, other: "Date") -> bool:
        return any(mine and theirs and mine != theirs for mine, theirs in self._pairs(other))

    def is_part_of(self, other: "Date") -> bool:
        return all(mine in (None, theirs) for mine, theirs in self._pairs(other))

    def agrees_with(self, other: "Date") -> bool:
        """Both give some part, and no part that both give differs."""
        return not self.clashes_with(other) and any(mine and theirs for mine, theirs in self._pairs(other))


def take_dates(text: str) -> tuple[list[Date], str]:
    """The dates in a text, and the text with them blanked out, so that they are not read as quantities."""
    dates: list[Date] = []

    def take(match: re.Match[str]) -> str:
        year, month, day = (match.groupdict().get(part) for part in ("year", "month", "day"))
        dates.append(
            Date(int(year) if year else None, _month(month) if month else None, int(day) if day else None)
        )
        return ";" * len(match[0])

    for form in _FORMS if _DIGIT.search(text) else [_MONTH_ALONE]:
        text = form.sub(take, text)
    return dates, text


def _month(name: str) -> int:
    return int(name) if name.isdigit() else [month[:3] for month in MONTHS].index(name.casefold()[:3]) + 1
