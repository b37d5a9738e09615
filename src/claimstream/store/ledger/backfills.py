"""Which posts each backfilled file holds, whether or not that file was the first to bring them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Select, delete, func, select

from claimstream.schemas.events import Arrival
from claimstream.schemas.results import Status
from claimstream.schemas.values import digest, storable
from claimstream.store.tables import backfills, posts, records
from claimstream.store.transaction import Transaction


def write_records(transaction: Transaction, arrivals: Sequence[tuple[str, Arrival]]) -> None:
    """Each arrival comes with the key of its post, which is stored by now."""
    files = {file: _open(transaction, file) for file in {arrival.file for _, arrival in arrivals} if file}
    if not files:
        return
    stored = select(posts.c.key, posts.c.number).where(posts.c.key.in_({key for key, _ in arrivals}))
    numbers = {row.key: row.number for row in transaction.execute(stored)}
    transaction.insert_missing(
        records,
        [
            {"backfill": files[arrival.file], "record": arrival.record or 0, "post": numbers[key]}
            for key, arrival in arrivals
            if arrival.file
        ],
    )


def forget_records(transaction: Transaction, file: str) -> None:
    transaction.execute(delete(records).where(records.c.backfill.in_(backfills_of([file]))))


def count_states(transaction: Transaction, files: Collection[str]) -> Mapping[Status, int]:
    held = select(records.c.post).where(records.c.backfill.in_(backfills_of(files)))
    rows = transaction.execute(
        select(posts.c.status, func.count().label("posts"))
        .where(posts.c.number.in_(held))
        .group_by(posts.c.status)
    )
    return Counter({Status(row.status): row.posts for row in rows})


def backfills_of(files: Collection[str]) -> Select[int]:
    return select(backfills.c.number).where(backfills.c.key.in_([digest(file) for file in files]))


def _open(transaction: Transaction, file: str) -> int:
    number: int = transaction.scalar(backfills_of([file])) or transaction.scalar(
        backfills.insert()
        .values(key=digest(file), file=storable(file), started_at=transaction.now)
        .returning(backfills.c.number)
    )
    return number
