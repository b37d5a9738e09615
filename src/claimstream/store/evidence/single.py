"""Removing one passage or fact-check by its key. Its id will not do, as two files can both use that."""

from claimstream.store.database import Database, retried
from claimstream.store.evidence.items import LOCK, log_items
from claimstream.store.tables import evidence_holdings as holdings
from claimstream.store.tables import evidence_items as items


@retried
def remove_item(database: Database, key: int) -> None:
    with database.write() as transaction:
        transaction.hold(LOCK)
        transaction.execute(holdings.delete().where(holdings.c.item == key))
        removing = items.delete().where(items.c.key == key).returning(items.c.key, items.c.kind)
        log_items(transaction, transaction.execute(removing).all())
