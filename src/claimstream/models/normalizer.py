"""From a post's best excerpt to one short, self-contained claim."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from claimstream.models.guard import Fault
from claimstream.settings import Settings


@dataclass(frozen=True)
class Draft:
    """A cleaned post, and the excerpt of it that holds the claim."""

    post: str
    excerpt: str


@dataclass(frozen=True)
class Wording:
    """A claim's text. With a fault, the rewrite was refused and this is the fallback."""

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
    from claimstream.models.t5 import T5Normalizer

    return ExtractiveNormalizer() if settings.normalizer == "extractive" else T5Normalizer(settings)
