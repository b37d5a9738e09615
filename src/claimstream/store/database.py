"""The way into the database, and the one place where a driver's error becomes ours."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec, Self, TypeVar

from sqlalchemy import text
from sqlalchemy.exc import (
    DatabaseError,
    DBAPIError,
    InterfaceError,
    InternalError,
    OperationalError,
    ProgrammingError,
)
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_random_exponential

from claimstream.errors import ClaimstreamError, UnavailableError, UsageError
from claimstream.settings import Settings
from claimstream.store import migrations
from claimstream.store.engines import database_url, display_name, postgres_engine, sqlite_engine, truncate_log
from claimstream.store.transaction import Transaction

P = ParamSpec("P")
T = TypeVar("T")

# Serialization failure, deadlock and lock time-out.
_CONFLICT_STATES = {"40001", "40P01", "55P03"}
_NOT_PERMITTED_STATE = "42501"
# How many rows are read at a time.
PAGE = 500


class ConflictError(UnavailableError):
    """Another transaction was in the way. Nothing was written."""


def retried(function: Callable[P, T]) -> Callable[P, T]:
    """Run a function that holds one whole transaction again when it meets a conflict."""
    return retry(
        retry=retry_if_exception_type(ConflictError),
        stop=stop_after_attempt(5),
        wait=wait_random_exponential(0.05),
        reraise=True,
    )(function)


class Database:
    """Safe to share between threads. `open_database` makes sure of the schema; this class does not."""

    def __init__(self, settings: Settings) -> None:
        url = database_url(settings)
        self.settings = settings
        self.name = display_name(url)
        self.is_postgres = url.drivername != "sqlite"
        self._engine = (
            postgres_engine(url, settings.lease_seconds) if self.is_postgres else sqlite_engine(url)
        )
        snapshot = {"isolation_level": "REPEATABLE READ"} if self.is_postgres else {}
        self._reader = self._engine.execution_options(writes=False, **snapshot)
        self._writer = self._engine.execution_options(writes=True)

    @contextmanager
    def read(self) -> Iterator[Transaction]:
        """Sees one moment of the database. Keep it short: Postgres ends a transaction that idles."""
        with self._translating_errors(), self._reader.begin() as connection:
            yield Transaction(connection)

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """Commits when the block ends. Never hold it across a model or the network."""
        with self._translating_errors(), self._writer.begin() as connection:
            transaction = Transaction(connection)
            yield transaction
            transaction.flush()

    def scrub(self, wait_seconds: float = 0.2) -> bool:
        """Empty SQLite's write-ahead log, which holds old text. False if a reader is still using it."""
        if self.is_postgres:
            return True
        with self._translating_errors(), self._engine.connect() as connection:
            return truncate_log(connection, wait_seconds)

    def close(self) -> None:
        self._engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except PoolTimeoutError:
            raise UnavailableError(f"Every connection to the database {self.name} is busy.") from None
        except (DBAPIError, sqlite3.Error) as error:
            # Not chained: the driver's detail lines quote the row, and a traceback would log them.
            raise self._translated(error) from None

    def _translated(self, error: DBAPIError | sqlite3.Error) -> Exception:
        cause = getattr(error, "orig", error)
        state = getattr(cause, "sqlstate", None)
        reason = str(cause).partition("\n")[0].rstrip(".")
        if state in _CONFLICT_STATES or getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            return ConflictError(f"The database {self.name} is held by another process: {reason}. Try again.")
        if state == _NOT_PERMITTED_STATE:
            return ClaimstreamError(f"The database {self.name} refused: {reason}. Make this user its owner.")
        outage = OperationalError | InterfaceError | InternalError | sqlite3.OperationalError
        # SQLite raises the bare DatabaseError for a file that is damaged, or is no database.
        if isinstance(error, outage) or type(error) is DatabaseError:
            advice = (
                "Check that Postgres is running, and CLAIMSTREAM_DATABASE_URL."
                if self.is_postgres
                else "Check the file, its permissions and the free space on its disk."
            )
            return UnavailableError(f"Cannot use the database {self.name}: {reason}. {advice}")
        if isinstance(error, ProgrammingError) and error.statement is None:
            return UsageError(f"Cannot connect to {self.name}: {reason}. Correct CLAIMSTREAM_DATABASE_URL.")
        return RuntimeError(f"{reason}, in: {getattr(error, 'statement', None)}")


def open_database(settings: Settings) -> Database:
    """Tables are created on first use. SQLite also migrates itself; on Postgres that is `migrate`'s job."""
    database = Database(settings)
    try:
        revision = schema_revision(database)
        if revision != migrations.latest_revision():
            if revision is not None and database.is_postgres:
                migrations.refuse_unknown(revision, database.name)
                raise ClaimstreamError(
                    f"The database {database.name} has an older schema ({revision}). "
                    "Stop the workers and run `claimstream migrate`."
                )
            upgrade_schema(database)
    except BaseException:
        database.close()
        raise
    return database


def schema_revision(database: Database) -> str | None:
    """None while there are no tables."""
    with database.read() as transaction:
        return migrations.current_revision(transaction.connection)


@retried
def upgrade_schema(database: Database) -> None:
    """All or nothing, and safe to run from many processes at once."""
    with database.write() as transaction:
        if database.is_postgres:
            transaction.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
        transaction.hold("schema")
        migrations.upgrade(transaction.connection, database.name)
