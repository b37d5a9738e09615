"""Which instances the decider reads, given the screen's logits."""

from dataclasses import replace

import pytest

from claimstream import Verdict
from claimstream.pipeline.verify.decision import Rules
from claimstream.pipeline.verify.screening import worth_reading
from tests.pipeline.verify.test_decision import instance, reading

CLEARLY_TRUE, MAYBE_TRUE, MAYBE_FALSE, NEUTRAL = [4, 0, 0, 0], [2, 0, 0, 2.5], [0, 2, 0, 2.5], [0, 0, 0, 5]


@pytest.mark.parametrize(
    ("logits", "read"),
    [
        pytest.param([NEUTRAL, NEUTRAL], [], id="all neutral"),
        pytest.param([NEUTRAL, MAYBE_TRUE], [1], id="the only one with a side"),
        pytest.param([MAYBE_TRUE, CLEARLY_TRUE], [1], id="a weak echo"),
        pytest.param([CLEARLY_TRUE, CLEARLY_TRUE], [0, 1], id="a second citation"),
        pytest.param([CLEARLY_TRUE, MAYBE_FALSE, MAYBE_TRUE], [0, 1], id="a weak dissent"),
    ],
)
def test_the_decider_reads_the_lead_and_what_may_add_to_it(logits, read):
    screened = reading(*logits)
    assert worth_reading(screened, 0.83) == tuple(screened.bag.instances[row] for row in read)


def test_what_the_screen_drops_as_barely_relevant_gives_no_verdict_however_sided_it_seems():
    screened = reading(CLEARLY_TRUE, instances=[replace(instance(), relevance=0.15)])
    assert not worth_reading(screened, 0.83)
    decision = Rules().decide(replace(screened, is_screened_out=True))
    assert decision.verdict is Verdict.NOT_ENOUGH_EVIDENCE
    assert sum(decision.probabilities.values()) == pytest.approx(1, abs=1e-3)
