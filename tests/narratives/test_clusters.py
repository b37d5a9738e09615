import numpy as np

from claimstream.narratives.clusters import BATCH, number_narratives
from claimstream.schemas.claims import DENIAL
from claimstream.settings.narratives import NarrativeSettings


def at(degrees):
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], np.float32)


def test_a_claim_joins_the_likest_narrative_or_starts_one():
    claims = [("a", at(0)), ("b", at(90)), ("c", at(50)), ("d", at(10)), ("e", at(200))]
    assert number_narratives(claims) == [0, 1, 1, 0, 4]
    assert number_narratives([]) == []


def test_a_large_narrative_cannot_drift_over_its_topic():
    drifting = [(f"claim {step}", at(step / 4)) for step in range(2 * BATCH)]
    numbers = number_narratives(drifting)
    assert 60 < numbers.count(0) / 4 < 70


def joins(first, second, cosine, neighbours=(), near=0.4):
    """Whether the second claim joins the first, after `neighbours` that are only `near` to it."""
    own, other, *rest = np.eye(len(neighbours) + 2, dtype=np.float32)
    earlier = [
        (text, near * own + np.sqrt(1 - near**2) * at) for text, at in zip(neighbours, rest, strict=True)
    ]
    pair = [(first, cosine * own + np.sqrt(1 - cosine**2) * other), (second, own)]
    *before, mine, theirs = number_narratives(earlier + pair)
    assert len({*before, mine}) == len(neighbours) + 1
    return mine == theirs


def test_a_shared_name_is_not_enough():
    assert joins("The singer has died.", "A star has passed away.", 0.55)
    assert not joins("Lia Marrow has died.", "Lia Marrow won a prize.", 0.55)
    assert joins("Lia Marrow has died.", "Lia Marrow is dead.", 0.9)


def test_a_shared_word_counts_for_a_match_if_the_topic_lacks_it_and_against_if_the_topic_has_it():
    topic = [f"The flood {verb}." for verb in "rose fell spread ended began worsened eased peaked".split()]
    assert not joins("A crocodile got out.", "Police hunt a crocodile.", 0.42)
    assert joins("A crocodile got out.", "Police hunt a crocodile.", 0.42, topic)
    assert joins("The flood shut roads.", "The flood ruined crops.", 0.5)
    assert not joins("The flood shut roads.", "The flood ruined crops.", 0.5, topic)


def test_a_claim_that_has_all_the_words_of_another_joins_it_however_common_they_are():
    topic = [f"Keel won {what}." for what in "debates praise seats awards backing time money fame".split()]
    assert joins("Keel won.", "Everybody knows that Keel won.", 0.55, topic)
    assert not joins("Keel won a lawsuit.", "Everybody knows that Keel won.", 0.55, topic)


def test_a_match_must_be_closer_where_many_stories_are_told():
    crowd = [str(number) for number in range(20)]
    assert joins("The dam burst.", "A wall gave way.", 0.55, crowd, near=0.1)
    assert not joins("The dam burst.", "A wall gave way.", 0.55, crowd, near=0.4)


def test_of_two_narratives_that_fit_about_as_well_a_claim_joins_the_larger():
    claims = [*((str(number), at(0)) for number in range(8)), ("b", at(80)), ("c", at(42))]
    assert number_narratives(claims)[-2:] == [8, 0]


def test_a_denial_goes_where_its_rumour_went_though_a_liker_narrative_has_begun():
    claims = [("a", at(0)), ("b", at(60)), ("c", at(105)), ("d", at(-5)), ("e", at(-10)), ("f", at(90))]
    assert number_narratives([*claims, ("g", at(60)), (DENIAL + "b", at(60))])[-2:] == [2, 0]


def test_the_narrative_that_gained_no_claim_for_longest_makes_room():
    claims = [("a", at(0)), ("b", at(120)), ("c", at(1)), ("d", at(240)), ("e", at(2)), ("b", at(120))]
    assert number_narratives(claims, NarrativeSettings(recent_narratives=2)) == [0, 1, 0, 3, 0, 5]
