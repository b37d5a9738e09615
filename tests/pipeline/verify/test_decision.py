import numpy as np
import pytest

from claimstream import Verdict
from claimstream.english.facts import Agreement
from claimstream.models.mil import pool
from claimstream.models.probability import softmax
from claimstream.pipeline.verify.classifier import Classifier, Reading, classifier_inputs
from claimstream.pipeline.verify.decision import decide, features
from claimstream.schemas.manifest import Calibration, Pooling
from claimstream.settings import Settings

SUPPORTS, REFUTES, NEUTRAL, LEANS_FALSE = [5, 0, 0, 0], [0, 5, 0, 0], [0, 0, 0, 1], [0, 1.8, 0, 0]


def reading(*logits, figures=None):
    pooled, shares = pool(np.array([[*row, 0.0] for row in logits]), Pooling.LOGSUMEXP, np)
    return Reading(pooled, softmax(logits), shares, (figures,) * len(logits))


def decided(bag, min_confidence=0.5, calibration=None):
    return decide(bag, [0.9] * len(bag.stances), calibration, min_confidence)


def test_the_passage_that_decides_gets_the_weight():
    decision = decided(reading(NEUTRAL, REFUTES))
    assert (decision.verdict, decision.stances, decision.reason) == (
        Verdict.REFUTED,
        ["neutral", "refutes"],
        None,
    )
    assert decision.weights[1] > 0.95


def test_credible_passages_on_both_sides_conflict_and_each_side_gets_half():
    decision = decided(reading(SUPPORTS, SUPPORTS, REFUTES))
    assert decision.verdict is Verdict.CONFLICTING
    assert decision.weights[2] / sum(decision.weights) == pytest.approx(0.5, abs=0.02)
    assert sum(decision.probabilities.values()) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(("profile", "conflicts"), [("fast", True), ("reference", False)])
def test_the_published_recipe_leaves_opposed_passages_to_the_pooled_logits(profile, conflicts):
    classifier = Classifier(Settings(profile=profile, verdicts_model="shipped:verdicts"))
    passages = ["The harbour bridge reopened on Monday.", "The harbour bridge did not reopen on Monday."]
    [bag] = classifier.read(["The harbour bridge reopened on Monday."], [passages])
    decision = decided(bag)
    assert decision.stances == ["supports", "refutes"]
    assert (decision.verdict is Verdict.CONFLICTING) == conflicts


def test_raising_the_least_confidence_turns_a_doubtful_verdict_into_an_abstention():
    assert decided(reading(LEANS_FALSE), 0.6).verdict is Verdict.REFUTED
    abstention = decided(reading(LEANS_FALSE), 0.8)
    assert abstention.verdict is Verdict.NOT_ENOUGH_EVIDENCE
    assert "lean to refuted" in abstention.reason


def test_refuted_has_more_to_prove_than_supported():
    bag = reading(LEANS_FALSE)
    width = len(features(bag, [0.9]))
    calibration = Calibration(
        coefficients=(np.eye(4, width) * 0.7).tolist(), intercepts=[0] * 4, refuted_odds=5
    )
    assert decided(bag, 0.5, calibration).verdict is Verdict.NOT_ENOUGH_EVIDENCE
    assert decided(reading([1.8, 0, 0, 0]), 0.5, calibration).verdict is Verdict.SUPPORTED


def test_passages_with_other_figures_never_support():
    assert decided(reading(SUPPORTS, figures=Agreement.DIFFERENT)).verdict is Verdict.NOT_ENOUGH_EVIDENCE


def test_a_trained_classifier_is_told_how_figures_and_dates_compare():
    inputs = classifier_inputs("50 died in 2020.", ["15 died in 2020."], Pooling.MAX, notes=True)
    assert inputs == [("15 died in 2020.", "50 died in 2020. [figures different] [dates same]")]


def test_a_denial_is_refuted_only_as_surely_as_any_other_claim():
    bag = reading([1.8, 0, 0, 0])
    calibration = Calibration(coefficients=(np.eye(4, 7) * 0.7).tolist(), intercepts=[0] * 4, refuted_odds=5)

    assert decide(bag, [0.9], calibration, 0.5).verdict is Verdict.SUPPORTED
    assert decide(bag, [0.9], calibration, 0.5, denies=True).verdict is Verdict.NOT_ENOUGH_EVIDENCE
