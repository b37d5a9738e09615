"""Labelled claims' evidence in one index, searched as the product searches."""

from collections.abc import Collection, Iterable, Sequence

from claimstream.evidence.index import EvidenceIndex
from claimstream.models.embedder import Embedder
from claimstream.schemas.evidence import Passage
from claimstream.settings import Settings


class Pool:
    def __init__(self, settings: Settings, texts: Iterable[str]) -> None:
        self.embedder = Embedder(settings)
        self._passages = as_passages(dict.fromkeys(texts))
        self._vectors = self.embedder.embed([passage.text for passage in self._passages])

    def search(
        self, settings: Settings, claims: Sequence[str], hidden: Sequence[Collection[str]] | None = None
    ) -> list[list[Passage]]:
        """By the settings' retriever and depth, as if each claim's `hidden` texts were not in the index."""
        index = EvidenceIndex.in_memory(settings, self._passages, self._vectors)
        found = index.search(claims, self.embedder.embed(claims), settings.models.retrieve_depth)
        return without(found, hidden) if hidden else found


def without(found: Sequence[Sequence[Passage]], hidden: Sequence[Collection[str]]) -> list[list[Passage]]:
    return [
        [p for p in passages if p.text not in texts] for passages, texts in zip(found, hidden, strict=True)
    ]


def as_passages(texts: Iterable[str]) -> list[Passage]:
    return [Passage(id=str(number), text=text) for number, text in enumerate(texts) if text.strip()]
