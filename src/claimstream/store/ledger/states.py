"""Every change of a post's state passes through here, so that the counters cannot drift from the rows."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, literal_column, select, update

from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import Selection
from claimstream.schemas.posts import account_key
from claimstream.schemas.results import Status
from claimstream.store.counters import state_name
from claimstream.store.tables import posts
from claimstream.store.transaction import Transaction

# The most rows that one statement names. Both databases limit its parameters.
CHUNK = 2000

PostRows = Sequence[Row[Any]]

# `posts.c.live` alone becomes `live = 1` on SQLite, which then does not recognize its partial indexes.
IS_LIVE: ColumnElement[bool] = literal_column("posts.live")

_STATE = select(posts.c.number, posts.c.status, posts.c.lane, posts.c.attempts, posts.c.attempts_alone)
_NO_RESULT = dict.fromkeys(["error", "language", "claim_score", "fallback", "versions_key", "timings_ms"])


def locking(*where: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    """Selects the state of posts and locks them, in an order that every transaction shares."""
    return _STATE.where(*where).order_by(posts.c.number).with_for_update(key_share=True)


def first_free(
    limit: int, where: ColumnElement[bool], *order: ColumnElement[Any]
) -> Select[*tuple[Any, ...]]:
    """Like `locking`, but it passes over locked posts. It never waits, so any order is safe."""
    return _STATE.where(where).order_by(*order).limit(limit).with_for_update(key_share=True, skip_locked=True)


def selected(selection: Selection) -> list[ColumnElement[bool]]:
    wanted = {
        posts.c.post_id: selection.post_id,
        posts.c.account: None if selection.author is None else account_key(selection.author),
        posts.c.source: selection.source,
    }
    return [column == value for column, value in wanted.items() if value is not None]


def among(rows: PostRows) -> ColumnElement[bool]:
    return posts.c.number.in_([row.number for row in rows])


def queued(transaction: Transaction, lane: Lane) -> dict[str, Any]:
    """The columns of a post that waits for its first attempt. No token, so no earlier lease can commit."""
    return _NO_RESULT | {
        "status": Status.PENDING.value,
        "lane": lane.value,
        "queued_at": transaction.now,
        "due_at": None,
        "token": None,
        "attempts": 0,
        "attempts_alone": 0,
        "finished_at": None,
    }


def finished(transaction: Transaction, status: Status) -> dict[str, Any]:
    return _NO_RESULT | {
        "status": status.value,
        "lane": None,
        "due_at": None,
        "token": None,
        "finished_at": transaction.now,
    }


def move(transaction: Transaction, rows: PostRows, columns: dict[str, Any]) -> None:
    """Give the same columns to posts that `locking` selected."""
    if rows:
        transaction.execute(update(posts).where(among(rows)).values(columns))
    for row in rows:
        count_move(transaction, row, columns)


def count_move(transaction: Transaction, before: Row[Any] | None, after: dict[str, Any]) -> None:
    if before is not None:
        transaction.count(state_name(before.status, before.lane), -1)
    transaction.count(state_name(after["status"], after["lane"]))
    if after["status"] != Status.PENDING:
        transaction.plot(after["status"])
