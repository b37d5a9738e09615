"""The base class and field types that every value shares."""

import hashlib
import re
from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """Replace NULs and lone surrogates, which neither Postgres nor UTF-8 can hold, with U+FFFD."""
    return text if text.isascii() and "\x00" not in text else _UNSTORABLE.sub("\ufffd", text)


def digest(*parts: str) -> str:
    """A stable 128-bit name for the parts. Lengths are hashed too, so ("ab", "c") is not ("a", "bc")."""
    joined = "".join(f"{len(part)}:{part}" for part in parts)
    return hashlib.blake2b(joined.encode(errors="surrogatepass"), digest_size=16).hexdigest()


def _storable_if_text(value: object) -> object:
    return storable(value) if isinstance(value, str) else value


def _in_utc(time: datetime) -> datetime:
    try:
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except OverflowError as error:
        raise ValueError("the time is out of range") from error


Text = Annotated[str, BeforeValidator(_storable_if_text)]
Time = Annotated[datetime, AfterValidator(_in_utc)]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")
