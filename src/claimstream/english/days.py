"""Words such as "today", which mean something else on every day that they are posted."""

import re
from datetime import date, timedelta

from claimstream.english.dates import MONTHS

_DAYS_AWAY = {
    **dict.fromkeys(["today", "tonight", "this morning", "this afternoon", "this evening"], 0),
    **dict.fromkeys(["yesterday", "last night"], -1),
    "the day before yesterday": -2,
    "tomorrow": 1,
    "the day after tomorrow": 2,
}
_STEPS = {"last": -1, "this": 0, "next": 1}
# "Psychology Today", "the last year of the war" and "today's children" name no day.
# Every post is searched, and looking at a word's first letter before all else makes that quicker.
_RELATIVE = re.compile(
    rf"\b(?=[tyln])(?<!\bthe )(?<!\bhis )(?<!\bher )(?!(?<=\w )(?-i:Today)\b)"
    rf"(?:(?P<day>{'|'.join(_DAYS_AWAY)})"
    rf"|(?P<step>{'|'.join(_STEPS)}) (?P<period>weekend|week|month|year))\b(?!['’]s)",
    re.I | re.A,
)
_AGO = re.compile(r"\b(?:(?:minute|hour|day)s? ago|(?:today|tonight|yesterday|tomorrow)['’]s)\b", re.I)
_SPELT_OUT = re.compile(rf"{_RELATIVE.pattern} \((?P<date>[\w ]{{4,30}})\)", re.I | re.A)


def mentions_a_day(text: str) -> bool:
    return bool(_RELATIVE.search(text) or _AGO.search(text))


def spell_out_days(text: str, today: date) -> str:
    """Turns "closed yesterday" into "closed yesterday (31 May 2026)", which reads the same on any day."""

    def spell_out(match: re.Match[str]) -> str:
        try:
            return f"{match[0]} ({_meaning(match, today)})"
        except OverflowError:
            return match[0]

    return _RELATIVE.sub(spell_out, text)


def with_dates_for_days(text: str) -> str:
    """Turns "closed yesterday (31 May 2026)" into "closed on 31 May 2026", for comparing."""
    return _SPELT_OUT.sub(lambda match: f"{'on' if match['day'] else 'in'} {match['date']}", text)


def dated(text: str, day: date | None) -> str:
    """Turns "closed yesterday" into "closed on 31 May 2026", if the text was written on the day after."""
    return with_dates_for_days(spell_out_days(text, day)) if day else text


def open_days(text: str, today: date) -> set[str]:
    """What the days that `text` does not spell out would mean if it were posted `today`."""
    text = with_dates_for_days(text)
    days = {spell_out_days(match[0].lower(), today) for match in _RELATIVE.finditer(text)}
    return days | {str(today) for _ in _AGO.finditer(text)}


def _meaning(match: re.Match[str], today: date) -> str:
    if match["day"]:
        return _day(today + timedelta(_DAYS_AWAY[match["day"].casefold()]))
    step, period = _STEPS[match["step"].casefold()], match["period"].casefold()
    if period == "year":
        return str(today.year + step)
    if period == "month":
        year, month = divmod(12 * today.year + today.month - 1 + step, 12)
        return f"{MONTHS[month].title()} {year}"
    return f"week of {_day(today + timedelta(7 * step - today.weekday()))}"


def _day(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1].title()} {day.year}"
