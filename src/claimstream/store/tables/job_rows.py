"""Work on claims, and the two indexes by which changed evidence finds its claims."""

from datetime import datetime

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field

from claimstream.store.tables.base import NEVER_REUSE_NUMBERS, WHOLE, Row, partial_index, serial

IS_UNTRIED = "due_at IS NULL AND error IS NULL"


class JobRow(Row, table=True):
    """It is deleted in the transaction that stores its outcome."""

    __tablename__ = "jobs"
    __table_args__ = (
        UniqueConstraint("kind", "subject"),
        partial_index("ix_jobs_untried", "kind", "asked", "spread", "number", where=IS_UNTRIED),
        partial_index("ix_jobs_due", "kind", "due_at", where="due_at IS NOT NULL"),
        NEVER_REUSE_NUMBERS,
    )

    number: int = serial()
    kind: str
    subject: str  # a claim's id or, for a search, the key of a passage or fact-check
    asked: bool  # by a reviewer, so it goes first
    spread: int = Field(sa_type=WHOLE)  # of the claim, when it was queued
    queued_at: datetime
    due_at: datetime | None  # set once it has been tried: when it may be taken again
    token: str | None  # of the lease that holds it
    attempts: int
    attempts_alone: int
    error: str | None  # set once it has failed


class ClaimWordRow(Row, table=True):
    """One word of a claim's text."""

    __tablename__ = "claim_words"
    __table_args__ = (Index(None, "word", "added", "claim_id"), {"sqlite_with_rowid": False})

    claim_id: str = Field(primary_key=True, foreign_key="claims.id", ondelete="CASCADE")
    word: int = Field(primary_key=True)  # a checksum of its stem
    added: int = Field(sa_type=WHOLE)  # in Unix time


class CitationRow(Row, table=True):
    """A passage or fact-check that some verdict on the claim has cited."""

    __tablename__ = "citations"
    __table_args__ = (Index(None, "source"), {"sqlite_with_rowid": False})

    claim_id: str = Field(primary_key=True, foreign_key="claims.id", ondelete="CASCADE")
    source: str = Field(primary_key=True)  # the digest of its id and text
