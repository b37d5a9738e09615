"""Storing what came of a second opinion."""

from sqlalchemy import select, update

from claimstream.schemas.claims import StoredClaim
from claimstream.schemas.jobs import JobLease
from claimstream.schemas.opinions import Advice, Brief, Outcome
from claimstream.schemas.results import Basis, Versions
from claimstream.store.claims.disputes import mark_disputed
from claimstream.store.claims.lookup import CURRENT, IS_STANDING, read_verdicts, stored_claim
from claimstream.store.claims.precedence import Offer
from claimstream.store.claims.verdicts import lock_claims, offer_verdicts
from claimstream.store.counters import opinion_name
from claimstream.store.database import Database, retried
from claimstream.store.jobs.leases import finish
from claimstream.store.jobs.queueing import recheck_if_behind
from claimstream.store.locks import work_alongside
from claimstream.store.tables import claims, verdicts
from claimstream.store.transaction import Transaction


def claim_to_advise_on(database: Database, lease: JobLease) -> StoredClaim | None:
    """The lease's claim, or None if it has been merged, erased or reviewed since the job was queued."""
    unreviewed = (
        select(claims).select_from(CURRENT).where(IS_STANDING, verdicts.c.basis != Basis.REVIEW.value)
    )
    with database.read() as transaction:
        row = transaction.execute(unreviewed.where(claims.c.id.in_(lease.subjects))).first()
    return stored_claim(row) if row else None


def last_outcome(database: Database, claim_id: str) -> Outcome | None:
    """What came of seeking a second opinion on the claim's current verdict, if one was sought."""
    with database.read() as transaction:
        outcome = transaction.scalar(
            select(verdicts.c.opinion).select_from(CURRENT).where(claims.c.id == claim_id)
        )
    return Outcome(outcome) if outcome else None


@retried
def finish_unadvised(database: Database, lease: JobLease) -> int:
    with database.write() as transaction:
        return len(finish(transaction, lease))


@retried
def finish_opinion(
    database: Database, lease: JobLease, brief: Brief, advice: Advice, versions: Versions
) -> int:
    """Returns 0 if the lease was lost, and then stores nothing."""
    with database.write() as transaction:
        work_alongside(transaction)
        claim = lock_claims(transaction, lease.subjects).get(brief.local.claim_id)
        if not finish(transaction, lease):
            return 0
        transaction.count(opinion_name(advice.outcome))
        # The explanation may repeat words that were erased while the LLM was writing it.
        if claim and claim.text == brief.local.text and not claim.merged_into:
            standing = _offer(transaction, advice, versions)
            if database.settings.auto_recheck:
                recheck_if_behind(transaction, [standing])
    return 1


def _offer(transaction: Transaction, advice: Advice, versions: Versions) -> int:
    """Offer the advised verdict, note the outcome on the verdict that then stands, and return its id."""
    new = advice.verdict
    subject = new.claim_id, None
    old = read_verdicts(transaction, [subject]).get(subject)
    if old and old.retrieved == new.retrieved and old.holds_through > versions.evidence_number:
        # Evidence was added during the call, but a later check found the same passages for this claim.
        versions = versions.model_copy(update={"evidence": str(old.holds_through)})
    offer = Offer(new, versions, insists=bool(new.explained_by))
    [standing] = offer_verdicts(transaction, {subject: offer}).values()
    on_this_evidence = verdicts.c.models.is_not(None), verdicts.c.holds_through == versions.evidence_number
    noting = update(verdicts).where(verdicts.c.id == standing, *on_this_evidence)
    is_noted = transaction.execute(noting.values(opinion=advice.outcome.value)).rowcount
    if is_noted and advice.outcome is Outcome.DISAGREES:
        mark_disputed(transaction, new.claim_id, standing)
    return standing
