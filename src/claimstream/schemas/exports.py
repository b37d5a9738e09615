"""What an export can be."""

from enum import StrEnum

from pydantic import Field

from claimstream.schemas.results import Claim, Versions
from claimstream.schemas.values import Time


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    PARQUET = "parquet"

    @property
    def media_type(self) -> str:
        return {
            Format.JSONL: "application/x-ndjson",
            Format.CSV: "text/csv; charset=utf-8",
            Format.PARQUET: "application/vnd.apache.parquet",
        }[self]


class Per(StrEnum):
    """What one row stands for."""

    POST = "post"
    CLAIM = "claim"
    NARRATIVE = "narrative"


class ClaimTotals(Claim):
    """A claim, with its spread among the posts that were exported."""

    posts: int = Field(description="Posts that make the claim.")
    questions: int = Field(description="Posts that only ask whether the claim is true.")
    reposts: int
    accounts: int
    first_posted_at: Time
    last_posted_at: Time
    versions: Versions | None = Field(description="Null where a reviewer gave the verdict.")
    review_note: str | None = Field(None, description="The note of the review that gave the verdict.")
    narrative_id: str | None = Field(None, description="Null for the moment until a worker has joined it.")
