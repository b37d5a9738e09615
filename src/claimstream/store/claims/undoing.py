"""Taking back a review, a split or a merge. The act stays in the history, beside its undo."""

from typing import Any

from sqlalchemy import ColumnElement, Row, exists, or_, select, update

from claimstream.errors import UsageError
from claimstream.schemas.reviews import Action, Review
from claimstream.store.claims.acts import ChangedError, lock_as_seen, record_act
from claimstream.store.claims.editing import unsplit
from claimstream.store.claims.lookup import home_of
from claimstream.store.claims.merging import unmerge
from claimstream.store.claims.verdicts import make_current
from claimstream.store.database import Database, retried
from claimstream.store.jobs.queueing import recheck_if_behind
from claimstream.store.locks import work_alone
from claimstream.store.tables import claims, reviews, verdicts
from claimstream.store.transaction import Transaction


@retried
def undo_act(
    database: Database,
    claim_id: str,
    act_id: int,
    *,
    reviewer: str,
    note: str | None = None,
    revision: int | None = None,
) -> Review:
    """Acts are undone latest first, so each finds its claims as it left them."""
    with database.write() as transaction:
        work_alone(transaction)
        claim = lock_as_seen(transaction, claim_id, revision)
        act = transaction.execute(select(reviews).where(reviews.c.id == act_id)).first()
        if act is None or claim.id not in {
            home_of(transaction, id or "") for id in (act.claim_id, act.other_claim_id)
        }:
            raise UsageError(f"This claim has no review, split or merge with the id {act_id}.")
        _refuse_if_not_undoable(transaction, act)
        if act.action == Action.MERGE:
            unmerge(transaction, act)
        elif act.action == Action.SPLIT:
            unsplit(transaction, act)
        else:
            make_current(transaction, act.claim_id, _verdict_before(transaction, act))
        if database.settings.auto_recheck:
            involved = claims.c.id.in_([act.claim_id, act.other_claim_id or act.claim_id])
            recheck_if_behind(transaction, transaction.scalars(select(claims.c.verdict_id).where(involved)))
        transaction.execute(update(reviews).where(reviews.c.id == act.id).values(undone=True))
        return record_act(
            transaction,
            Action.UNDO,
            act.claim_id,
            act.other_claim_id,
            reviewer=reviewer,
            note=note,
            undoes=act.id,
        )


def _refuse_if_not_undoable(transaction: Transaction, act: Row[Any]) -> None:
    if act.action == Action.UNDO:
        raise UsageError("An undo cannot be undone. Review, split or merge the claim again instead.")
    if act.undone:
        raise ChangedError(f"That {act.action} has been undone already.")
    if act.action == Action.MERGE and act.before is None:
        raise UsageError("An earlier release made this merge, and kept no list of its posts. Split them out.")
    if transaction.scalar(select(_has_later_act(act))):
        raise ChangedError("A later review, split or merge rests on this one. Undo that first.")


def _has_later_act(act: Row[Any]) -> ColumnElement[bool]:
    ids = [act.claim_id, act.other_claim_id or act.claim_id]
    return exists().where(
        or_(reviews.c.claim_id.in_(ids), reviews.c.other_claim_id.in_(ids)),
        reviews.c.id > act.id,
        reviews.c.action != Action.UNDO.value,
        ~reviews.c.undone,
    )


def _verdict_before(transaction: Transaction, ruling: Row[Any]) -> int:
    """The verdict that the ruling replaced. The first release did not record it, so there it is inferred."""
    if ruling.before:
        return int(ruling.before["verdict"])
    earlier = select(verdicts.c.id).where(
        verdicts.c.claim_id == ruling.claim_id, verdicts.c.id < ruling.verdict_id
    )
    return int(
        transaction.scalar(earlier.order_by(verdicts.c.as_of.is_not(None), verdicts.c.id.desc()).limit(1))
    )
