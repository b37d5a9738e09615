"""Reviewers' verdicts. Each is appended like any other, and no model's verdict replaces it."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Row, or_, select

from claimstream.errors import UsageError
from claimstream.schemas.results import Basis, Citation, Claim, Verdict
from claimstream.schemas.reviews import Action, Review, ReviewedClaim, Ruling
from claimstream.store.claims.lookup import CURRENT, IS_STANDING, claim_of, home_of
from claimstream.store.claims.precedence import Offer
from claimstream.store.claims.verdicts import lock_claims, offer_verdicts
from claimstream.store.database import PAGE, ConflictError, Database, retried
from claimstream.store.tables import claims, reviews, verdicts
from claimstream.store.transaction import Transaction

# The id of a citation that is the reviewer's own note, for a verdict that rests on no passage.
NOTE_ID = "review"

_REVIEWS = select(reviews, verdicts.c.verdict).outerjoin(verdicts, verdicts.c.id == reviews.c.verdict_id)
_CURRENT = select(claims.c.text, verdicts).select_from(CURRENT).where(IS_STANDING)


class NoteNeededError(UsageError):
    """The verdict would stand with nothing to explain it."""


@retried
def record_ruling(database: Database, claim_id: str, ruling: Ruling) -> Review | None:
    """None if there is no such claim.

    A ruling names its verdict, so it stays what the reviewer meant if the claim's has changed meanwhile.
    """
    with database.write() as transaction:
        if (current := _lock_claim(transaction, claim_id)) is None:
            return None
        action = Action.CONFIRM if ruling.verdict is current.verdict else Action.CORRECT
        if action is Action.CORRECT and not ruling.note:
            raise NoteNeededError(f"The verdict is now {current.verdict}. To change it, say why in a note.")
        subject, offer = (current.claim_id, None), Offer(_ruled(current, ruling), insists=True)
        verdict_id = offer_verdicts(transaction, {subject: offer})[subject]
        row = {
            "claim_id": current.claim_id,
            "action": action.value,
            "verdict_id": verdict_id,
            "reviewer": ruling.reviewer,
            "note": ruling.note,
            "created_at": transaction.now,
        }
        review_id = transaction.execute(reviews.insert().returning(reviews.c.id), row).scalar_one()
        return _review(transaction.execute(_REVIEWS.where(reviews.c.id == review_id)).one())


def list_reviews(
    database: Database, claim_id: str | None = None, *, before: int | None = None, limit: int = PAGE
) -> list[Review]:
    """Newest first. A claim's reviews include those of the claims that were merged into it."""
    query = _REVIEWS.order_by(reviews.c.id.desc()).limit(limit)
    if before is not None:
        query = query.where(reviews.c.id < before)
    with database.read() as transaction:
        if claim_id is not None:
            ids = [
                claim_id,
                *transaction.scalars(select(claims.c.id).where(claims.c.merged_into == claim_id)),
            ]
            query = query.where(or_(reviews.c.claim_id.in_(ids), reviews.c.other_claim_id.in_(ids)))
        return list(map(_review, transaction.execute(query)))


def stream_reviewed(database: Database) -> Iterator[ReviewedClaim]:
    """Oldest first. A review that was since replaced, or whose claim has lost its text, is left out."""
    after = 0
    while batch := _reviewed_after(database, after):
        yield from batch
        after = batch[-1].review.id


def _reviewed_after(database: Database, after: int) -> list[ReviewedClaim]:
    standing = _CURRENT.add_columns(reviews.c.id.label("review")).join(
        reviews, reviews.c.verdict_id == verdicts.c.id
    )
    with database.read() as transaction:
        rows = transaction.execute(standing.where(reviews.c.id > after).order_by(reviews.c.id).limit(PAGE))
        found = {row.review: claim_of(row) for row in rows}
        acts = transaction.execute(_REVIEWS.where(reviews.c.id.in_(found)).order_by(reviews.c.id))
        return [ReviewedClaim(claim=found[row.id], review=_review(row)) for row in acts]


def _lock_claim(transaction: Transaction, claim_id: str) -> Claim | None:
    home = home_of(transaction, claim_id) or claim_id
    locked = lock_claims(transaction, [home]).get(home)
    if locked is not None and locked.merged_into:
        raise ConflictError("The claim was merged while it was being reviewed. Try again.")
    row = transaction.execute(_CURRENT.where(claims.c.id == home)).first()
    return claim_of(row) if row else None


def _ruled(current: Claim, ruling: Ruling) -> Claim:
    is_open = ruling.verdict is Verdict.NOT_ENOUGH_EVIDENCE
    is_confirmed = ruling.verdict is current.verdict
    cited = [
        *(Citation(**dict(passage), relevance=1, weight=1) for passage in ruling.passages),
        *(
            citation
            for citation in current.evidence
            if citation.id not in ruling.omit and (is_confirmed or citation.id != NOTE_ID)
        ),
    ]
    if not (cited or is_open or (is_confirmed and current.fact_checks)):
        if not ruling.note:
            raise NoteNeededError(
                "No passage is left for the verdict to rest on. Give its grounds in a note."
            )
        cited = [Citation(id=NOTE_ID, text=ruling.note, publisher=ruling.reviewer, relevance=1, weight=1)]
    total = sum(citation.weight for citation in cited) or 1
    return current.model_copy(
        update={
            "verdict": ruling.verdict,
            "confidence": 1.0,
            "probabilities": {verdict: float(verdict is ruling.verdict) for verdict in Verdict},
            "basis": Basis.REVIEW,
            "reason": (ruling.note or "A reviewer found that the evidence does not settle it.")
            if is_open
            else None,
            "evidence": tuple(one.model_copy(update={"weight": one.weight / total}) for one in cited),
        }
    )


def _review(row: Row[Any]) -> Review:
    return Review.model_validate({name: getattr(row, name) for name in Review.model_fields})
