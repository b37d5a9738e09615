"""Passages and fact-checks, and the files and URLs that they came from."""

from datetime import date, datetime

from sqlalchemy import Index
from sqlmodel import Field

from claimstream.store.tables.base import NEVER_REUSE_NUMBERS, WHOLE, Row, partial_index, serial


class EvidenceItemRow(Row, table=True):
    __tablename__ = "evidence_items"
    __table_args__ = (
        partial_index("ix_evidence_items_unembedded", "key", where="vector IS NULL"),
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
    vector: bytes | None  # None until a process that holds the embedder has been by


class EvidenceOriginRow(Row, table=True):
    """A file or URL that was added."""

    __tablename__ = "evidence_origins"

    key: str = Field(primary_key=True)
    name: str
    parent: str | None = Field(index=True)  # the feed or sitemap that listed it
    added_at: datetime
    etag: str | None
    modified: str | None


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
