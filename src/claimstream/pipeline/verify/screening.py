"""Spend the decider's time only on the instances that the small classifier's reading shows to be worth it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter

import numpy as np

from claimstream.models.backends.protocols import Floats
from claimstream.models.mil import NOT_ENOUGH
from claimstream.pipeline.verify.bags import Bag
from claimstream.pipeline.verify.classifier import Classifier
from claimstream.pipeline.verify.decision import Rules
from claimstream.pipeline.verify.instances import Instance
from claimstream.pipeline.verify.reading import Reading, pool_reading

# The screen's chance that an instance takes a side. On held-out training claims, this bar spares the decider
# up to a quarter of its reading, and as many verdicts are right as with no bar.
_CLEARLY_SIDED = 0.9


def worth_screening(bag: Bag, plainly_neutral: float, is_doubtful: Callable[[Instance], bool]) -> Bag:
    """The most relevant instance, and the others that could get past the screen and add to it."""
    best = max(bag.instances, key=attrgetter("relevance"))
    kept = (
        one
        for one in bag.instances
        if one is best or (1 - one.relevance < plainly_neutral and not is_doubtful(one))
    )
    return Bag(bag.claim, tuple(kept))


def worth_reading(reading: Reading, plainly_neutral: float, is_unsure: bool = False) -> tuple[Instance, ...]:
    """The least neutral instance, and the others that may add to it. Empty if all are plainly neutral.

    One that leans the other way may overrule it. One that leans the same way is read only if it is very
    likely to earn a citation, or if the decider `is_unsure` without it.
    """
    neutrality, leaning = reading.neutrality, reading.stances[:, :NOT_ENOUGH].argmax(axis=1)
    lead = neutrality.argmin()
    is_clear = 1 - reading.stances[:, NOT_ENOUGH] > _CLEARLY_SIDED
    return tuple(
        instance
        for row, instance in enumerate(reading.bag.instances)
        if neutrality[row] < plainly_neutral
        and (is_unsure or row == lead or is_clear[row] or leaning[row] != leaning[lead])
    )


def read_screened(
    screenings: Sequence[Reading], plainly_neutral: float, decider: Classifier, rules: Rules
) -> list[Reading]:
    """The decider's reading of each bag or, where nothing in it is worth reading, the screen's.

    A reading counts as unsure if it would be for a denial, which has the most to prove.
    """
    readings = [replace(one, is_screened_out=True) for one in screenings]
    outputs: dict[tuple[str, Instance], Floats] = {}
    for is_unsure in (False, True):
        bags = {
            row: Bag(screening.bag.claim, kept)
            for row, screening in enumerate(screenings)
            if (kept := worth_reading(screening, plainly_neutral, is_unsure))
            and (not is_unsure or rules.decide(readings[row], denies=True).is_unsure)
        }
        wanted = dict.fromkeys((bag.claim, one) for bag in bags.values() for one in bag.instances)
        unread = [pair for pair in wanted if pair not in outputs]
        outputs |= zip(unread, decider.read([Bag(claim, (one,)) for claim, one in unread]), strict=True)
        for row, bag in bags.items():
            rows = np.concatenate([outputs[bag.claim, one] for one in bag.instances])
            readings[row] = pool_reading(bag, rows, decider.pooling)
    return readings
