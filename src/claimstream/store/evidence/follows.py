"""The URLs that `evidence follow` keeps current. Removing a URL's evidence also ends its following."""

from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import select

from claimstream.schemas.values import digest, storable
from claimstream.store.database import Database
from claimstream.store.tables import follows


def follow(database: Database, urls: Iterable[str]) -> None:
    with database.write() as transaction:
        rows = [{"key": digest(url), "url": storable(url)} for url in urls]
        transaction.execute_many(transaction.insert(follows).on_conflict_do_nothing(), rows)


def followed_urls(database: Database, unchecked_for: timedelta = timedelta(0)) -> list[str]:
    with database.read() as transaction:
        is_due = follows.c.checked_at.is_(None) | (follows.c.checked_at <= transaction.now - unchecked_for)
        return transaction.scalars(select(follows.c.url).where(is_due).order_by(follows.c.url))


def record_check(database: Database, url: str, error: str | None) -> None:
    with database.write() as transaction:
        outcome = {"checked_at": transaction.now, "error": error and storable(error)}
        transaction.execute(follows.update().where(follows.c.key == digest(url)).values(outcome))
