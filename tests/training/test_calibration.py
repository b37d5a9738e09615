from dataclasses import replace

import numpy as np

from claimstream import Verdict
from claimstream.pipeline.verify.bags import Bag
from claimstream.pipeline.verify.decision import Rules
from claimstream.pipeline.verify.instances import Instance
from claimstream.pipeline.verify.parts import parts_of
from claimstream.pipeline.verify.reading import pool_reading
from claimstream.schemas.evidence import Passage
from claimstream.schemas.manifest import Pooling
from claimstream.training.calibration import HeldOutCase, fit, screening_bar


def noisy_cases(origin, count, clarity):
    chance = np.random.default_rng(count)
    for number in range(count):
        logits = chance.normal(size=4) + clarity * np.eye(4)[number % 4]
        bag = Bag(f"claim {number}", (Instance("", parts_of(Passage(id="", text="")), 0.9),))
        reading = pool_reading(bag, np.array([[*logits, 0]]), Pooling.LOGSUMEXP)
        yield HeldOutCase(origin, list(Verdict)[number % 4], reading)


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
        verdicts = [
            Rules(calibration, fitted["threshold"]).decide(case.reading).verdict for case in true_claims
        ]
        return verdicts.count(Verdict.REFUTED) / len(verdicts)

    assert refuted(fitted["calibration"].refuted_odds) <= 0.04 < refuted(1)


def test_the_least_confidence_is_as_low_as_the_precision_allows():
    hard, middling, easy = (fit(list(noisy_cases("file", 800, clarity)), set()) for clarity in (0.3, 1.9, 4))
    assert 0.7 == hard["threshold"] > middling["threshold"] > easy["threshold"] == 0.5
    assert 0.87 <= middling["held_out_scores"]["precision"] < 0.9


def test_the_screens_bar_ignores_the_claims_that_the_decider_cannot_settle_either():
    sure, blind = (list(noisy_cases("file", 400, clarity)) for clarity in (6, 0))
    abstaining = [replace(case, reading=sure[3].reading) for case in blind]
    bar = screening_bar(sure, sure, Rules())

    assert screening_bar(sure + abstaining, sure + abstaining, Rules()) == bar < 0.2
    assert screening_bar(blind, sure, Rules()) > 0.5
