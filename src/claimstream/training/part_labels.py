"""What a labelled claim's file says of one part of a passage, where it says anything."""

from claimstream.english.spelling import plain
from claimstream.evaluation.datasets import LabelledClaim
from claimstream.pipeline.verify.parts import Part
from claimstream.schemas.results import Verdict


def is_own(claim: LabelledClaim, part: Part) -> bool:
    """Whether it is of the claim's own evidence and, in a story, holds the words that settle the claim."""
    return part.passage.text in claim.evidence and claim.quote in plain(f"{part.heading} {part.text}")


def stance_of(claim: LabelledClaim, part: Part) -> Verdict | None:
    if not is_own(claim, part):
        # A story's other sentences may settle it too, and of a post's claim nothing is known.
        is_known = not claim.story and (claim.evidence or claim.unrelated)
        return Verdict.NOT_ENOUGH_EVIDENCE if is_known else None
    if claim.evidence_verdicts:
        return claim.evidence_verdicts[claim.evidence.index(part.passage.text)]
    return claim.verdict if len(claim.evidence) == 1 else None


def bears_on(claim: LabelledClaim, part: Part) -> bool | None:
    """A passage on the same matter that takes no side may count as either."""
    if part.passage.text in claim.unrelated:
        return False
    return (
        is_own(claim, part) and (stance_of(claim, part) or claim.verdict) is not Verdict.NOT_ENOUGH_EVIDENCE
    ) or None
