"""A review always stands. If new evidence points the other way, the claim goes back to the reviewers."""

from collections.abc import Sequence

from sqlalchemy import select, update

from claimstream.schemas.claims import StoredVerdict
from claimstream.schemas.results import Basis, Claim, Verdict, Versions
from claimstream.store.claims.indexes import sources_of
from claimstream.store.claims.lookup import claim_of, read_verdicts
from claimstream.store.claims.verdicts import append_verdict
from claimstream.store.database import Database
from claimstream.store.tables import claims, verdicts
from claimstream.store.transaction import Transaction

_VERDICTS = select(claims.c.text, verdicts).join_from(verdicts, claims, claims.c.id == verdicts.c.claim_id)


def weigh_against_reviews(transaction: Transaction, rechecked: Sequence[Claim], versions: Versions) -> None:
    """Mark each reviewed claim as disputed or not, by the models' new verdict. The caller has the locks."""
    current = read_verdicts(transaction, [(one.claim_id, None) for one in rechecked])
    for new in rechecked:
        review = current.get((new.claim_id, None))
        if review and review.claim.basis is Basis.REVIEW and review.holds_through <= versions.evidence_number:
            read = update(verdicts).where(verdicts.c.id == review.id)
            transaction.execute(read.values(holds_through=versions.evidence_number))
            if not _points_the_other_way(transaction, new, review):
                mark_disputed(transaction, new.claim_id, None)
            elif not _is_recorded(transaction, new):
                mark_disputed(
                    transaction, new.claim_id, append_verdict(transaction, new.claim_id, new, versions)
                )


def mark_disputed(transaction: Transaction, claim_id: str, verdict_id: int | None) -> None:
    """Mark the claim as disputed by this verdict, or clear the mark. Its next verdict clears it too."""
    transaction.execute(update(claims).where(claims.c.id == claim_id).values(disputed_by=verdict_id))


def read_dispute(database: Database, claim_id: str) -> Claim | None:
    """The verdict that has put the claim first in the review queue."""
    with database.read() as transaction:
        return dispute_of(transaction, claim_id)


def dispute_of(transaction: Transaction, claim_id: str) -> Claim | None:
    disputing = _VERDICTS.where(claims.c.id == claim_id, verdicts.c.id == claims.c.disputed_by)
    row = transaction.execute(disputing).first()
    return claim_of(row) if row else None


def _points_the_other_way(transaction: Transaction, new: Claim, review: StoredVerdict) -> bool:
    """A reviewer who has corrected the models is not asked again about the same passages."""
    if new.verdict in (review.claim.verdict, Verdict.NOT_ENOUGH_EVIDENCE):
        return False
    earlier = _VERDICTS.where(verdicts.c.claim_id == new.claim_id, verdicts.c.id <= review.id)
    seen = {key for row in transaction.execute(earlier) for key in sources_of(claim_of(row))}
    # Beside a verdict from passages, fact-checks are only listed.
    deciding = new if new.basis is Basis.FACT_CHECK else new.model_copy(update={"fact_checks": ()})
    return not sources_of(deciding) <= seen


def _is_recorded(transaction: Transaction, new: Claim) -> bool:
    old = dispute_of(transaction, new.claim_id)
    return old is not None and (old.verdict, sources_of(old)) == (new.verdict, sources_of(new))
