"""Weigh the LLM's opinion against the local verdict. This calls no local model, so it holds up no post."""

from collections.abc import Sequence

from more_itertools import unique_everseen

from claimstream.english.voice import is_about_speech, own_voice
from claimstream.english.words import content_words
from claimstream.llm.opinions import Opinions
from claimstream.schemas.opinions import Advice, Brief, Opinion, Outcome
from claimstream.schemas.results import Citation, Stance, Verdict
from claimstream.settings import Settings

_OPPOSITES = {Verdict.SUPPORTED: Verdict.REFUTED, Verdict.REFUTED: Verdict.SUPPORTED}
_STANCES = {Verdict.SUPPORTED: Stance.SUPPORTS, Verdict.REFUTED: Stance.REFUTES}
_UNSETTLED = "A second opinion found that the passages do not settle the claim."
_CONTRADICTED = "The local models read the passages as {local}, and a second opinion as {second}."


class Adviser:
    def __init__(self, settings: Settings) -> None:
        self._opinions = Opinions(settings)
        self._model = settings.llm_model

    def advise_all(self, briefs: Sequence[Brief]) -> list[Advice]:
        """Advise on each brief, with several calls to the LLM under way at once."""
        return self._opinions.chat.map(lambda row: self.advise(briefs[row]), range(len(briefs)))

    def advise(self, brief: Brief) -> Advice:
        opinion = brief.obstacle or self._opinions.ask(brief)
        if isinstance(opinion, Outcome):
            return Advice(opinion, brief.local)
        if opinion.verdict is Verdict.SUPPORTED and (objection := _bars_support(brief, opinion)):
            return Advice(objection, brief.local)

        local = brief.local
        verdict = _OPPOSITES.get(opinion.verdict, opinion.verdict) if brief.denies else opinion.verdict
        outcome, reason, cited = Outcome.GIVEN, None, _with_stances(opinion.quoted, verdict, local.evidence)
        if _OPPOSITES.get(verdict) is local.verdict:
            reason = _CONTRADICTED.format(local=local.verdict, second=verdict)
            outcome, verdict = Outcome.DISAGREES, Verdict.NOT_ENOUGH_EVIDENCE
            cited += local.evidence
        elif verdict is Verdict.NOT_ENOUGH_EVIDENCE:
            reason, cited = _UNSETTLED, cited or list(local.evidence)
        fields = {
            "verdict": verdict,
            # An LLM gives no probabilities that could be trusted, so these stay the local models'.
            "confidence": local.probabilities[verdict],
            "reason": reason,
            "explanation": opinion.explanation,
            "explained_by": self._model,
            "evidence": _weighted(cited),
        }
        return Advice(outcome, local.model_copy(update=fields))


def _bars_support(brief: Brief, opinion: Opinion) -> Outcome | None:
    """Refuse `supported` if a close fact-check rates the claim false, or every quote is only a rumour."""
    if brief.may_be_rated_false:
        return Outcome.RATED_FALSE
    if not is_about_speech(brief.statement) and all(map(_is_only_reported, opinion.quoted)):
        return Outcome.ONLY_REPORTED
    return None


def _is_only_reported(cited: Citation) -> bool:
    quote = (cited.quote or "").rstrip(".")
    is_within_one = any(quote in stretch for stretch in cited.reported or ())
    return is_within_one or len(content_words(own_voice(cited.quote, cited.reported))) < 2


def _with_stances(quoted: Sequence[Citation], verdict: Verdict, local: Sequence[Citation]) -> list[Citation]:
    """The quotes take the verdict's side. If it has none, each keeps the stance that the models gave it."""
    stances = {(one.id, one.text): one.stance for one in local}
    side = _STANCES.get(verdict)
    return [
        one.model_copy(update={"stance": side or stances.get((one.id, one.text), one.stance)})
        for one in quoted
    ]


def _weighted(cited: Sequence[Citation]) -> tuple[Citation, ...]:
    """Each passage once, with its first quote and an equal share."""
    distinct = list(unique_everseen(cited, key=lambda one: (one.id, one.text)))
    return tuple(one.model_copy(update={"weight": round(1 / len(distinct), 4)}) for one in distinct)
