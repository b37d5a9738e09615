"""What the deployment records about itself. None of it holds a post's text."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Index
from sqlmodel import Field

from claimstream.store.tables.base import WHOLE, Row


class ChangeRow(Row, table=True):
    __tablename__ = "changes"
    __table_args__ = (Index(None, "kind", "number"),)

    number: int = Field(primary_key=True, sa_type=WHOLE, sa_column_kwargs={"autoincrement": False})
    kind: str
    subject: str
    created_at: datetime


class CounterRow(Row, table=True):
    __tablename__ = "counters"

    name: str = Field(primary_key=True)
    value: int = Field(sa_type=WHOLE)


class BucketRow(Row, table=True):
    """How often `name` happened in the `width` seconds from the Unix time `start`."""

    __tablename__ = "buckets"

    width: int = Field(primary_key=True)
    start: int = Field(primary_key=True, sa_type=WHOLE)
    name: str = Field(primary_key=True)
    value: int = Field(sa_type=WHOLE)


class HeartbeatRow(Row, table=True):
    __tablename__ = "heartbeats"

    role: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    started_at: datetime
    seen_at: datetime
    details: dict[str, Any] = Field(sa_type=JSON)


class DeploymentRow(Row, table=True):
    """The database's identity, profile and embedder."""

    __tablename__ = "deployment"

    name: str = Field(primary_key=True)
    value: str


class SignOutRow(Row, table=True):
    """The digest of a session cookie that was signed out before its time."""

    __tablename__ = "sign_outs"

    key: str = Field(primary_key=True)
    ends_at: datetime = Field(index=True)
