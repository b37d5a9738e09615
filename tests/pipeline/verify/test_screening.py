"""Which instances the decider reads, given the screen's logits."""

from dataclasses import replace

import numpy as np
import pytest

from claimstream import Verdict
from claimstream.pipeline.verify.bags import Bag
from claimstream.pipeline.verify.citations import cite
from claimstream.pipeline.verify.decision import Rules
from claimstream.pipeline.verify.screening import read_screened, worth_reading, worth_screening
from claimstream.schemas.manifest import Pooling
from tests.pipeline.verify.test_decision import instance, reading

CLEARLY_TRUE, MAYBE_TRUE, MAYBE_FALSE, NEUTRAL = [4, 0, 0, 0], [2, 0, 0, 2.5], [0, 2, 0, 2.5], [0, 0, 0, 5]


@pytest.mark.parametrize(
    ("relevances", "doubtful", "screened"),
    [
        pytest.param([0.9, 0.3, 0.1], [], [0.9, 0.3], id="one that could not pass whatever it says"),
        pytest.param([0.9, 0.6, 0.3], [0.3], [0.9, 0.6], id="a doubtful one beside a better"),
        pytest.param([0.05, 0.1], [0.05, 0.1], [0.1], id="nothing better"),
    ],
)
def test_the_screen_reads_the_best_instance_and_what_may_add_to_it(relevances, doubtful, screened):
    bag = Bag("A claim.", tuple(replace(instance(), relevance=one) for one in relevances))
    kept = worth_screening(bag, 0.83, lambda one: one.relevance in doubtful)
    assert [one.relevance for one in kept.instances] == screened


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


@pytest.mark.parametrize(("relevance", "bar"), [(0.15, 0.83), (0.8, 0.2)])
def test_what_the_screen_drops_gives_no_verdict_and_no_side_however_sided_it_seems(relevance, bar):
    screened = reading(CLEARLY_TRUE, instances=[replace(instance(), relevance=relevance)])
    assert not worth_reading(screened, bar)
    dropped = replace(screened, is_screened_out=True)
    decision = Rules().decide(dropped)
    assert decision.verdict is Verdict.NOT_ENOUGH_EVIDENCE
    assert sum(decision.probabilities.values()) == pytest.approx(1, abs=1e-3)
    assert [citation.stance for citation in cite(dropped, decision.verdict)] == ["neutral"]


class Decider:
    """Gives every instance the same logits, and notes which it was given."""

    pooling = Pooling.LOGSUMEXP

    def __init__(self, logits):
        self._outputs, self.texts = np.array([[*logits, 0]]), []

    def read(self, bags):
        self.texts += [text for bag in bags for text in bag.texts]
        return [self._outputs for _ in bags]


@pytest.mark.parametrize(
    ("answer", "read"),
    [
        pytest.param(CLEARLY_TRUE, ["lead"], id="sure"),
        pytest.param(NEUTRAL, ["lead"], id="neutral"),
        pytest.param([2, 0, 0, 1.5], ["lead", "echo"], id="unsure"),
    ],
)
def test_a_weak_echo_is_read_only_if_the_decider_is_unsure_and_nothing_is_read_twice(answer, read):
    instances = [replace(instance(), text=text) for text in ("echo", "lead", "neutral")]
    screened = reading(MAYBE_TRUE, CLEARLY_TRUE, NEUTRAL, instances=instances)
    decider = Decider(answer)
    dropped, decided = read_screened([reading(NEUTRAL), screened], 0.83, decider, Rules(min_confidence=0.7))
    assert decider.texts == read
    assert sorted(decided.bag.texts) == sorted(read)
    assert dropped.is_screened_out
    assert not decided.is_screened_out
