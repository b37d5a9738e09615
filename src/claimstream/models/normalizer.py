"""From a post's best excerpt to one short, self-contained claim."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from claimstream.schemas.faults import Fault
from claimstream.settings import Settings

if TYPE_CHECKING:
    from claimstream.models.llm.translator import Translator


@dataclass(frozen=True)
class Draft:
    """A cleaned post, and the excerpt of it that holds the claim."""

    post: str
    excerpt: str


@dataclass(frozen=True)
class Wording:
    """A claim or a translation. With a fault, the model's was refused and this is the fallback."""

    text: str
    fault: Fault | None = None


class Normalizer(Protocol):
    version: str

    def normalize(self, drafts: Sequence[Draft]) -> list[Wording]: ...


class ExtractiveNormalizer:
    version = "extractive"

    def normalize(self, drafts: Sequence[Draft]) -> list[Wording]:
        return [Wording(draft.excerpt) for draft in drafts]


def load_normalizer(settings: Settings) -> Normalizer:
    if settings.normalizer == "extractive":
        return ExtractiveNormalizer()
    from claimstream.models.t5 import T5Normalizer

    if settings.normalizer == "t5":
        return T5Normalizer(settings)
    from claimstream.models.llm.prompted import PromptedNormalizer

    return PromptedNormalizer(settings, fallback=T5Normalizer(settings))


def load_translator(settings: Settings) -> "Translator | None":
    if not settings.llm_translate:
        return None
    from claimstream.models.llm.translator import Translator

    return Translator(settings)
