"""What the platforms' parsers share: reading a record into a typed shape, and putting its text together."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Self

from pydantic import BaseModel, ValidationError


class Shape(BaseModel):
    """The fields of a platform's record that are read. Others are ignored."""

    @classmethod
    def read(cls, record: str | bytes | Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(_decode(record) if isinstance(record, str | bytes) else record)
        except ValidationError as error:
            # pydantic's own text quotes the value, which may be a post.
            fault = error.errors()[0]
            raise ValueError(f"{'.'.join(map(str, fault['loc'])) or 'record'}: {fault['msg']}") from None


def _decode(record: str | bytes) -> object:
    # pydantic's JSON parser refuses a lone surrogate, which a post may hold.
    try:
        return json.loads(record)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise ValueError(f"not JSON ({error})") from None


def paragraphs(parts: Iterable[str | None]) -> str:
    """The parts as one text. A part that only repeats another, as link cards do, is left out."""
    return "\n\n".join(dict.fromkeys(part for part in parts if part and not part.isspace()))
