"""One transaction, and the counts and changes that commit with it."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, CursorResult, Executable, Table, func, select
from sqlalchemy.dialects import postgresql, sqlite

from claimstream.schemas.ledger import ChangeKind
from claimstream.store.tables import buckets, changes, counters

BUCKET_WIDTHS = (10, 3600)
LAST_CHANGE = "last_change"

Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]]


class Transaction:
    """`count`, `plot` and `log` write nothing until the end, so the busiest rows are locked last."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.is_postgres = connection.dialect.name == "postgresql"
        self._held: set[tuple[str, bool]] = set()
        self._counts: Counter[str] = Counter()
        self._plotted: Counter[str] = Counter()
        self._changes: list[tuple[ChangeKind, str]] = []

    @cached_property
    def now(self) -> datetime:
        """The database's clock, on which workers agree even if their machines do not."""
        if not self.is_postgres:
            return datetime.now(UTC)
        now: datetime = self.scalar(select(func.clock_timestamp()))
        return now.astimezone(UTC)

    def execute(self, statement: Executable, parameters: Parameters | None = None) -> CursorResult[Any]:
        return self.connection.execute(statement, parameters)

    def execute_many(self, statement: Executable, rows: Sequence[Mapping[str, Any]]) -> None:
        """Once for each row. With no rows, `execute` would run it once."""
        if rows:
            self.connection.execute(statement, rows)

    def scalar(self, statement: Executable) -> Any:
        return self.connection.scalar(statement)

    def scalars(self, statement: Executable) -> list[Any]:
        return list(self.connection.scalars(statement))

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An insert that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
        return postgresql.insert(table) if self.is_postgres else sqlite.insert(table)

    def insert_missing(self, table: Table, rows: Sequence[Mapping[str, Any]]) -> int:
        """Insert the rows that clash with no unique key, and say how many they were."""
        if not rows:
            return 0
        insert = self.insert(table).on_conflict_do_nothing()
        return self.execute(insert.execution_options(preserve_rowcount=True), rows).rowcount

    def hold(self, name: str, *, shared: bool = False) -> None:
        """Wait for the named lock and keep it to the end. On SQLite a writer is alone already."""
        if self.is_postgres and (name, shared) not in self._held:
            lock = func.pg_advisory_xact_lock_shared if shared else func.pg_advisory_xact_lock
            self.execute(select(lock(zlib.crc32(f"claimstream:{name}".encode()))))
            self._held.add((name, shared))

    def count(self, name: str, amount: int = 1) -> None:
        """Add to a running total."""
        self._counts[name] += amount

    def plot(self, name: str, amount: int = 1) -> None:
        """Add to the current time buckets."""
        self._plotted[name] += amount

    def log(self, kind: ChangeKind, subjects: Iterable[str | int]) -> None:
        """Append to the change log. Subjects are ids, never text."""
        self._changes.extend((kind, str(subject)) for subject in subjects)

    def flush(self) -> None:
        """Every transaction takes these rows in the same order, so none deadlock on them."""
        self._add(counters, [{"name": name, "value": n} for name, n in sorted(self._counts.items()) if n])
        self._add(
            buckets,
            [
                {
                    "width": width,
                    "start": int(self.now.timestamp()) // width * width,
                    "name": name,
                    "value": n,
                }
                for width in BUCKET_WIDTHS
                for name, n in sorted(self._plotted.items())
                if n
            ],
        )
        if self._changes:
            # The counter row stays locked until the commit, so numbers appear in order, with no gap.
            [last] = self._add(counters, [{"name": LAST_CHANGE, "value": len(self._changes)}])
            self.execute(
                changes.insert(),
                [
                    {"number": number, "kind": kind.value, "subject": subject, "created_at": self.now}
                    for number, (kind, subject) in enumerate(self._changes, last - len(self._changes) + 1)
                ],
            )

    def _add(self, table: Table, rows: list[dict[str, Any]]) -> list[int]:
        if not rows:
            return []
        insert = self.insert(table)
        adding = insert.on_conflict_do_update(
            index_elements=list(table.primary_key), set_={"value": table.c.value + insert.excluded.value}
        )
        return list(self.execute(adding.returning(table.c.value), rows).scalars())
