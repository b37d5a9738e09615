"""Alembic, configured in code. A revision's id is the number that starts its file's name."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, text

from claimstream.errors import ClaimstreamError

if TYPE_CHECKING:
    from alembic.config import Config

FOLDER = Path(__file__).parent
VERSION_TABLE = "claimstream_schema"


def revisions() -> list[str]:
    """Read from the file names, so that a database that is up to date opens without importing Alembic."""
    return sorted(path.name.partition("_")[0] for path in FOLDER.glob("versions/[0-9]*.py"))


def latest_revision() -> str:
    return revisions()[-1]


def current_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    revision: str | None = connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
    return revision


def refuse_unknown(revision: str, database_name: str) -> None:
    if revision not in revisions():
        raise ClaimstreamError(
            f"The database {database_name} has schema {revision}, and this claimstream knows them only "
            f"up to {latest_revision()}. Install a newer claimstream."
        )


def upgrade(connection: Connection, database_name: str) -> None:
    from alembic import command

    if revision := current_revision(connection):
        refuse_unknown(revision, database_name)
    else:
        _refuse_foreign_tables(connection, database_name)
        _refuse_narrow_encoding(connection, database_name)
    command.upgrade(alembic_config(connection), "head")


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config


def _refuse_foreign_tables(connection: Connection, database_name: str) -> None:
    from claimstream.store.tables.base import metadata

    if taken := sorted(metadata.tables.keys() & inspect(connection).get_table_names()):
        raise ClaimstreamError(
            f"The database {database_name} holds another program's tables ({', '.join(taken)}). "
            "Point CLAIMSTREAM_DATABASE_URL at an empty database."
        )


def _refuse_narrow_encoding(connection: Connection, database_name: str) -> None:
    if connection.dialect.name != "postgresql":
        return
    # SQL_ASCII stores whatever bytes it is given.
    if (encoding := connection.scalar(text("SHOW server_encoding"))) not in {"UTF8", "SQL_ASCII"}:
        raise ClaimstreamError(
            f"The database {database_name} is encoded as {encoding}, which cannot hold every post. "
            "Create one with `createdb --encoding UTF8 --template template0`."
        )
