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
NEAR = "The island ferry runs daily in summer."


def bags_of(claims, settings=None, **recipe):
    return retrieve_bags(claims, [NEAR], settings or Settings(), Recipe(base="", absent_share=1, **recipe))


def test_each_claim_gives_a_bag_with_its_evidence_and_one_without():
    bags = bags_of([FERRY, LOOKALIKE, SCHOOL, TAX])
    absent, present = (bag for bag in bags if bag.claim == FERRY.text)
    assert (present.verdict, FERRY.evidence[0] in present.passages) == (Verdict.SUPPORTED, True)
    assert (absent.verdict, absent.passages) == (Verdict.NOT_ENOUGH_EVIDENCE, (NEAR,))
    assert [bag.claim for bag in bags if bag.three_way] == [TAX.text]


def test_partial_labels_give_a_three_way_file_no_bag_to_abstain_on():
    def verdicts(partial):
        return {bag.verdict for bag in bags_of([FERRY], partial_labels=partial)}

    assert verdicts(partial=False) == {Verdict.SUPPORTED, Verdict.NOT_ENOUGH_EVIDENCE}
    assert verdicts(partial=True) == {Verdict.SUPPORTED}


def test_the_papers_profile_fills_every_bag_and_a_recipe_can_train_on_smaller_ones():
    settings = Settings(profile="reference", reranking_model="shipped:reranking", bag_size=3)
    whole, cut = (bags_of([FERRY, SCHOOL, TAX], settings, augment=False, bag_size=size) for size in (None, 2))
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
