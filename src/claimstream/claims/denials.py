"""A debunk's verdict is the opposite of its rumour's. NLI models lose their way in a double negative."""

from claimstream.claims.framing import DENIAL
from claimstream.claims.searcher import Case
from claimstream.schemas.results import Claim, Stance, Verdict

_VERDICTS = {Verdict.SUPPORTED: Verdict.REFUTED, Verdict.REFUTED: Verdict.SUPPORTED}
_STANCES = {Stance.SUPPORTS: Stance.REFUTES, Stance.REFUTES: Stance.SUPPORTS}


def turn_around(case: Case, checked: Claim) -> Claim:
    """From the verdict on the case's subject to that on its claim."""
    if not case.claim.text.startswith(DENIAL):
        return checked
    return checked.model_copy(
        update={
            "verdict": _VERDICTS.get(checked.verdict, checked.verdict),
            "probabilities": {one: checked.probabilities[_VERDICTS.get(one, one)] for one in Verdict},
            "reason": checked.reason and f"On the rumour that this denies: {checked.reason}",
            "evidence": tuple(
                passage.model_copy(update={"stance": _STANCES.get(passage.stance, passage.stance)})
                for passage in checked.evidence
            ),
        }
    )
