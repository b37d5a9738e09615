"""Narratives. Their claims point to them, and give them their titles."""

from sqlmodel import Field

from claimstream.store.tables.base import WHOLE, Row


class NarrativeRow(Row, table=True):
    """A cluster of claims. One that is merged into another goes on gathering claims, for that other."""

    __tablename__ = "narratives"

    id: str = Field(primary_key=True)
    merged_into: str | None = Field(index=True)
    changed: int = Field(sa_type=WHOLE, index=True)  # workers read again what changed since they last looked
    title: str | None  # only if a reviewer typed one
    edited_by: str | None
