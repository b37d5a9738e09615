"""Flags that name a moment, such as `--since 36h`."""

import re
from datetime import UTC, datetime, timedelta

import typer

_AGE = re.compile(r"(\d{1,9}(?:\.\d+)?) ?([a-z]+)")
_UNITS = {
    "seconds": ("s", "sec", "secs", "second"),
    "minutes": ("m", "min", "mins", "minute"),
    "hours": ("h", "hr", "hrs", "hour"),
    "days": ("d", "day"),
    "weeks": ("w", "week"),
}


def moment(text: str) -> datetime:
    """A Typer `parser` for an age or an ISO time. A time with no zone is taken as UTC."""
    try:
        if age := _AGE.fullmatch(text.strip().lower()):
            [unit] = (unit for unit, spellings in _UNITS.items() if age[2] in (unit, *spellings))
            return datetime.now(UTC) - timedelta(**{unit: float(age[1])})
        time = datetime.fromisoformat(text.strip())
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise typer.BadParameter(
            f"{text!r} is neither an age, such as 30m, 12h or 7d, nor a time, such as 2026-06-01T09:30."
        ) from None
