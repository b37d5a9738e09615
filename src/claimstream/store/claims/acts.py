"""What every act of a reviewer shares: it is refused if the claim has changed, and it is recorded."""

from typing import Any

from sqlalchemy import Row, func, select, update

from claimstream.errors import UsageError
from claimstream.schemas.reviews import Action, Review
from claimstream.schemas.values import storable
from claimstream.store.claims.lookup import home_of
from claimstream.store.claims.verdicts import lock_claims
from claimstream.store.tables import claims, reviews, verdicts
from claimstream.store.transaction import Transaction

ACTS = select(reviews, verdicts.c.verdict).outerjoin(verdicts, verdicts.c.id == reviews.c.verdict_id)


class UnknownClaimError(UsageError):
    """No post makes the claim, or none does any longer."""


class ChangedError(UsageError):
    """The claim is no longer as the reviewer saw it. Nothing was written."""


def lock_as_seen(transaction: Transaction, claim_id: str, revision: int | None) -> Row[Any]:
    """The claim that stands for this id, which must still be at `revision` if one is given."""
    home = home_of(transaction, claim_id) or ""
    claim = lock_claims(transaction, [home]).get(home)
    if claim is None or claim.text is None:
        raise UnknownClaimError(
            f"No post makes the claim {claim_id[:64]!r}. `claimstream claims` lists the claims' ids."
        )
    if revision not in (None, claim.revision):
        raise ChangedError(
            f"The claim {claim_id} has changed since revision {revision}, so nothing was recorded. "
            f"Read it again, and send revision {claim.revision} if you still mean this."
        )
    return claim


def record_act(
    transaction: Transaction,
    action: Action,
    claim_id: str,
    other_claim_id: str | None = None,
    *,
    reviewer: str,
    note: str | None,
    **columns: Any,
) -> Review:
    """Add the act to the history, and give both claims a revision above any that either has had.

    A merged claim's id leads to the other claim, so a revision from before the merge must match neither.
    """
    involved = claims.c.id.in_([claim_id, other_claim_id or claim_id])
    revision = 1 + transaction.scalar(select(func.max(claims.c.revision)).where(involved))
    transaction.execute(update(claims).where(involved).values(revision=revision))
    row = {
        "claim_id": claim_id,
        "other_claim_id": other_claim_id,
        "action": action.value,
        "reviewer": storable(reviewer),
        "note": note and storable(note),
        "created_at": transaction.now,
        "revision": revision,
    }
    act_id = transaction.execute(reviews.insert().returning(reviews.c.id), row | columns).scalar_one()
    return review_of(transaction.execute(ACTS.where(reviews.c.id == act_id)).one())


def review_of(row: Row[Any]) -> Review:
    """From a row of `ACTS`."""
    return Review.model_validate({name: getattr(row, name) for name in Review.model_fields})
