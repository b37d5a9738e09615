"""Taking posts' text and authors out of the database, for good."""

from collections.abc import Collection, Sequence
from datetime import datetime

from more_itertools import chunked, map_reduce
from sqlalchemy import ColumnElement, bindparam, case, delete, exists, or_, select, tuple_, update

from claimstream.schemas.events import AccountRemoval, Deletion
from claimstream.schemas.posts import account_key, platform_key
from claimstream.schemas.results import Status
from claimstream.schemas.values import digest, storable
from claimstream.store.claims.wording import unlink_posts
from claimstream.store.ledger.contexts import NO_CONTEXT, erase_as_context, names_of, quote_key
from claimstream.store.ledger.states import CHUNK, PostRows, among, finished, locking, move
from claimstream.store.locks import work_alone
from claimstream.store.tables import posts, reposts, tombstones
from claimstream.store.transaction import Transaction

ERASED_COLUMNS = dict.fromkeys(["text", "author", "url"]) | NO_CONTEXT


def deletion_key(event: Deletion) -> str:
    return platform_key(storable(event.platform), storable(event.post_id))


def removal_key(platform: str, author: str) -> str:
    return digest("removed account", storable(platform), storable(author))


def write_tombstones(
    transaction: Transaction, deletions: Sequence[Deletion], removals: Sequence[AccountRemoval]
) -> None:
    """An account's tombstone is dated by the last moment that any of its removals covers."""
    now = transaction.now
    transaction.insert_missing(
        tombstones, [{"key": key, "created_at": now} for key in set(map(deletion_key, deletions))]
    )
    insert = transaction.insert(tombstones)
    later = insert.excluded.created_at
    transaction.execute_many(
        insert.on_conflict_do_update(
            index_elements=["key"], set_={"created_at": later}, where=tombstones.c.created_at < later
        ),
        [
            {"key": removal_key(event.platform, event.author), "created_at": min(event.until or now, now)}
            for event in removals
        ],
    )


def find_tombstones(transaction: Transaction, keys: Collection[str]) -> dict[str, datetime]:
    if not keys:
        return {}
    rows = transaction.execute(select(tombstones).where(tombstones.c.key.in_(keys)))
    return {row.key: row.created_at for row in rows}


def erase_by_key(transaction: Transaction, keys: Collection[str]) -> int:
    return erase_where(transaction, or_(posts.c.key.in_(keys), posts.c.alias.in_(keys))) if keys else 0


def erase_accounts(transaction: Transaction, removals: Sequence[AccountRemoval]) -> int:
    """Removals that cover the same time are made together."""
    by_time = map_reduce(removals, lambda event: event.until)
    return sum(_erase_accounts(transaction, events, until) for until, events in by_time.items())


def _erase_accounts(transaction: Transaction, removals: list[AccountRemoval], until: datetime | None) -> int:
    pairs = {(storable(event.platform), account_key(storable(event.author))) for event in removals}
    accounts = [account for _, account in pairs]
    reposted = select(posts.c.platform).where(posts.c.number == reposts.c.post).scalar_subquery()
    passed_on = reposts.c.account.in_(accounts) & tuple_(reposted, reposts.c.account).in_(pairs)
    theirs = posts.c.account.in_(accounts) & tuple_(posts.c.platform, posts.c.account).in_(pairs)
    if until:
        passed_on &= reposts.c.posted_at <= until
        # An author can date a post in the future, but cannot change when it was accepted.
        theirs &= or_(posts.c.created_at.is_(None), posts.c.created_at <= until, posts.c.accepted_at <= until)
    transaction.execute(delete(reposts).where(passed_on))
    return erase_with_account(transaction, theirs)


def erase_with_account(transaction: Transaction, where: ColumnElement[bool]) -> int:
    """Also replaces the ids that name the author, in posts that were deleted before too."""
    count = erase_where(transaction, where)
    transaction.execute(
        update(posts)
        .where(where, posts.c.account.is_not(None))
        .values(account=None, post_id="erased:" + posts.c.key)
    )
    return count


def erase_where(transaction: Transaction, where: ColumnElement[bool]) -> int:
    standing = where, posts.c.status != Status.DELETED.value
    if not transaction.scalar(select(exists().where(*standing))):
        return 0  # most of a stream's deletes are of posts that were never kept, and need hold up no worker
    work_alone(transaction)
    rows = transaction.execute(locking(*standing)).all()
    for some in chunked(rows, CHUNK):
        _erase(transaction, some)
    return len(rows)


def _erase(transaction: Transaction, rows: PostRows) -> None:
    """The key stays, so that a replay cannot bring the post back, and the id, so that copies can be found.

    An id that is a URI names the author. Such a post keeps its account's digest for `erase_with_account`.
    """
    erased = transaction.execute(select(posts).where(among(rows))).all()
    keys = {row.number: row.erased_key or quote_key(row.text) for row in erased}
    transaction.execute_many(
        update(posts).where(posts.c.number == bindparam("post")),
        [{"post": number, "erased_key": key} for number, key in keys.items()],
    )
    account = case((posts.c.post_id.contains("://"), posts.c.account))
    move(transaction, rows, finished(transaction, Status.DELETED) | ERASED_COLUMNS | {"account": account})
    transaction.execute(delete(reposts).where(reposts.c.post.in_(keys)))
    unlink_posts(transaction, rows)
    erase_as_context(transaction, {name for row in erased for name in names_of(row)}, set(keys.values()))
