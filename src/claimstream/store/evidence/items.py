"""Reading passages and fact-checks, and giving them their vectors. `origins` adds and removes them.

An item never changes, but for its marks. It enters the change log when it gets its vector, and again
when it is removed.
"""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from more_itertools import chunked
from sqlalchemy import Row, RowMapping, bindparam, func, null, select, text

from claimstream.errors import UsageError
from claimstream.schemas.evidence import EvidenceCounts, FactCheck, Passage, Place
from claimstream.schemas.ledger import ChangeKind
from claimstream.schemas.values import digest
from claimstream.store.database import Database, retried
from claimstream.store.deployment import EMBEDDER, read_deployment, write_deployment
from claimstream.store.jobs.queueing import search_from
from claimstream.store.ledger.states import CHUNK
from claimstream.store.tables import changes, claims
from claimstream.store.tables import evidence_items as items
from claimstream.store.tables.evidence_rows import IS_UNMARKED
from claimstream.store.transaction import Transaction

LOCK = "evidence"
_DIGESTED = "kind", "id", "text", "url", "publisher", "published_at", "rating", "title"
_PLACING = "section", "document", "place"
CONTENT = [items.c[name] for name in (*_DIGESTED, *_PLACING, "reported")]

_SHARES = 8
# The last item that there was when the embedder changed. New vectors do not make those new evidence.
_REEMBEDDED_THROUGH = "reembedded_through"


def count_evidence(database: Database) -> EvidenceCounts:
    with database.read() as transaction:
        rows = transaction.execute(select(items.c.kind, func.count().label("total")).group_by(items.c.kind))
        kinds = {row.kind: row.total for row in rows}
        unembedded = transaction.scalar(select(func.count()).where(items.c.vector.is_(None)))
        unembedded += transaction.scalar(
            select(func.count()).where(text(IS_UNMARKED), items.c.vector.is_not(None))
        )
    return EvidenceCounts(kinds.get(ChangeKind.PASSAGE, 0), kinds.get(ChangeKind.FACT_CHECK, 0), unembedded)


def has_evidence(database: Database) -> bool:
    with database.read() as transaction:
        return transaction.scalar(select(items.c.key).limit(1)) is not None


def items_by_key(transaction: Transaction, keys: Iterable[int]) -> dict[int, Passage | FactCheck]:
    """Those that still exist."""
    return {row.key: item_of(row) for row in _rows(transaction, keys)}


def embedded_items(
    transaction: Transaction, keys: Iterable[int]
) -> dict[int, tuple[Passage | FactCheck, bytes]]:
    """Those that still exist and have a vector, in the order of their keys."""
    rows = _rows(transaction, keys, items.c.vector)
    return {row.key: (item_of(row), row.vector) for row in rows if row.vector is not None}


def unembedded_items(database: Database, limit: int) -> dict[int, Passage | FactCheck]:
    waiting = select(items.c.key).where(items.c.vector.is_(None)).order_by(items.c.key)
    with database.read() as transaction:
        # No lock may be held while a model runs. Workers draw a share by lot, and seldom do the same work.
        keys = transaction.scalars(waiting.limit(limit * (_SHARES if database.is_postgres else 1)))
        start = random.randrange(0, len(keys) or 1, limit)
        return items_by_key(transaction, keys[start : start + limit])


def passages_at(transaction: Transaction, places: Iterable[Place]) -> list[Passage]:
    """Those that exist."""
    found = []
    for some in chunked(places, CHUNK // 2):
        query = select(*CONTENT).where(
            items.c.document.in_({place.document for place in some}),
            items.c.place.in_({place.number for place in some}),
        )
        wanted = set(some)
        found += [
            _passage_of(row) for row in transaction.execute(query) if Place(row.document, row.place) in wanted
        ]
    return found


def unmarked_passages(database: Database, limit: int) -> dict[int, Passage]:
    waiting = select(items.c.key, *CONTENT).where(text(IS_UNMARKED)).order_by(items.c.key).limit(limit)
    with database.read() as transaction:
        return {row.key: _passage_of(row) for row in transaction.execute(waiting)}


@retried
def store_marks(database: Database, marks: Mapping[int, Sequence[str]]) -> None:
    with database.write() as transaction:
        transaction.hold(LOCK)
        transaction.execute_many(
            items.update().where(items.c.key == bindparam("item")),
            [{"item": key, "reported": list(stretches)} for key, stretches in marks.items()],
        )


@retried
def forget_marks(database: Database) -> None:
    """Have every passage marked again, as by a tagger that has just been trained."""
    with database.write() as transaction:
        transaction.hold(LOCK)
        transaction.execute(items.update().where(items.c.reported.is_not(None)).values(reported=null()))


@retried
def store_vectors(database: Database, vectors: Mapping[int, bytes]) -> None:
    """Items that were removed meanwhile, or embedded by another process, are left alone."""
    with database.write() as transaction:
        transaction.hold(LOCK)
        require_embedder(transaction, database.settings.embedder_name)
        write_deployment(transaction, EMBEDDER, database.settings.embedder_name)
        waiting = transaction.execute(
            select(items.c.key, items.c.kind)
            .where(items.c.key.in_(vectors), items.c.vector.is_(None))
            .order_by(items.c.key)
        ).all()
        transaction.execute_many(
            items.update().where(items.c.key == bindparam("item")),
            [{"item": row.key, "vector": vectors[row.key]} for row in waiting],
        )
        log_items(transaction, waiting)
        if database.settings.auto_recheck:
            last_old = int(read_deployment(transaction).get(_REEMBEDDED_THROUGH, 0))
            search_from(transaction, [row.key for row in waiting if row.key > last_old])


def require_embedder(transaction: Transaction, ours: str) -> None:
    """Two embedders' vectors cannot be compared, and nothing in a search's results would show it."""
    if (recorded := read_deployment(transaction).get(EMBEDDER, ours)) != ours:
        raise UsageError(
            f"The evidence was indexed with {recorded}, and this process uses {ours}. "
            f"Set CLAIMSTREAM_EMBEDDING_MODEL={recorded}, or switch over with `claimstream evidence reindex`."
        )


@retried
def switch_embedder(database: Database) -> None:
    """Record this process's embedder and, if another was recorded, drop every vector."""
    ours = database.settings.embedder_name
    with database.write() as transaction:
        transaction.hold(LOCK)
        if read_deployment(transaction).get(EMBEDDER, ours) != ours:
            write_deployment(transaction, EMBEDDER, ours)
            last = transaction.scalar(select(func.max(items.c.key)))
            write_deployment(transaction, _REEMBEDDED_THROUGH, str(last or 0))
            for table in (items, claims):
                transaction.execute(table.update().where(table.c.vector.is_not(None)).values(vector=None))


def log_items(transaction: Transaction, rows: Sequence[Row[Any]]) -> None:
    for kind in (ChangeKind.PASSAGE, ChangeKind.FACT_CHECK):
        transaction.log(kind, (row.key for row in rows if row.kind == kind))


def change_time(transaction: Transaction, number: int) -> datetime | None:
    """Tells a change from the one with its number in another database, or in a restored one."""
    time: datetime | None = transaction.scalar(select(changes.c.created_at).where(changes.c.number == number))
    return time


def item_of(row: Row[Any]) -> Passage | FactCheck:
    if row.kind == ChangeKind.PASSAGE:
        return _passage_of(row)
    return FactCheck(claim=row.text, rating=row.rating, **_source_of(row._mapping))


def _passage_of(row: Row[Any]) -> Passage:
    cells = row._mapping  # quicker than the row's attributes, and a search reads dozens of rows for a claim
    place = Place(document, cells["place"]) if (document := cells["document"]) else None
    return Passage(
        text=cells["text"],
        section=cells["section"],
        reported=cells["reported"],
        place=place,
        **_source_of(cells),
    )


def _source_of(cells: RowMapping) -> dict[str, Any]:
    return {name: cells[name] for name in ("id", "title", "url", "publisher", "published_at")}


def row_of(item: Passage | FactCheck) -> dict[str, Any]:
    row: dict[str, Any] = {name: getattr(item, name, None) for name in (*_DIGESTED, *_PLACING)}
    if isinstance(item, FactCheck):
        row |= {"kind": ChangeKind.FACT_CHECK.value, "text": item.claim}
    else:
        row |= {"kind": ChangeKind.PASSAGE.value}
        if item.place:
            row |= {"document": item.place.document, "place": item.place.number}
    # A row that stands alone has the digest that it had before documents had places.
    placing = [str(row[name]) for name in _PLACING if row[name] is not None]
    return row | {"digest": digest(*(str(row[name] or "") for name in _DIGESTED), *placing)}


def _rows(transaction: Transaction, keys: Iterable[int], *more: Any) -> Iterator[Row[Any]]:
    query = select(items.c.key, *CONTENT, *more).order_by(items.c.key)
    for some in chunked(sorted(set(keys)), CHUNK):
        yield from transaction.execute(query.where(items.c.key.in_(some)))
