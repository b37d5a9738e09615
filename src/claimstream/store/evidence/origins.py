"""Adding and removing evidence, by the file or URL that it came from.

Origins hold items. Equal items are stored once, and go when the last origin lets go of them.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from more_itertools import chunked
from sqlalchemy import ColumnElement, case, exists, func, or_, select, tuple_

from claimstream.schemas.evidence import FactCheck, Origin, Passage, Tally, Validators
from claimstream.schemas.ledger import ChangeKind
from claimstream.schemas.values import digest, storable
from claimstream.store.database import Database, retried
from claimstream.store.evidence.items import CONTENT, LOCK, item_of, log_items, row_of
from claimstream.store.jobs.queueing import recheck_citing
from claimstream.store.searching import source_key
from claimstream.store.tables import evidence_holdings as holdings
from claimstream.store.tables import evidence_items as items
from claimstream.store.tables import evidence_origins as origins
from claimstream.store.tables import follows

# Raise it when the readers get more out of the same file. What an older one read is then read again.
READER = 2

_PAGE = 2000
_IS_CURRENT = func.coalesce(origins.c.reader, 1) >= READER


class OriginPass:
    """One pass over an origin. Each batch commits, so a pass that is cut short loses nothing."""

    def __init__(self, database: Database, name: str, parent: str | None = None) -> None:
        self._database = database
        self._key = digest(name)
        self._row = {"name": storable(name), "parent": digest(parent) if parent else None}
        with database.read() as transaction:
            # Runs sort by time, so that of two passes at once neither drops what the other has found.
            self._run = transaction.now.strftime("%Y%m%d%H%M%S%f")

    @retried
    def add(self, batch: Sequence[Passage | FactCheck]) -> Tally:
        rows = {row["digest"]: row for row in map(row_of, batch)}
        with self._database.write() as transaction:
            transaction.hold(LOCK)
            origin = {"key": self._key, "added_at": transaction.now, **self._row}
            transaction.execute(transaction.insert(origins).on_conflict_do_nothing(), origin)
            known = set(transaction.scalars(select(items.c.digest).where(items.c.digest.in_(rows))))
            new = [row for row in rows.values() if row["digest"] not in known]
            transaction.execute_many(items.insert(), new)
            keys = transaction.scalars(select(items.c.key).where(items.c.digest.in_(rows)))
            transaction.execute_many(
                transaction.insert(holdings).on_conflict_do_update(
                    index_elements=list(holdings.primary_key),
                    set_={"run": self._run},
                    where=holdings.c.run < self._run,
                ),
                [{"origin": self._key, "item": key, "run": self._run} for key in keys],
            )
        passages = sum(row["kind"] == ChangeKind.PASSAGE for row in new)
        return Tally(passages=passages, fact_checks=len(new) - passages, known=len(batch) - len(new))

    def is_outdated(self) -> bool:
        """Whether the origin holds what an older reader found in it."""
        is_read = (origins.c.key == self._key) & origins.c.etag.is_not(None)
        holds_items = exists().where(holdings.c.origin == self._key)
        with self._database.read() as transaction:
            return bool(transaction.scalar(select(exists().where(is_read, ~_IS_CURRENT) & holds_items)))

    def finish(self, validators: Validators | None = None) -> Tally:
        """Let go of what the origin held before and holds no longer."""
        removed = _let_go(self._database, (holdings.c.origin == self._key) & (holdings.c.run < self._run))
        known = validators or Validators()
        with self._database.write() as transaction:
            # An etag, even an empty one, is what marks a reading as finished.
            state: dict[str, object] = {
                "added_at": transaction.now,
                "etag": known.etag or "",
                "modified": known.modified,
                "reader": READER,
            }
            transaction.execute(
                transaction.insert(origins).on_conflict_do_update(index_elements=[origins.c.key], set_=state),
                {"key": self._key, **self._row, **state},
            )
        return Tally(removed=removed)


def last_readings(database: Database, names: Iterable[str]) -> dict[str, tuple[datetime, Validators]]:
    """When each origin was last read to its end. One that never was, by today's readers, is left out."""
    finished = select(origins).where(origins.c.etag.is_not(None), _IS_CURRENT)
    with database.read() as transaction:
        return {
            row.name: (row.added_at, Validators(row.etag, row.modified))
            for keys in chunked(map(digest, names), _PAGE)
            for row in transaction.execute(finished.where(origins.c.key.in_(keys)))
        }


def read_by_older_code(database: Database) -> dict[str, bool]:
    """Files and URLs with passages from an older reader, and whether any was cut from a longer text."""
    part = origins.alias()
    query = (
        select(origins.c.name, func.max(case((items.c.id.contains("#"), 1), else_=0)).label("has_pieces"))
        .join_from(origins, part, func.coalesce(part.c.parent, part.c.key) == origins.c.key)
        .join(holdings, holdings.c.origin == part.c.key)
        .join(items, items.c.key == holdings.c.item)
        .where(origins.c.etag.is_not(None), ~_IS_CURRENT, items.c.kind == ChangeKind.PASSAGE)
        .group_by(origins.c.name)
    )
    with database.read() as transaction:
        return {row.name: bool(row.has_pieces) for row in transaction.execute(query)}


def list_origins(database: Database) -> list[Origin]:
    """What users have added or followed, by name. Pages count under the feed or sitemap that listed them."""
    root = func.coalesce(origins.c.parent, origins.c.key).label("root")
    counting = (
        select(root, items.c.kind, func.count(items.c.key.distinct()).label("total"))
        .join_from(origins, holdings, holdings.c.origin == origins.c.key)
        .join(items, items.c.key == holdings.c.item)
        .group_by(root, items.c.kind)
    )
    with database.read() as transaction:
        counts = {(row.root, row.kind): row.total for row in transaction.execute(counting)}
        added = {
            row.key: row for row in transaction.execute(select(origins).where(origins.c.parent.is_(None)))
        }
        followed = {row.key: row for row in transaction.execute(select(follows))}
    listed = [
        Origin(
            name=added[key].name if key in added else followed[key].url,
            passages=counts.get((key, ChangeKind.PASSAGE), 0),
            fact_checks=counts.get((key, ChangeKind.FACT_CHECK), 0),
            added_at=added[key].added_at if key in added else None,
            followed=key in followed,
            error=followed[key].error if key in followed else None,
        )
        for key in added.keys() | followed.keys()
    ]
    return sorted(listed, key=lambda origin: origin.name)


def list_items(database: Database, name: str | None = None) -> Iterator[Passage | FactCheck]:
    """Every passage and fact-check, or those of one origin, oldest first."""
    query = select(items.c.key, *CONTENT).order_by(items.c.key).limit(_PAGE)
    if name is not None:
        held = holdings.c.origin.in_(select(origins.c.key).where(_at_or_under(name)))
        query = query.where(exists().where(holdings.c.item == items.c.key, held))
    last = 0
    while True:
        with database.read() as transaction:
            rows = transaction.execute(query.where(items.c.key > last)).all()
        if not rows:
            return
        yield from map(item_of, rows)
        last = rows[-1].key


def has_origin(database: Database, name: str) -> bool:
    """Here and below, a folder's name stands for its files, and a feed's for its pages too."""
    is_known = exists().where(_at_or_under(name)) | exists().where(follows.c.key == digest(name))
    with database.read() as transaction:
        return bool(transaction.scalar(select(is_known)))


def remove_origin(database: Database, name: str) -> int:
    """Returns how many items went."""
    with database.write() as transaction:
        # Without validators, a removal that is cut short cannot pass for a whole, unchanged origin.
        transaction.execute(origins.update().where(_at_or_under(name)).values(etag=None, modified=None))
        transaction.execute(follows.delete().where(follows.c.key == digest(name)))
    removed = _let_go(database, holdings.c.origin.in_(select(origins.c.key).where(_at_or_under(name))))
    with database.write() as transaction:
        transaction.hold(LOCK)
        is_empty = ~exists().where(holdings.c.origin == origins.c.key)
        transaction.execute(origins.delete().where(_at_or_under(name), is_empty))
    return removed


def remove_by_id(database: Database, item_id: str) -> int:
    """Every passage and fact-check with the id, and the pieces `id#1`, `id#2`… of a long row."""
    item_id = storable(item_id)
    named = or_(items.c.id == item_id, _starts_with(items.c.id, f"{item_id}#"))
    return _let_go(database, holdings.c.item.in_(select(items.c.key).where(named)))


def remove_item(database: Database, key: int) -> None:
    """One passage or fact-check. Its id will not do, as two files can both use that."""
    _let_go(database, holdings.c.item == key)


def _at_or_under(name: str) -> ColumnElement[bool]:
    is_named = or_(origins.c.key == digest(name), origins.c.parent == digest(name))
    is_folder = name.startswith("/")
    return (
        is_named | _starts_with(origins.c.name, f"{storable(name).rstrip('/')}/") if is_folder else is_named
    )


def _starts_with(column: ColumnElement[str], start: str) -> ColumnElement[bool]:
    return func.substr(column, 1, len(start)) == start  # SQLite's LIKE ignores letter case


def _let_go(database: Database, which: ColumnElement[bool]) -> int:
    removed = 0
    while (page := _let_go_of_a_page(database, which)) is not None:
        removed += page
    return removed


@retried
def _let_go_of_a_page(database: Database, which: ColumnElement[bool]) -> int | None:
    held = tuple_(holdings.c.origin, holdings.c.item)
    page = select(holdings.c.origin, holdings.c.item).where(which).limit(_PAGE).correlate(None)
    with database.write() as transaction:
        transaction.hold(LOCK)
        keys = transaction.scalars(holdings.delete().where(held.in_(page)).returning(holdings.c.item))
        if not keys:
            return None
        is_orphan = items.c.key.in_(keys) & ~exists().where(holdings.c.item == items.c.key)
        removing = (
            items.delete().where(is_orphan).returning(items.c.key, items.c.kind, items.c.id, items.c.text)
        )
        gone = transaction.execute(removing).all()
        log_items(transaction, gone)
        if database.settings.auto_recheck:
            recheck_citing(transaction, {source_key(row.id, row.text) for row in gone})
    return len(gone)
