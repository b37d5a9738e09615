import time
from collections.abc import Mapping

from dateutil.parser import parse as parse_time

# A longer wait is more likely a server's wrong clock than its wish.
_MAX_SECONDS = 3600


def retry_after(headers: Mapping[str, str]) -> float:
    """The seconds that a server asks us to wait, given as a number or as a time."""
    value = headers.get("retry-after") or headers.get("x-ratelimit-reset") or "0"
    try:
        is_number = value.replace(".", "", 1).isdecimal()
        seconds = float(value) if is_number else parse_time(value).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0
    return min(max(seconds, 0), _MAX_SECONDS)
