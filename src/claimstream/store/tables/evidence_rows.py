"""Passages and fact-checks, and the files and URLs that they came from."""

from datetime import date, datetime

from sqlalchemy import JSON, Index
from sqlmodel import Field

from claimstream.store.tables.base import NEVER_REUSE_NUMBERS, WHOLE, Row, partial_index, serial

IS_UNMARKED = "reported IS NULL AND kind = 'passage'"


class EvidenceItemRow(Row, table=True):
    __tablename__ = "evidence_items"
    __table_args__ = (
        partial_index("ix_evidence_items_unembedded", "key", where="vector IS NULL"),
        partial_index("ix_evidence_items_unmarked", "key", where=IS_UNMARKED),
        partial_index("ix_evidence_items_place", "document", "place", where="document IS NOT NULL"),
        NEVER_REUSE_NUMBERS,
    )

    key: int = serial()
    digest: str = Field(unique=True)  # of the content
    kind: str  # passage or fact_check
    id: str
    text: str
    url: str | None
    publisher: str | None
    published_at: date | None
    rating: str | None
    title: str | None
    section: str | None
    document: str | None
    place: int | None
    # These two are None until a process that holds the models has been by.
    vector: bytes | None
    reported: list[str] | None = Field(sa_type=JSON(none_as_null=True))


class EvidenceOriginRow(Row, table=True):
    """A file or URL that was added."""

    __tablename__ = "evidence_origins"

    key: str = Field(primary_key=True)
    name: str
    parent: str | None = Field(index=True)  # the feed or sitemap that listed it
    added_at: datetime
    etag: str | None
    modified: str | None
    reader: int | None  # the version of the code that last read it to its end; None for the first


class EvidenceHoldingRow(Row, table=True):
    __tablename__ = "evidence_holdings"
    __table_args__ = (Index(None, "item"),)

    origin: str = Field(primary_key=True)
    item: int = Field(primary_key=True, sa_type=WHOLE)
    run: str  # the reading of the origin that last found the item there


class FollowRow(Row, table=True):
    __tablename__ = "follows"

    key: str = Field(primary_key=True)
    url: str
    checked_at: datetime | None
    error: str | None
