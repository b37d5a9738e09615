"""Rewrite an excerpt of a post as one short, self-contained claim."""

from collections.abc import Sequence
from typing import Protocol

from claimstream.english.excerpts import Excerpt, is_chatty
from claimstream.english.guard import find_fault
from claimstream.models.rewriter import Rewriter
from claimstream.schemas.faults import Rewrite
from claimstream.settings import Settings


class Normalizer(Protocol):
    version: str

    def normalize(self, excerpts: Sequence[Excerpt]) -> list[Rewrite]: ...


class ExtractiveNormalizer:
    version = "extractive"

    def normalize(self, excerpts: Sequence[Excerpt]) -> list[Rewrite]:
        return [Rewrite(excerpt.text) for excerpt in excerpts]


class T5Normalizer:
    """The default. Where the guard refuses the model's claim, the excerpt stands in for it."""

    def __init__(self, settings: Settings) -> None:
        self._rewriter = Rewriter(settings)
        self.version = self._rewriter.weights.version

    def normalize(self, excerpts: Sequence[Excerpt]) -> list[Rewrite]:
        reads_post = self._rewriter.weights.manifest.reads == "post"
        rough = [excerpt for excerpt in dict.fromkeys(excerpts) if reads_post or is_chatty(excerpt.text)]
        claims = self._rewriter.rewrite([one.post if reads_post else one.text for one in rough])
        rewrites = {}
        for excerpt, claim in zip(rough, claims, strict=True):
            fault = find_fault(claim, excerpt.post, None if reads_post else excerpt.text)
            rewrites[excerpt] = Rewrite(excerpt.text if fault or not claim else claim, fault)
        return [rewrites.get(excerpt) or Rewrite(excerpt.text) for excerpt in excerpts]


def load_normalizer(settings: Settings) -> Normalizer:
    if settings.normalizer == "extractive":
        return ExtractiveNormalizer()
    local = T5Normalizer(settings)
    if settings.normalizer == "t5":
        return local
    from claimstream.llm.prompted import PromptedNormalizer

    return PromptedNormalizer(settings, local.normalize, local.version)
