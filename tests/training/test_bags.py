import random

from claimstream import Settings, Verdict
from claimstream.evaluation.datasets import LabelledClaim
from claimstream.training.bags import retrieve_bags
from claimstream.training.generated.pairs import generate_bags
from claimstream.training.recipe import Recipe

FERRY = LabelledClaim("The ferry runs daily.", Verdict.SUPPORTED, ("The ferry sails every day.",), file="a")
LOOKALIKE = LabelledClaim(
    "The ferry runs each day.", Verdict.SUPPORTED, ("Daily ferry trips began.",), file="a"
)
SCHOOL = LabelledClaim("The school shut.", Verdict.NOT_ENOUGH_EVIDENCE, ("The school has a gym.",), file="a")
TAX = LabelledClaim("Taxes doubled.", Verdict.REFUTED, ("Taxes were cut.",), file="b")


def test_each_claim_gives_a_bag_with_its_evidence_and_one_without():
    bags = retrieve_bags([FERRY, LOOKALIKE, SCHOOL, TAX], [], Settings(), Recipe(base=""))
    absent, present = (bag for bag in bags if bag.claim == FERRY.text)
    assert (present.verdict, present.passages[0]) == (Verdict.SUPPORTED, FERRY.evidence[0])
    assert absent.verdict is Verdict.NOT_ENOUGH_EVIDENCE
    assert not {*FERRY.evidence, *LOOKALIKE.evidence} & set(absent.passages)
    assert [bag.claim for bag in bags if bag.three_way] == [TAX.text]


def test_partial_labels_give_a_three_way_file_no_bag_to_abstain_on():
    def verdicts(claim, partial):
        recipe = Recipe(base="", partial_labels=partial)
        bags = retrieve_bags([FERRY, SCHOOL, TAX], [], Settings(), recipe)
        return {bag.verdict for bag in bags if bag.claim == claim.text}

    assert verdicts(TAX, partial=False) == {Verdict.REFUTED, Verdict.NOT_ENOUGH_EVIDENCE}
    assert verdicts(TAX, partial=True) == {Verdict.REFUTED}
    assert verdicts(FERRY, partial=True) == {Verdict.SUPPORTED, Verdict.NOT_ENOUGH_EVIDENCE}


def test_a_recipe_can_train_on_smaller_bags_than_the_profile_reads():
    claims = [FERRY, SCHOOL, TAX]
    whole, cut = (
        retrieve_bags(claims, [], Settings(), Recipe(base="", augment=False, bag_size=size))
        for size in (None, 2)
    )
    assert {len(bag.passages) for bag in whole} == {3}
    assert [bag.passages for bag in cut] == [bag.passages[:2] for bag in whole]


def test_generated_bags_are_seeded_and_hold_every_verdict():
    bags, again = (generate_bags(300, [FERRY], random.Random(1)) for _ in range(2))
    assert bags == again
    assert {bag.verdict for bag in bags} == {
        Verdict.SUPPORTED,
        Verdict.REFUTED,
        Verdict.NOT_ENOUGH_EVIDENCE,
        None,
    }
    assert not [text for bag in bags for text in (bag.claim, *bag.passages) if "{" in text]
