import pytest

from claimstream.errors import UsageError
from claimstream.schemas.evidence import Passage
from claimstream.schemas.results import Verdict
from claimstream.schemas.reviews import Ruling
from claimstream.schemas.values import digest
from claimstream.store.claims.acts import ChangedError
from claimstream.store.claims.reviews import record_ruling
from claimstream.store.narratives.editing import apply_ruling, merge_narratives, move_claims, rename_narrative
from claimstream.store.reports.narratives import Narratives
from claimstream.store.reports.ranking import Ranking
from tests.narratives.stories import BROWN, CLOSED, CRACKED, LEAD, OPEN, SHUT, tell, tell_of_the_bridge


def test_a_name_and_a_merge_hold_as_claims_come(ledger, database):
    bridge, water = tell(ledger, CLOSED, "ann"), tell(ledger, LEAD, "bob")
    rename_narrative(database, water, "  The town\nis failing ", reviewer="Al")
    assert merge_narratives(database, water, bridge, reviewer="Bo") == bridge

    assert tell(ledger, BROWN, "cy", "dee") == tell(ledger, SHUT, "eve") == bridge
    [whole] = Narratives(database).page().narratives
    assert (whole.title, whole.spread, whole.edited_by) == ("The town is failing", 5, "Bo")
    assert Narratives(database).one(water) == whole
    with pytest.raises(UsageError, match="one narrative already"):
        merge_narratives(database, bridge, water, reviewer="Al")
    rename_narrative(database, water, "", reviewer="Al")
    assert Narratives(database).one(bridge).title == BROWN


@pytest.mark.parametrize("is_new", [True, False])
def test_a_moved_claim_stays_and_its_denial_follows_it(ledger, database, is_new):
    bridge, water = tell(ledger, SHUT, "ann"), tell(ledger, LEAD, "bob")
    tell(ledger, CLOSED, "cy")
    home = move_claims(database, bridge, [digest(CLOSED)], None if is_new else water, reviewer="Al")

    assert home not in {bridge, water} if is_new else home == water
    assert tell(ledger, CLOSED, "dee") == tell(ledger, OPEN, "eve") == home
    with pytest.raises(ChangedError, match="not in this narrative"):
        move_claims(database, bridge, [digest(CLOSED)], None, reviewer="Bo")
    with pytest.raises(UsageError, match="Merge it"):
        move_claims(database, bridge, [digest(SHUT)], water, reviewer="Bo")


def test_a_ruling_reaches_only_the_ticked_claims_and_is_inverted_for_a_denial(ledger, database):
    def verdicts():
        claims = (Ranking(database).one(digest(text)) for text in (SHUT, OPEN, CRACKED))
        return [(claim.verdict, claim.basis) for claim in claims]

    def apply(to):
        return apply_ruling(database, bridge, digest(CLOSED), to, reviewer="Bo")

    bridge, before = tell_of_the_bridge(ledger), verdicts()
    with pytest.raises(UsageError, match="Review that claim first"):
        apply({digest(SHUT): None})
    found = Passage(id="photo", text="Cars are crossing.")
    ruling = Ruling(verdict=Verdict.REFUTED, reviewer="Al", note="I went.", omit=("p1",), passages=(found,))
    record_ruling(database, digest(CLOSED), ruling)
    with pytest.raises(ChangedError):
        apply({digest(SHUT): None, digest(OPEN): 99})
    assert verdicts() == before

    acts = apply({digest(SHUT): None, digest(OPEN): None})
    assert verdicts() == [("refuted", "review"), ("supported", "review"), before[2]]
    assert [(act.reviewer, act.note) for act in acts] == [("Bo", "I went.")] * 2
    assert [cited.id for cited in Ranking(database).one(digest(OPEN)).evidence] == ["photo"]
