"""What every table shares."""

from typing import Any

from sqlalchemy import BigInteger, Index, Integer, MetaData, Table, text
from sqlalchemy.orm import registry
from sqlmodel import Field, SQLModel

# SQLite can only alter a constraint that has a name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite numbers rows only in a column spelt INTEGER, which there has 64 bits anyway.
WHOLE: Any = BigInteger().with_variant(Integer(), "sqlite")
NEVER_REUSE_NUMBERS = {"sqlite_autoincrement": True}


class Row(SQLModel, registry=registry(metadata=metadata)):
    """Has a registry of its own, so that our tables stay out of a host program's SQLModel metadata."""


def serial() -> Any:
    return Field(primary_key=True, sa_type=WHOLE)


def post_reference() -> Any:
    """A part of the primary key that names a post, and goes when the post is pruned."""
    return Field(primary_key=True, sa_type=WHOLE, foreign_key="posts.number", ondelete="CASCADE")


def partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


def table_of(row: type[Row]) -> Table:
    return metadata.tables[str(row.__tablename__)]
