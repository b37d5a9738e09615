"""The day's calls for second opinions. All workers draw on one count, before they call."""

from sqlalchemy import ColumnElement, select, update

from claimstream.store.database import Database, retried
from claimstream.store.tables import buckets
from claimstream.store.transaction import Transaction

_NAME = "opinion_calls"
_DAY = 86_400


def calls_today(transaction: Transaction) -> int:
    return transaction.scalar(select(buckets.c.value).where(*_of_day(_today(transaction)))) or 0


def calls_left(database: Database) -> int:
    with database.read() as transaction:
        return max(database.settings.second_opinion_daily_calls - calls_today(transaction), 0)


@retried
def reserve_call(database: Database) -> int | None:
    """Charge one call, and return its day, or None if the budget is spent. A crash gives no refund."""
    with database.write() as transaction:
        day = _today(transaction)
        transaction.insert_missing(buckets, [{"width": _DAY, "start": day, "name": _NAME, "value": 0}])
        has_room = buckets.c.value < database.settings.second_opinion_daily_calls
        charging = update(buckets).where(*_of_day(day), has_room).values(value=buckets.c.value + 1)
        return day if transaction.execute(charging).rowcount else None


@retried
def release_call(database: Database, day: int) -> None:
    """Give a call back to the budget of `day`, because it met an outage."""
    with database.write() as transaction:
        transaction.execute(update(buckets).where(*_of_day(day)).values(value=buckets.c.value - 1))


def _today(transaction: Transaction) -> int:
    return int(transaction.now.timestamp()) // _DAY * _DAY


def _of_day(day: int) -> list[ColumnElement[bool]]:
    return [buckets.c.width == _DAY, buckets.c.start == day, buckets.c.name == _NAME]
