"""The outbox of alerts. A row commits before its webhook goes out, and holds no text."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, delete, func, select, update

from claimstream.schemas.values import storable
from claimstream.store.database import Database, retried
from claimstream.store.tables import alert_deliveries as deliveries
from claimstream.store.tables import claims
from claimstream.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class AlertDelivery:
    claim_id: str
    rule: str
    created_at: datetime
    attempts: int
    due_at: datetime | None  # None once it is delivered or given up
    delivered_at: datetime | None
    error: str | None


@retried
def raise_alerts(database: Database, rule: str, claim_ids: Collection[str]) -> int:
    """Returns how many are new. A claim that absorbed one that had its alert does not get another."""
    home = func.coalesce(claims.c.merged_into, claims.c.id)
    told = select(home).join_from(deliveries, claims, claims.c.id == deliveries.c.claim_id)
    theirs = claims.c.id.in_(claim_ids) | claims.c.merged_into.in_(claim_ids)
    with database.read() as transaction:
        new = sorted(set(claim_ids) - set(transaction.scalars(told.where(deliveries.c.rule == rule, theirs))))
    if not new:
        return 0
    with database.write() as transaction:
        return _enqueue(transaction, rule, new)


@retried
def raise_narrative_alerts(database: Database, rule: str, leading_claims: Mapping[str, str]) -> int:
    """Raise an alert, under its leading claim, for each narrative none of whose claims has had one."""
    told = select(claims.c.narrative_id).join_from(deliveries, claims, claims.c.id == deliveries.c.claim_id)
    told = told.where(deliveries.c.rule == rule, claims.c.narrative_id.in_(leading_claims))
    with database.read() as transaction:
        if leading_claims.keys() <= set(transaction.scalars(told)):
            return 0
    with database.write() as transaction:
        transaction.hold("narrative alerts")  # two watchers may have seen different claims in the lead
        new = leading_claims.keys() - set(transaction.scalars(told))
        return _enqueue(transaction, rule, sorted(leading_claims[id] for id in new))


def _enqueue(transaction: Transaction, rule: str, claim_ids: Collection[str]) -> int:
    fresh = {"rule": rule, "created_at": transaction.now, "attempts": 0, "due_at": transaction.now}
    return transaction.insert_missing(deliveries, [{"claim_id": id, **fresh} for id in claim_ids])


@retried
def take_delivery(database: Database, rule: str, hold: timedelta) -> AlertDelivery | None:
    """Count an attempt at the alert that is longest due. If its sender dies, it is due again after `hold`."""
    with database.read() as transaction:
        due = select(deliveries).where(deliveries.c.rule == rule, deliveries.c.due_at <= transaction.now)
        if not transaction.scalar(select(due.exists())):
            return None
    with database.write() as transaction:
        first = due.order_by(deliveries.c.due_at).limit(1).with_for_update(skip_locked=True)
        if (row := transaction.execute(first).first()) is None:
            return None
        taken = {"attempts": row.attempts + 1, "due_at": transaction.now + hold}
        delivery = AlertDelivery(**row._asdict() | taken)
        transaction.execute(update(deliveries).where(_is(delivery)).values(taken))
    return delivery


@retried
def settle_delivery(
    database: Database, delivery: AlertDelivery, error: str | None = None, retry_in: timedelta | None = None
) -> None:
    """With no error, it was delivered. With an error and no `retry_in`, it is given up."""
    with database.write() as transaction:
        outcome: dict[str, Any] = {
            "error": error and storable(error),
            "delivered_at": None if error else transaction.now,
            "due_at": None if retry_in is None else transaction.now + retry_in,
        }
        transaction.execute(update(deliveries).where(_is(delivery)).values(outcome))


@retried
def withdraw_delivery(database: Database, delivery: AlertDelivery) -> None:
    """The rule can then fire for the claim again."""
    with database.write() as transaction:
        transaction.execute(delete(deliveries).where(_is(delivery)))


def failing_deliveries(database: Database, limit: int) -> list[AlertDelivery]:
    """Newest first, whether they are still being tried or were given up."""
    query = select(deliveries).where(deliveries.c.error.is_not(None)).order_by(deliveries.c.created_at.desc())
    with database.read() as transaction:
        return [AlertDelivery(**row._asdict()) for row in transaction.execute(query.limit(limit))]


@retried
def retry_deliveries(database: Database) -> int:
    with database.write() as transaction:
        failing = update(deliveries).where(deliveries.c.error.is_not(None))
        return transaction.execute(failing.values(attempts=0, due_at=transaction.now, error=None)).rowcount


def _is(delivery: AlertDelivery) -> ColumnElement[bool]:
    return (deliveries.c.claim_id == delivery.claim_id) & (deliveries.c.rule == delivery.rule)
