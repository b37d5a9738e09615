"""Fields that a post can do without."""

from typing import Annotated, TypeVar

from pydantic import ValidationError, ValidatorFunctionWrapHandler, WrapValidator

T = TypeVar("T")


def _none_if_invalid(value: object, parse: ValidatorFunctionWrapHandler) -> object:
    try:
        return parse(value)
    except ValidationError:
        return None


# Clients and servers of all kinds write these. One in an unknown shape is left out, and the post is kept.
Extra = Annotated[T | None, WrapValidator(_none_if_invalid)]
