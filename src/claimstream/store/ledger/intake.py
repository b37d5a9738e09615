"""Writing a batch of events, in a few statements however many there are.

A delete is final and the latest edit wins, so the outcome does not depend on the order of events.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

from sqlalchemy import Row, select, update

from claimstream.schemas.events import AccountRemoval, Arrival, Deletion, Event, Lane, Reject, Repost
from claimstream.schemas.ledger import Receipt
from claimstream.schemas.posts import account_key, platform_key
from claimstream.schemas.results import Status
from claimstream.schemas.values import digest, storable
from claimstream.settings import Settings
from claimstream.store.claims.wording import unlink_posts
from claimstream.store.counters import ACCEPTED, REJECTED, tally
from claimstream.store.ledger import removal
from claimstream.store.ledger.backfills import write_records
from claimstream.store.ledger.contexts import context_columns, erase_as_context, quote_key
from claimstream.store.ledger.states import among, count_move, locking, move, queued
from claimstream.store.locks import work_alone
from claimstream.store.tables import posts, rejects, reposts
from claimstream.store.transaction import Transaction

E = TypeVar("E")

_NEVER = datetime.min.replace(tzinfo=UTC)


def write_events(
    transaction: Transaction, settings: Settings, events: Sequence[Event], lane: Lane
) -> Receipt:
    def of(kind: type[E]) -> list[E]:
        return [event for event in events if isinstance(event, kind)]

    deletions, removals = of(Deletion), of(AccountRemoval)
    removal.write_tombstones(transaction, deletions, removals)
    deleted = set(map(removal.deletion_key, deletions))
    erase_as_context(transaction, deleted)  # a post that was never stored may still be quoted
    return _write_arrivals(transaction, settings, of(Arrival), lane) + Receipt(
        deletions=removal.erase_by_key(transaction, deleted) + removal.erase_accounts(transaction, removals),
        reposts=_write_reposts(transaction, of(Repost)),
        rejects=_write_rejects(transaction, of(Reject)),
    )


def _write_arrivals(
    transaction: Transaction, settings: Settings, arrivals: list[Arrival], lane: Lane
) -> Receipt:
    if not arrivals:
        return Receipt()
    keyed = [(arrival.post.key, arrival) for arrival in arrivals]
    latest: dict[str, Arrival] = {}
    for key, arrival in keyed:
        if key not in latest or _is_later(arrival, latest[key].edited_at):
            latest[key] = arrival
    aliases = {key: alias for key, arrival in keyed if (alias := _alias(arrival))}
    deleted, removed = _find_buried(transaction, latest, aliases)
    buried = deleted | removed
    known = {row.key: row for row in transaction.execute(select(posts).where(posts.c.key.in_(latest)))}

    unknown = {key: arrival for key, arrival in latest.items() if key not in known}
    contexts = context_columns(
        transaction, [one.post for one in unknown.values()], settings.max_post_characters
    )
    new = [
        _new_row(transaction, key, arrival, lane)
        | {"alias": aliases.get(key), "erased_key": quote_key(arrival.post.text) if key in buried else None}
        | (removal.ERASED_COLUMNS if key in buried else context)
        for (key, arrival), context in zip(unknown.items(), contexts, strict=True)
    ]
    _insert(transaction, new)
    write_records(transaction, keyed)

    deletions = removal.erase_by_key(transaction, deleted)
    if removed:
        deletions += removal.erase_with_account(transaction, posts.c.key.in_(removed))
    standing = [row for key, row in known.items() if key not in buried and row.status != Status.DELETED]
    edits = sum(_revise(transaction, row, latest[row.key], aliases.get(row.key), lane) for row in standing)
    if lane is Lane.BACKFILL and (wanted := [row for row in known.values() if row.live]):
        work_alone(transaction)
        transaction.execute(update(posts).where(among(wanted)).values(live=False))
    return Receipt(
        new=len(new), duplicates=len(arrivals) - len(new) - edits, edits=edits, deletions=deletions
    )


def _is_later(arrival: Arrival, edited_at: datetime | None) -> bool:
    return arrival.post.platform is not None and (arrival.edited_at or _NEVER) > (edited_at or _NEVER)


def _alias(arrival: Arrival) -> str | None:
    platform = arrival.post.platform
    return platform_key(platform, storable(arrival.alias)) if platform and arrival.alias else None


def _find_buried(
    transaction: Transaction, arrivals: dict[str, Arrival], aliases: dict[str, str]
) -> tuple[set[str], set[str]]:
    """The keys of posts whose delete came first, and of those whose account's removal did."""
    deletable = {key: arrival.post for key, arrival in arrivals.items() if arrival.post.platform}
    accounts = {
        key: removal.removal_key(post.platform, post.author)
        for key, post in deletable.items()
        if post.platform and post.author
    }
    found = removal.find_tombstones(transaction, {*deletable, *aliases.values(), *accounts.values()})
    deleted = {key for key in deletable if key in found or aliases.get(key) in found}
    # An account can be restored, and what it posts afterwards stands.
    removed = {
        key
        for key, account in accounts.items()
        if account in found and (deletable[key].created_at or _NEVER) <= found[account]
    }
    return deleted, removed


def _new_row(transaction: Transaction, key: str, arrival: Arrival, lane: Lane) -> dict[str, Any]:
    post = arrival.post
    return queued(transaction, lane) | {
        "key": key,
        "platform": post.platform,
        "post_id": post.id,
        "source": post.source,
        "text": post.text,
        "author": post.author,
        "account": account_key(post.author) if post.author else None,
        "url": post.url,
        "created_at": post.created_at,
        "edited_at": arrival.edited_at,
        "as_of": post.as_of,
        "accepted_at": transaction.now,
        "live": lane is Lane.LIVE,
    }


def _insert(transaction: Transaction, rows: list[dict[str, Any]]) -> None:
    # With RETURNING the rows would become one huge statement, which psycopg is slow to parse.
    transaction.execute_many(posts.insert(), rows)
    tally(transaction, ACCEPTED, len(rows))
    for row in rows:
        count_move(transaction, None, row)


def _revise(transaction: Transaction, row: Row[Any], arrival: Arrival, alias: str | None, lane: Lane) -> bool:
    """Take what is new about a known post. True if it must be checked again."""
    offered: dict[str, Any] = {"alias": alias or row.alias}
    if _is_later(arrival, row.edited_at):
        offered |= {"edited_at": arrival.edited_at, "text": arrival.post.text}
    if lane is Lane.BACKFILL:
        offered["as_of"] = arrival.post.as_of
    news = {name: value for name, value in offered.items() if value != getattr(row, name)}
    if not news:
        return False
    work_alone(transaction)
    if news.keys() & {"text", "as_of"}:
        locked = transaction.execute(locking(among([row]))).all()
        move(transaction, locked, queued(transaction, lane) | news)
        unlink_posts(transaction, locked)
        return True
    transaction.execute(update(posts).where(among([row])).values(news))
    return False


def _write_reposts(transaction: Transaction, events: list[Repost]) -> int:
    if not events:
        return 0
    keyed = [(platform_key(storable(event.platform), storable(event.post_id)), event) for event in events]
    standing = select(posts.c.key, posts.c.number).where(
        posts.c.key.in_({key for key, _ in keyed}), posts.c.status != Status.DELETED.value
    )
    numbers = {row.key: row.number for row in transaction.execute(standing)}
    known = [
        (numbers[key], event, removal.removal_key(event.platform, event.author))
        for key, event in keyed
        if key in numbers
    ]
    removed = removal.find_tombstones(transaction, {account for _, _, account in known})
    rows = [
        {
            "post": number,
            "account": account_key(storable(event.author)),
            "posted_at": min(event.created_at or transaction.now, transaction.now),
        }
        for number, event, account in known
        if account not in removed or (event.created_at or _NEVER) > removed[account]
    ]
    return transaction.insert_missing(reposts, rows)


def _write_rejects(transaction: Transaction, events: list[Reject]) -> int:
    rows = [
        {
            # A line that is read again is the same reject. A stream's frames have no line to tell them by.
            "key": digest(str(event), "" if event.line is not None else f"{transaction.now} {index}"),
            "origin": storable(event.origin),
            "line": event.line,
            "reason": storable(event.reason),
            "created_at": transaction.now,
        }
        for index, event in enumerate(events)
    ]
    tally(transaction, REJECTED, transaction.insert_missing(rejects, rows))
    return len(events)
