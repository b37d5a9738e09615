"""Pool what the classifier said of each instance into what the whole bag says."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

from claimstream.english.voice import tells_of_change
from claimstream.models.mil import ABSENT, NOT_ENOUGH, REFUTED, SUPPORTED, pool
from claimstream.models.probability import softmax
from claimstream.pipeline.verify.bags import Bag
from claimstream.pipeline.verify.instances import Instance
from claimstream.schemas.manifest import Pooling

# How sure an instance must be of its side to overrule another.
_OUTDATES = 0.7
# Two named publishers who differ within this time are in dispute, unless the later tells of a change.
_SAME_PERIOD = timedelta(days=30)


@dataclass(frozen=True)
class Reading:
    """Columns are the four verdicts, in order. Rows are the bag's instances."""

    bag: Bag
    logits: NDArray[Any]  # of the bag
    stances: NDArray[Any]  # each instance's own probabilities
    is_counted: NDArray[np.bool_]  # False if it was overruled, and had no part in the pooling
    is_screened_out: bool = False  # the screen found every instance neutral, and the decider read none

    @property
    def neutrality(self) -> NDArray[Any]:
        """Each instance's chance of being either irrelevant or neutral, which is what a screen goes by."""
        relevance = np.array([instance.relevance for instance in self.bag.instances])
        return np.asarray(1 - relevance * (1 - self.stances[:, NOT_ENOUGH]))


def pool_reading(bag: Bag, outputs: NDArray[Any], pooling: Pooling) -> Reading:
    outputs = np.array(outputs, np.float64)
    for row, instance in zip(outputs, bag.instances, strict=True):
        if instance.holds_rumour:
            row[NOT_ENOUGH], row[SUPPORTED] = np.logaddexp(row[NOT_ENOUGH], row[SUPPORTED]), ABSENT
    stances = softmax(outputs[:, :-1])
    is_counted = np.ones(len(outputs), bool)
    for rule in (_speaks_for_itself, _updates):
        is_counted &= [not _is_overruled(row, bag, stances, is_counted, rule) for row in range(len(outputs))]
    logits, _ = pool(np.where(is_counted[:, None], outputs, ABSENT), pooling, np)
    return Reading(bag, logits, stances, is_counted)


def _is_overruled(
    row: int,
    bag: Bag,
    stances: NDArray[Any],
    is_counted: NDArray[np.bool_],
    rule: Callable[[Instance, Instance], bool],
) -> bool:
    """Whether an instance that is sure of the other side has the right, by `rule`, to overrule this one."""
    side = stances[row].argmax()
    return side != NOT_ENOUGH and any(
        is_counted[other]
        and stances[other, theirs] >= _OUTDATES
        and rule(bag.instances[other], bag.instances[row])
        for other in range(len(stances))
        for theirs in {SUPPORTED, REFUTED} - {side}
    )


def _speaks_for_itself(own: Instance, answer: Instance) -> bool:
    """What a document says of the claim in its own voice outranks what it says of some rumour."""
    return answer.holds_rumour and not own.holds_rumour and own.parts[0].source == answer.parts[0].source


def _updates(later: Instance, earlier: Instance) -> bool:
    """A newer report speaks for the present: the toll was 12, and now it is 31."""
    if not (later.published_at and earlier.published_at) or later.published_at <= earlier.published_at:
        return False
    same_publisher = later.passage.publisher == earlier.passage.publisher
    return (
        same_publisher
        or later.published_at - earlier.published_at > _SAME_PERIOD
        or tells_of_change(later.text)
    )
