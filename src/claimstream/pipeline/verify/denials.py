"""A denial gets the opposite of its rumour's verdict. NLI models lose their way in a double negative."""

from claimstream.schemas.results import Claim, Stance, Verdict

_VERDICTS = {Verdict.SUPPORTED: Verdict.REFUTED, Verdict.REFUTED: Verdict.SUPPORTED}
_STANCES = {Stance.SUPPORTS: Stance.REFUTES, Stance.REFUTES: Stance.SUPPORTS}


def opposite(rumour: Claim) -> Claim:
    return rumour.model_copy(
        update={
            "verdict": _VERDICTS.get(rumour.verdict, rumour.verdict),
            "probabilities": {one: rumour.probabilities[_VERDICTS.get(one, one)] for one in Verdict},
            "reason": rumour.reason and f"On the rumour that this denies: {rumour.reason}",
            "evidence": tuple(
                passage.model_copy(update={"stance": _STANCES.get(passage.stance, passage.stance)})
                for passage in rumour.evidence
            ),
        }
    )
