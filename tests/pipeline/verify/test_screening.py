"""Which instances the decider reads, given the screen's logits."""

import pytest

from claimstream.pipeline.verify.screening import worth_reading
from tests.pipeline.verify.test_decision import reading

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
