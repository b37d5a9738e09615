"""What a labelled claim's file says of one part of a passage, where it says anything."""

from claimstream.english.spelling import plain
from claimstream.evaluation.datasets import LabelledClaim
from claimstream.pipeline.verify.parts import Part
from claimstream.schemas.results import Verdict


def is_own(claim: LabelledClaim, part: Part) -> bool:
    """Whether it is of the claim's own evidence and, in a story, holds the words that settle the claim."""
    return part.passage.text in claim.evidence and claim.quote in plain(f"{part.heading} {part.text}")


def bears_on(claim: LabelledClaim, part: Part) -> bool | None:
    """A passage on the same matter that takes no side may count as either."""
    if part.passage.text in claim.unrelated:
        return False
    if not is_own(claim, part):
        return None
    verdicts = dict(zip(claim.evidence, claim.evidence_verdicts, strict=False))
    return verdicts.get(part.passage.text, claim.verdict) is not Verdict.NOT_ENOUGH_EVIDENCE or None
