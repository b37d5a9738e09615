"""Which of two verdicts on a claim stands. Workers, rechecks, merges and reviews all ask `outranks`."""

from dataclasses import dataclass

from claimstream.schemas.claims import StoredVerdict
from claimstream.schemas.results import Basis, Claim, Versions


@dataclass(frozen=True, slots=True)
class Offer:
    """A verdict that would replace the stored one. Only one from the models has `versions`."""

    claim: Claim
    versions: Versions | None = None
    # A new ruling or second opinion, or `recheck --all`: it wins where the two would otherwise be equal.
    insists: bool = False


def outranks(offer: Offer, old: StoredVerdict) -> bool:
    """A review always stands. Otherwise newer evidence wins, then other models, then the higher rank."""
    is_review, was_review = (one.basis is Basis.REVIEW for one in (offer.claim, old.claim))
    if is_review or was_review:
        # A review with versions is a stored one that a worker reused. Only a new ruling has none.
        return is_review and offer.versions is None and (offer.insists or not was_review)
    # The models' verdict on a claim that was merged into this one is about other words.
    if offer.versions is None or offer.claim.claim_id != old.claim.claim_id:
        return False
    if offer.versions.evidence_number != old.holds_through:
        return offer.versions.evidence_number > old.holds_through
    if offer.versions.models != old.models:
        return True
    rank, old_rank = _rank(offer.claim), _rank(old.claim)
    return offer.insists if rank == old_rank else rank > old_rank


def _rank(verdict: Claim) -> tuple[bool, bool]:
    """A fact-check's rating, then a second opinion, then the local models."""
    return verdict.basis is Basis.FACT_CHECK, verdict.explained_by is not None
