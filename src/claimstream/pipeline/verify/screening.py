"""Choose, by the small classifier's reading of a bag, the instances that are worth the decider's time."""

from claimstream.models.mil import NOT_ENOUGH
from claimstream.pipeline.verify.instances import Instance
from claimstream.pipeline.verify.reading import Reading

# The screen's chance that an instance takes a side. It was chosen on held-out training claims, where it
# spares the decider up to 30% of its reading, and moves no file's share of right verdicts by a point.
_CLEARLY_SIDED = 0.8


def worth_reading(reading: Reading, plainly_neutral: float) -> tuple[Instance, ...]:
    """The least neutral instance, and the others that may add to it. Empty if all are plainly neutral.

    One that leans the other way may overrule it. One that leans the same way matters only if it is clear
    enough to be cited.
    """
    neutrality, leaning = reading.neutrality, reading.stances[:, :NOT_ENOUGH].argmax(axis=1)
    lead = neutrality.argmin()
    is_clear = 1 - reading.stances[:, NOT_ENOUGH] > _CLEARLY_SIDED
    return tuple(
        instance
        for row, instance in enumerate(reading.bag.instances)
        if neutrality[row] < plainly_neutral
        and (row == lead or is_clear[row] or leaning[row] != leaning[lead])
    )
