import numpy as np

from claimstream import Verdict
from claimstream.models.probability import softmax
from claimstream.pipeline.verify.classifier import Reading
from claimstream.pipeline.verify.decision import decide
from claimstream.training.calibration import HeldOutCase, fit


def noisy_cases(origin, count, clarity):
    chance = np.random.default_rng(count)
    for number in range(count):
        logits = chance.normal(size=4) + clarity * np.eye(4)[number % 4]
        reading = Reading(logits, softmax(logits[None]), np.ones((1, 4)), (None,))
        yield HeldOutCase(origin, list(Verdict)[number % 4], f"claim {number}", reading, (0.9,))


def test_a_claim_counts_once_however_many_rows_repeat_it():
    hard, easy = list(noisy_cases("hard", 200, 1)), list(noisy_cases("easy", 40, 6))
    once, often = (fit(hard + easy * times, set())["calibration"] for times in (1, 10))
    assert np.allclose(once.coefficients, often.coefficients, atol=0.02)


def test_the_bar_for_refuted_rises_until_the_hardest_file_is_safe():
    hard = list(noisy_cases("hard", 400, 0.3))
    fitted = fit([*hard, *noisy_cases("easy", 4000, 2)], set())
    true_claims = [case for case in hard if case.verdict is Verdict.SUPPORTED]

    def refuted(odds):
        calibration = fitted["calibration"].model_copy(update={"refuted_odds": odds})
        verdicts = [decide(case.reading, case.relevances, calibration, 0.5).verdict for case in true_claims]
        return verdicts.count(Verdict.REFUTED) / len(verdicts)

    assert refuted(fitted["calibration"].refuted_odds) <= 0.04 < refuted(1)


def test_the_least_confidence_is_as_strict_as_the_largest_file_can_afford():
    def mostly_settled(origin, count, clarity):
        cases = enumerate(noisy_cases(origin, count, clarity))
        return [case for number, case in cases if number % 4 < 2 or number % 16 < 4]

    small = mostly_settled("small", 80, 6)
    hard, middling, easy = (
        fit(small + mostly_settled("large", 800, clarity), set()) for clarity in (0.3, 1.6, 4)
    )
    assert 0.5 == hard["threshold"] < middling["threshold"] < easy["threshold"] == 0.7
    assert 0.55 <= middling["held_out_scores"]["coverage"] < 0.6
