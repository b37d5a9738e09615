"""Query parameters that the API and the pages share."""

from typing import Annotated

from fastapi import Query
from pydantic import BeforeValidator

from claimstream.schemas.values import storable

LARGEST_NUMBER = 2**63 - 1

Limit = Annotated[int, Query(ge=1, le=500, description="The most items on a page.")]
Cursor = Annotated[int | None, Query(ge=0, le=LARGEST_NUMBER, description="`next` from the page before.")]
Words = Annotated[
    str,
    Query(max_length=500, description='Words, "quoted phrases" and #hashtags that must all appear.'),
    BeforeValidator(storable),
]
