import pytest

from claimstream.schemas.claims import StoredVerdict
from claimstream.schemas.results import Basis, Versions
from claimstream.store.claims.precedence import Offer, outranks
from tests.store.scenes import claim

MODELS, RATING, REVIEW = Basis.EVIDENCE, Basis.FACT_CHECK, Basis.REVIEW
OPINION = "second opinion"


def verdict(basis, text="The bridge is closed."):
    return claim(text).model_copy(update={"explained_by": "an LLM"} if basis == OPINION else {"basis": basis})


def versions(evidence, models="same"):
    return Versions(profile="fast", models=models, evidence=str(evidence))


@pytest.mark.parametrize(
    ("offer", "stored", "wins"),
    [
        (Offer(verdict(RATING), versions(9), insists=True), REVIEW, False),
        (Offer(verdict(REVIEW), insists=True), REVIEW, True),
        (Offer(verdict(REVIEW)), REVIEW, False),
        (Offer(verdict(REVIEW)), RATING, True),
        (Offer(verdict(REVIEW), versions(9)), MODELS, False),
        (Offer(verdict(MODELS), versions(6)), RATING, True),
        (Offer(verdict(RATING), versions(4), insists=True), MODELS, False),
        (Offer(verdict(RATING), versions(5)), MODELS, True),
        (Offer(verdict(MODELS), versions(5), insists=True), RATING, False),
        (Offer(verdict(MODELS), versions(5, "corrected rules")), RATING, True),
        (Offer(verdict(MODELS), versions(5)), MODELS, False),
        (Offer(verdict(OPINION), versions(5)), MODELS, True),
        (Offer(verdict(OPINION), versions(5), insists=True), RATING, False),
        (Offer(verdict(MODELS), versions(5), insists=True), OPINION, False),
        (Offer(verdict(MODELS), versions(6)), OPINION, True),
        (Offer(verdict(MODELS), versions(5), insists=True), MODELS, True),
        (Offer(verdict(MODELS, "The bridge is shut."), versions(9)), MODELS, False),
    ],
)
def test_which_verdict_replaces_one_on_evidence_version_five(offer, stored, wins):
    assert outranks(offer, StoredVerdict(1, verdict(stored), "same", None, 5, None)) is wins
