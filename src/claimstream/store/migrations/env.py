"""Alembic runs this file, on the connection that `alembic_config` was given."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import TypeDecorator

from claimstream.store.migrations import VERSION_TABLE
from claimstream.store.tables.base import WHOLE, metadata


def _render_plain_types(kind: str, item: Any, _: object) -> str | Literal[False]:
    """A revision must keep working whatever SQLModel later does to its types."""
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl!r}"
    if kind == "type" and isinstance(item, type(WHOLE)):
        return "WHOLE"
    return False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table=VERSION_TABLE,
    render_item=_render_plain_types,
)
context.run_migrations()
