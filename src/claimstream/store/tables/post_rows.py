"""Posts, and where they came from.

Postgres refuses a long value in a B-tree, so users' text is indexed by its digest or by a hash index.
"""

from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field

from claimstream.store.tables.base import (
    NEVER_REUSE_NUMBERS,
    WHOLE,
    Row,
    partial_index,
    post_reference,
    serial,
)

# Postgres cannot index a long value. A query must say this too, to use the index of sources.
SHORT_SOURCE = 200
HAS_SHORT_SOURCE = f"length(source) <= {SHORT_SOURCE}"
IS_BACKFILLED = "NOT live"


class PostRow(Row, table=True):
    __tablename__ = "posts"
    __table_args__ = (
        UniqueConstraint("key"),
        Index("ix_posts_post_id", "post_id", postgresql_using="hash"),
        partial_index("ix_posts_account", "account", where="account IS NOT NULL"),
        partial_index("ix_posts_alias", "alias", where="alias IS NOT NULL"),
        partial_index("ix_posts_parent", "parent", where="parent IS NOT NULL"),
        partial_index("ix_posts_context_key", "context_key", where="context_key IS NOT NULL"),
        partial_index("ix_posts_erased_key", "erased_key", where="erased_key IS NOT NULL"),
        partial_index(
            "ix_posts_waiting", "lane", "queued_at", "number", where="lane IS NOT NULL AND due_at IS NULL"
        ),
        partial_index("ix_posts_sent", "lane", "due_at", where="due_at IS NOT NULL"),
        partial_index("ix_posts_streaming", "lane", where="live AND lane IS NOT NULL"),
        partial_index("ix_posts_backfilled", "number", where=IS_BACKFILLED),
        Index(None, "status", "number"),
        Index("ix_posts_time", "created_at", "accepted_at", "number"),
        partial_index("ix_posts_source", "source", "number", where=HAS_SHORT_SOURCE),
        partial_index("ix_posts_prunable", "status", "finished_at", where="live AND finished_at IS NOT NULL"),
        NEVER_REUSE_NUMBERS,
    )

    number: int = serial()  # in order of acceptance
    key: str
    alias: str | None  # the key of a second id by which a delete may name the post
    platform: str | None
    post_id: str
    source: str | None
    text: str | None
    author: str | None
    account: str | None  # the author's digest
    url: str | None
    created_at: datetime | None
    edited_at: datetime | None
    as_of: date | None
    accepted_at: datetime
    live: bool  # no backfill has asked for it, so retention may prune it

    context: str | None  # only if it came with the post: a stored parent's text is not copied
    context_id: str | None
    parent: str | None  # the digest of `context_id` and its platform or source
    context_key: str | None  # the digest of `context`, before it was cut
    erased_key: str | None  # the digest of the text that was erased, which no later post may quote

    status: str
    lane: str | None  # set exactly while the post is pending
    queued_at: datetime
    due_at: datetime | None  # set once it is sent out: when to send it again
    token: str | None  # of the lease that holds it
    attempts: int
    attempts_alone: int
    error: str | None

    finished_at: datetime | None
    language: str | None
    claim_score: float | None
    fallback: str | None  # why a model's wording or translation was not used
    versions_key: str | None
    timings_ms: dict[str, float] | None = Field(sa_type=JSON(none_as_null=True))


class VersionsRow(Row, table=True):
    """Millions of posts share a few of these."""

    __tablename__ = "versions"

    key: str = Field(primary_key=True)
    versions: dict[str, Any] = Field(sa_type=JSON)


class RepostRow(Row, table=True):
    __tablename__ = "reposts"

    post: int = post_reference()
    account: str = Field(primary_key=True, index=True)
    posted_at: datetime = Field(index=True)


class TombstoneRow(Row, table=True):
    """The delete of a post that has not arrived, or the removal of an account."""

    __tablename__ = "tombstones"

    key: str = Field(primary_key=True)
    created_at: datetime = Field(index=True)


class BackfillRow(Row, table=True):
    __tablename__ = "backfills"

    number: int = serial()
    key: str = Field(unique=True)
    file: str
    started_at: datetime


class RecordRow(Row, table=True):
    """Where a post stands in a file. A post can be in many records, and a record can hold many posts."""

    __tablename__ = "records"
    __table_args__ = (Index(None, "post"),)

    backfill: int = Field(primary_key=True, sa_type=WHOLE, foreign_key="backfills.number")
    record: int = Field(primary_key=True, sa_type=WHOLE)
    post: int = post_reference()


class CursorRow(Row, table=True):
    __tablename__ = "cursors"

    key: str = Field(primary_key=True)
    name: str
    position: str
    moved_at: datetime


class RejectRow(Row, table=True):
    __tablename__ = "rejects"

    number: int = serial()
    key: str = Field(unique=True)
    origin: str
    line: int | None = Field(sa_type=WHOLE)
    reason: str
    created_at: datetime = Field(index=True)
