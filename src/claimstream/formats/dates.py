"""Times as platforms, spreadsheets and people write them."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import partial

from dateutil import parser

from claimstream.settings.input import DateOrder

_NUMBER = re.compile(r"\d+(\.\d+)?")
_DAY_AND_MONTH = re.compile(r"(?<![\d:/.+-])(\d\d?) ?([/. -]) ?(\d\d?) ?\2 ?(?:\d{4}|\d\d)(?![\d/])")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
# Parsed against two defaults, a date shows whether any of its parts came from the default.
_DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, tzinfo=UTC))
# The zones of RFC 822, and a few more in wide use.
_ZONE_HOURS = {
    "UT": 0, "UTC": 0, "GMT": 0, "Z": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9,
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}  # fmt: skip
# Other names that mean one zone only. IST, AST and the like mean several, so their times are taken as UTC,
# which keeps the day.
_OTHER_ZONE_HOURS = {
    "AEST": 10, "AEDT": 11, "ACST": 9.5, "ACDT": 10.5, "AWST": 8, "NZST": 12, "NZDT": 13, "KST": 9, "HKT": 8,
    "SGT": 8, "MYT": 8, "PHT": 8, "WIB": 7, "WITA": 8, "WIT": 9, "ICT": 7, "NPT": 5.75, "PKT": 5, "IDT": 3,
    "MSK": 3, "TRT": 3, "EAT": 3, "CAT": 2, "SAST": 2, "WAT": 1, "WET": 0, "WEST": 1, "MEZ": 1, "MESZ": 2,
    "BRT": -3, "ART": -3, "COT": -5, "PET": -5, "NDT": -2.5, "NST": -3.5, "ADT": -3, "AKST": -9, "AKDT": -8,
    "HST": -10,
}  # fmt: skip


class AmbiguousDateError(ValueError):
    """01/02/2024, with nothing to say which comes first."""


def parse_time(value: object, order: DateOrder | None = None, *, any_zone: bool = True) -> datetime | None:
    """The time in UTC, which is assumed where no zone is given, or None for an empty value.

    Raises `ValueError` for anything that does not name a year, a month and a day. Without `any_zone`, it
    also does for a zone beyond the commonest.
    """
    try:
        match value:
            case None:
                return None
            case datetime():
                time = value
            case date():
                time = datetime(value.year, value.month, value.day, tzinfo=UTC)
            case int() | float() if not isinstance(value, bool):
                time = _from_number(value)
            case str() if len(value) < 100:
                if not (text := value.strip().lstrip("'")):
                    return None
                is_number = _NUMBER.fullmatch(text)
                time = _from_number(float(text)) if is_number else _from_text(text, order, any_zone)
            case _:
                raise ValueError("not a time")
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ArithmeticError, OSError) as error:
        raise ValueError("the time is out of range") from error


def date_order(value: object) -> DateOrder | None:
    """The order that this value proves, as 13/02/2024 does."""
    if isinstance(value, str) and len(value) < 100 and (found := _day_and_month(value)):
        first, second = int(found[1]), int(found[3])
        if second <= 12 < first <= 31:
            return "dmy"
        if first <= 12 < second <= 31:
            return "mdy"
    return None


def _day_and_month(text: str) -> re.Match[str] | None:
    # After a year, the month always comes first, and 09.30.00 is a time.
    return None if text[:4].isdigit() else _DAY_AND_MONTH.search(text)


def _from_number(number: float) -> datetime:
    """Each notation has a range of its own, for any year in which a post could have been written."""
    if 25_569 <= number < 73_051:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if 1970_01_01 <= number < 2100_01_01:
        return datetime.fromisoformat(f"{number:.0f}")
    if 1970e10 <= number < 2100e10:
        return datetime.strptime(f"{number:.0f}Z", "%Y%m%d%H%M%S%z")
    for per_second in (1, 1e3, 1e6, 1e9):
        if 1e8 <= number / per_second < 4.2e9:
            return datetime.fromtimestamp(number / per_second, UTC)
    raise ValueError("not a time")


def _from_text(text: str, order: DateOrder | None, any_zone: bool) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        pass
    day_first = False
    if found := _day_and_month(text):
        order = date_order(text) or order
        if order is None and int(found[1]) != int(found[3]) and max(int(found[1]), int(found[3])) <= 12:
            raise AmbiguousDateError(text)
        day_first = order == "dmy"
    # dateutil gives GMT+2 the POSIX meaning, two hours behind, which no person or browser intends.
    text = re.sub(r"(?:GMT|UTC) ?(?=[+-]\d)| ?\([\w ]+\)$|·", " ", text)
    text = re.sub(r"(\d+)[年년] ?(\d+)[月월] ?(\d+)[日일]", r"\1-\2-\3 ", text)
    zone = partial(_zone, any_zone=any_zone)
    readings = (parser.parse(text, default=day, dayfirst=day_first, tzinfos=zone) for day in _DEFAULTS)
    time, default = next(readings), _DEFAULTS[0]
    may_be_filled_in = time.year == default.year or time.month == default.month or time.day <= 7
    if may_be_filled_in and time != next(readings):
        raise ValueError("the date lacks a year, a month or a day")
    return time


def _zone(name: str | None, offset: int | None, any_zone: bool) -> int:
    if offset is not None:
        return offset
    if name and name not in _ZONE_HOURS and not any_zone:
        raise ValueError("unknown time zone")
    return round(_ZONE_HOURS.get(name or "", _OTHER_ZONE_HOURS.get(name or "", 0)) * 3600)
