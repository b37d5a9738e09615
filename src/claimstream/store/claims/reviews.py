"""Reviewers' verdicts. Each is appended like any other, and no model's verdict replaces it."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Row, or_, select

from claimstream.errors import UsageError
from claimstream.schemas.results import Basis, Citation, Claim, Verdict
from claimstream.schemas.reviews import Action, Review, ReviewedClaim, Ruling
from claimstream.store.claims.acts import ACTS, lock_as_seen, record_act, review_of
from claimstream.store.claims.disputes import dispute_of
from claimstream.store.claims.lookup import CURRENT, IS_STANDING, claim_of
from claimstream.store.claims.precedence import Offer
from claimstream.store.claims.verdicts import offer_verdicts
from claimstream.store.database import PAGE, Database, retried
from claimstream.store.locks import work_alongside
from claimstream.store.tables import claims, reviews, verdicts
from claimstream.store.transaction import Transaction

# The id of a citation that is the reviewer's own note, for a verdict that rests on no passage.
NOTE_ID = "review"

_CURRENT = select(claims.c.text, verdicts).select_from(CURRENT).where(IS_STANDING)


class NoteNeededError(UsageError):
    """The verdict would stand with nothing to explain it."""


@retried
def record_ruling(database: Database, claim_id: str, ruling: Ruling, revision: int | None = None) -> Review:
    """Store a reviewer's verdict. With a `revision`, it is refused if the claim has changed since."""
    with database.write() as transaction:
        work_alongside(transaction)
        return write_ruling(transaction, lock_as_seen(transaction, claim_id, revision), ruling)


def write_ruling(transaction: Transaction, claim: Row[Any], ruling: Ruling) -> Review:
    """`claim` is the row that `lock_as_seen` gave."""
    current = current_claim(transaction, claim.id)
    action = Action.CONFIRM if ruling.verdict is current.verdict else Action.CORRECT
    if not ruling.note:
        if action is Action.CORRECT:
            raise NoteNeededError(f"The verdict is now {current.verdict}. To change it, say why in a note.")
        kept = select(reviews.c.note).where(reviews.c.verdict_id == claim.verdict_id)
        ruling = ruling.model_copy(update={"note": transaction.scalar(kept)})
    dispute = dispute_of(transaction, claim.id)
    if dispute and action is Action.CORRECT and ruling.verdict is dispute.verdict:
        current = dispute  # the reviewer follows the new evidence, so the review cites that
    subject, offer = (claim.id, None), Offer(_ruled(current, ruling), insists=True)
    return record_act(
        transaction,
        action,
        claim.id,
        reviewer=ruling.reviewer,
        note=ruling.note,
        verdict_id=offer_verdicts(transaction, {subject: offer})[subject],
        before={"verdict": claim.verdict_id},
    )


def current_claim(transaction: Transaction, claim_id: str) -> Claim:
    return claim_of(transaction.execute(_CURRENT.where(claims.c.id == claim_id)).one())


def standing_review(database: Database, claim_id: str) -> Review | None:
    """The review that gave the claim its current verdict, if a person did."""
    current = select(claims.c.verdict_id).where(claims.c.id == claim_id).scalar_subquery()
    with database.read() as transaction:
        row = transaction.execute(ACTS.where(reviews.c.verdict_id == current)).first()
    return review_of(row) if row else None


def list_reviews(
    database: Database, claim_id: str | None = None, *, before: int | None = None, limit: int = PAGE
) -> list[Review]:
    """Newest first. A claim's reviews include those of the claims that were merged into it."""
    query = ACTS.order_by(reviews.c.id.desc()).limit(limit)
    if before is not None:
        query = query.where(reviews.c.id < before)
    with database.read() as transaction:
        if claim_id is not None:
            ids = [
                claim_id,
                *transaction.scalars(select(claims.c.id).where(claims.c.merged_into == claim_id)),
            ]
            query = query.where(or_(reviews.c.claim_id.in_(ids), reviews.c.other_claim_id.in_(ids)))
        return list(map(review_of, transaction.execute(query)))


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
        acts = transaction.execute(ACTS.where(reviews.c.id.in_(found)).order_by(reviews.c.id))
        return [ReviewedClaim(claim=found[row.id], review=review_of(row)) for row in acts]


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
            "explanation": None,
            "explained_by": None,
            "reason": (ruling.note or "A reviewer found that the evidence does not settle it.")
            if is_open
            else None,
            "evidence": tuple(one.model_copy(update={"weight": one.weight / total}) for one in cited),
        }
    )
