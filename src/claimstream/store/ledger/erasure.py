"""Erasing on request, in short transactions however many posts match."""

from collections.abc import Sequence

from sqlalchemy import delete, func, select

from claimstream.schemas.ledger import Receipt, Selection
from claimstream.schemas.posts import account_key
from claimstream.schemas.results import Status
from claimstream.store.database import Database, retried
from claimstream.store.ledger.contexts import erase_as_context
from claimstream.store.ledger.removal import erase_where, erase_with_account
from claimstream.store.ledger.states import CHUNK, selected
from claimstream.store.locks import INTAKE_LOCK
from claimstream.store.tables import posts, reposts, tombstones


def count_erasable(database: Database, selection: Selection) -> int:
    with database.read() as transaction:
        count: int = transaction.scalar(
            select(func.count()).where(*selected(selection), posts.c.status != Status.DELETED.value)
        )
    return count


def erase_selection(database: Database, selection: Selection) -> Receipt:
    """Safe to run again after an interruption."""
    receipt = Receipt(reposts=_erase_reposts(database, selection))
    after = 0
    while numbers := _find(database, selection, after):
        receipt += Receipt(deletions=_erase_posts(database, selection, numbers))
        after = numbers[-1]
    return receipt + Receipt(contexts=_erase_quoted(database, selection))


def _find(database: Database, selection: Selection, after: int) -> list[int]:
    """Sources have no index, so the search happens outside the write lock."""
    query = select(posts.c.number).where(*selected(selection), posts.c.number > after)
    with database.read() as transaction:
        return transaction.scalars(query.order_by(posts.c.number).limit(CHUNK))


@retried
def _erase_posts(database: Database, selection: Selection, numbers: Sequence[int]) -> int:
    erase = erase_where if selection.author is None else erase_with_account
    with database.write() as transaction:
        transaction.hold(INTAKE_LOCK)
        return erase(transaction, posts.c.number.in_(numbers))


@retried
def _erase_quoted(database: Database, selection: Selection) -> int:
    """A post can be asked for by its id although only its replies were stored."""
    if selection.post_id is None or selection.author is not None:
        return 0
    replies = posts.c.context_id == selection.post_id, *selected(Selection(source=selection.source))
    with database.read() as transaction:
        names = transaction.scalars(
            select(posts.c.parent).where(*replies, posts.c.parent.is_not(None)).distinct()
        )
    with database.write() as transaction:
        transaction.hold(INTAKE_LOCK)
        transaction.insert_missing(
            tombstones, [{"key": name, "created_at": transaction.now} for name in names]
        )
        return erase_as_context(transaction, names)


@retried
def _erase_reposts(database: Database, selection: Selection) -> int:
    if selection.author is None:
        return 0
    reposted = selected(selection.model_copy(update={"author": None}))
    theirs = delete(reposts).where(
        reposts.c.account == account_key(selection.author),
        select(posts.c.number).where(posts.c.number == reposts.c.post, *reposted).exists(),
    )
    with database.write() as transaction:
        return transaction.execute(theirs).rowcount
