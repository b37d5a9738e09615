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


def test_a_shared_name_is_not_enough_and_another_name_counts_against():
    def joins(first, second, cosine):
        return number_narratives([(first, at(0)), (second, at(np.degrees(np.arccos(cosine))))]) == [0, 0]

    assert joins("The dam has burst.", "The dam gave way.", 0.45)
    assert not joins("The dam at Harwick has burst.", "The dam at Velmora gave way.", 0.45)
    assert not joins("Lia Marrow has died.", "Lia Marrow won a prize.", 0.6)
    assert joins("Lia Marrow has died.", "Lia Marrow is dead.", 0.9)


def test_a_denial_goes_where_its_rumour_went_though_a_liker_narrative_has_begun():
    claims = [("a", at(0)), ("b", at(60)), ("c", at(105)), ("e", at(-60)), ("f", at(90))]
    assert number_narratives([*claims, ("g", at(60)), (DENIAL + "b", at(60))])[-2:] == [2, 0]


def test_the_narrative_that_gained_no_claim_for_longest_makes_room():
    claims = [("a", at(0)), ("b", at(120)), ("c", at(1)), ("d", at(240)), ("e", at(2)), ("b", at(120))]
    assert number_narratives(claims, NarrativeSettings(recent_narratives=2)) == [0, 1, 0, 3, 0, 5]
