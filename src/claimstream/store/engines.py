"""Connections to SQLite and Postgres, set up so that the ledger's promises hold on both."""

import sqlite3
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.pool import ConnectionPoolEntry

from claimstream.errors import UsageError
from claimstream.settings import Settings

if TYPE_CHECKING:
    import psycopg

_URL_FORMS = (
    "Write it as postgresql://user:password@host/name or sqlite:///path, "
    "with any @, / or : in the password percent-encoded."
)
_SQLITE_WAIT_SECONDS = 30
_SHORTEST_TIMEOUT_SECONDS = 5


def database_url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite", database=str((settings.home / "claimstream.db").expanduser().absolute()))
    try:
        url = make_url(settings.database_url.get_secret_value().strip())
    except (ArgumentError, ValueError):
        # The parser's own message can quote the password.
        raise UsageError(f"CLAIMSTREAM_DATABASE_URL is not a URL. {_URL_FORMS}") from None
    backend = url.drivername.partition("+")[0].lower()
    # An unescaped @ would put the rest of the password into the host name, and so into messages.
    if backend in {"postgresql", "postgres"} and "@" not in f"{url.host}{url.database}":
        return url.set(drivername="postgresql+psycopg")
    if backend == "sqlite" and url.database and url.database != ":memory:":
        return URL.create("sqlite", database=str(Path(url.database).expanduser().absolute()))
    raise UsageError(f"CLAIMSTREAM_DATABASE_URL names neither Postgres nor a SQLite file. {_URL_FORMS}")


def display_name(url: URL) -> str:
    """Leaves out the query too, which can hold a password."""
    if url.drivername == "sqlite":
        return str(url.database)
    return URL.create("postgresql", url.username, None, url.host, url.port, url.database).render_as_string()


def sqlite_engine(url: URL) -> Engine:
    path = Path(str(url.database))
    path.parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(
        url,
        hide_parameters=True,
        max_overflow=-1,
        connect_args={"timeout": _SQLITE_WAIT_SECONDS, "isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            # Of two processes that switch at once, SQLite fails one instead of making it wait.
            with FileLock(f"{path}.lock"):
                connection.execute("PRAGMA journal_mode = WAL")
        # secure_delete overwrites freed space, which would otherwise keep erased text.
        connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            "PRAGMA cache_size = -32000; PRAGMA journal_size_limit = 67108864;"
        )

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer takes the lock first: a reader that tries to become one fails instead of waiting.
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if connection.get_execution_options()["writes"] else "BEGIN"
        )

    return engine


def truncate_log(connection: Connection, wait_seconds: float) -> bool:
    """Goes round SQLAlchemy, as SQLite cannot do it inside a transaction. Writers wait while it waits."""
    cursor = connection.connection.cursor()
    cursor.execute(f"PRAGMA busy_timeout = {int(1000 * wait_seconds)}")
    try:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(busy, _, _)] = cursor.fetchall()
    finally:
        cursor.execute(f"PRAGMA busy_timeout = {1000 * _SQLITE_WAIT_SECONDS}")
    return not busy


def postgres_engine(url: URL, lease_seconds: float) -> Engine:
    # A process that freezes inside a transaction must lose its locks before its lease runs out.
    timeout_ms = int(1000 * max(lease_seconds / 2, _SHORTEST_TIMEOUT_SECONDS))
    defaults = {
        "application_name": "claimstream",
        "client_encoding": "utf8",
        "connect_timeout": "10",
        "keepalives_idle": "10",
        "keepalives_interval": "5",
        "keepalives_count": "3",
        "tcp_user_timeout": "30000",
    }
    engine = create_engine(url.set(query={**defaults, **url.query}), hide_parameters=True, pool_pre_ping=True)
    wanted = {
        "lock_timeout": timeout_ms,
        "idle_in_transaction_session_timeout": timeout_ms,
        "timezone": "UTC",
        "jit": "off",
    }
    own_options = str(url.query.get("options", "")).lower()
    _keep_set(
        engine, [f"{name} = {value}" for name, value in wanted.items() if f"{name}=" not in own_options]
    )
    return engine


def _keep_set(engine: Engine, assignments: list[str]) -> None:
    """By statements, because PgBouncer refuses settings that come as start-up options.

    A pooler may run each transaction in another session, so behind one each transaction makes its own
    settings, and no statement is prepared.
    """

    @event.listens_for(engine, "connect")
    def configure(connection: "psycopg.Connection[Any]", entry: ConnectionPoolEntry) -> None:
        # A pooler greets its client with a process id of its own making.
        [(process,)] = connection.execute("SELECT pg_backend_pid()").fetchall()
        entry.info["pooled"] = process != connection.info.backend_pid
        if entry.info["pooled"]:
            connection.prepare_threshold = None
        else:
            connection.execute("".join(f"SET {assignment};" for assignment in assignments))
        connection.commit()

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        if connection.info["pooled"]:
            connection.exec_driver_sql("".join(f"SET LOCAL {assignment};" for assignment in assignments))
