"""Rewrite an excerpt of a post as one short, self-contained claim."""

from collections.abc import Sequence
from typing import Protocol

from claimstream.english.excerpts import Excerpt, is_chatty, points_back
from claimstream.english.guard import find_fault, with_its_end
from claimstream.english.sentences import sentence_spans
from claimstream.english.spelling import without_capitals
from claimstream.models.prompt import prompt
from claimstream.models.rewriter import Rewriter
from claimstream.schemas.faults import Fault, Rewrite
from claimstream.schemas.results import PostStance
from claimstream.settings import Settings

_LONG_SENTENCE_WORDS = 22


class Normalizer(Protocol):
    version: str

    def normalize(self, excerpts: Sequence[Excerpt]) -> list[Rewrite]: ...


class ExtractiveNormalizer:
    version = "extractive"

    def normalize(self, excerpts: Sequence[Excerpt]) -> list[Rewrite]:
        return [Rewrite(excerpt.text) for excerpt in excerpts]


class T5Normalizer:
    """The default. Where the guard refuses the model's claim, the excerpt stands in for it."""

    def __init__(self, settings: Settings, name: str | None = None) -> None:
        self._rewriter = Rewriter(settings, name or settings.models.normalization_model)
        self._reads = self._rewriter.weights.manifest.reads
        self.version = self._rewriter.weights.version

    def normalize(self, excerpts: Sequence[Excerpt]) -> list[Rewrite]:
        prompts = {excerpt: asked for excerpt in excerpts if (asked := self._prompt(excerpt))}
        floors = [self._least_probability(excerpt) for excerpt in prompts]
        written = zip(prompts, self._rewriter.rewrite(list(prompts.values()), floors), strict=True)
        rewrites = {excerpt: self._guarded(excerpt, *claim) for excerpt, claim in written}
        return [rewrites.get(excerpt) or Rewrite(excerpt.text) for excerpt in excerpts]

    def _least_probability(self, excerpt: Excerpt) -> float:
        """A garbled claim is made of the post's own words, so no rule sees it, but the model doubts it.

        A rumour is kept even so: the post's own sentence says something else.
        """
        return self._rewriter.weights.threshold(default=0) if excerpt.stance is PostStance.ASSERTS else 0

    def _guarded(self, excerpt: Excerpt, claim: str | None, probability: float) -> Rewrite:
        if probability < self._least_probability(excerpt):
            return Rewrite(excerpt.text, Fault.UNSURE)
        is_rumour = excerpt.stance is not PostStance.ASSERTS
        claim = claim and (claim if is_rumour else with_its_end(claim, excerpt.post))
        fault = find_fault(claim, excerpt.post, excerpt.context, is_rumour=is_rumour)
        return Rewrite(excerpt.text if fault or not claim else claim, fault)

    def _prompt(self, excerpt: Excerpt) -> str | None:
        """None for a text that is not to be rewritten."""
        if self._reads == "post":
            return prompt(excerpt.post)
        if self._reads == "excerpt":
            return prompt(excerpt.text) if is_chatty(excerpt.text) else None
        if excerpt.stance is PostStance.ASSERTS and not excerpt.context and _is_best_left_alone(excerpt):
            return None
        return prompt(without_capitals(excerpt.post), excerpt.stance, excerpt.context)


def _is_best_left_alone(excerpt: Excerpt) -> bool:
    """A plain statement needs no rewriting, and the model garbles most long, properly written sentences.

    Nor does it improve on one sentence of a long post, on average. So that stays as it is, even if chatty.
    """
    text = excerpt.text
    if text[:1].isupper() and len(text.split()) >= _LONG_SENTENCE_WORDS:
        return True
    if excerpt.is_from_long_post and _is_one_statement(text):
        return True
    return not is_chatty(text) and (text == excerpt.post or not points_back(text))


def _is_one_statement(text: str) -> bool:
    needs_mending = text[:1].islower() or text.endswith("?") or points_back(text)
    return not needs_mending and len(sentence_spans(text)) == 1


def load_normalizer(settings: Settings) -> Normalizer:
    if settings.normalizer == "extractive":
        return ExtractiveNormalizer()
    local = T5Normalizer(settings)
    if settings.normalizer == "t5":
        return local
    from claimstream.llm.prompted import PromptedNormalizer

    return PromptedNormalizer(settings, local.normalize, local.version)
