from collections.abc import Callable, Collection
from typing import TypeVar

from claimstream.store.database import Database
from claimstream.store.transaction import Transaction

Key = TypeVar("Key")
Found = TypeVar("Found")


def recall(
    database: Database | None,
    read: Callable[[Transaction, Collection[Key]], dict[Key, Found]],
    keys: Collection[Key],
) -> dict[Key, Found]:
    """What is stored under the keys. A checker that was given its evidence has no database to ask."""
    if database is None or not keys:
        return {}
    with database.read() as transaction:
        return read(transaction, keys)
