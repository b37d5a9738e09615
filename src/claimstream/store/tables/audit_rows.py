"""How each audit's sample was drawn. Verdicts change and posts go, so an estimate reads only these rows."""

from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from claimstream.store.tables.base import WHOLE, Row, serial


class AuditRow(Row, table=True):
    __tablename__ = "audits"

    number: int = serial()
    seed: int = Field(sa_type=WHOLE)
    filters: dict[str, Any] = Field(sa_type=JSON)
    sizes: dict[str, int] = Field(sa_type=JSON)


class AuditPostRow(Row, table=True):
    __tablename__ = "audit_posts"

    audit: int = Field(primary_key=True, sa_type=WHOLE, foreign_key="audits.number")
    position: int = Field(primary_key=True)
    post: int = Field(sa_type=WHOLE)  # no foreign key, since retention may prune the post
    stratum: str
    id_key: str = Field(index=True)
    text_key: str = Field(index=True)
