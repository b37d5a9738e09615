"""Labelled claims' evidence in one index, searched as the product searches."""

from collections.abc import Collection, Iterable, Sequence

from claimstream.evaluation.datasets import LabelledClaim, as_passages
from claimstream.evidence.index import EvidenceIndex
from claimstream.evidence.marking import Marker
from claimstream.evidence.neighbours import with_neighbours
from claimstream.models.embedder import Embedder
from claimstream.pipeline.verify.bags import Candidates
from claimstream.schemas.evidence import Passage
from claimstream.settings import Settings


class Pool:
    def __init__(
        self, settings: Settings, claims: Iterable[LabelledClaim], corpus: Iterable[str] = ()
    ) -> None:
        self.embedder, self._marker = Embedder(settings), Marker(settings)
        # A story's own marks are dropped: the tagger must find them, as it does in any evidence.
        own = [
            one.model_copy(update={"reported": None})
            for one in dict.fromkeys(p for c in claims for p in c.passages)
        ]
        self._passages = list(dict.fromkeys([*as_passages(corpus), *own]))
        self._vectors = self.embedder.embed([passage.searched_text for passage in self._passages])
        self._index = EvidenceIndex.in_memory(settings, self._passages, self._vectors)
        self._retriever = settings.models.retriever

    def search(
        self, settings: Settings, claims: Sequence[str], hidden: Sequence[Collection[str]] | None = None
    ) -> list[list[Passage]]:
        """By the settings' retriever and depth, as if each claim's `hidden` texts were not in the index."""
        index = self._index
        if settings.models.retriever != self._retriever:
            index = EvidenceIndex.in_memory(settings, self._passages, self._vectors)
        found = index.search(claims, self.embedder.embed(claims), settings.models.retrieve_depth)
        return without(found, hidden) if hidden else found

    def candidates(
        self, settings: Settings, claims: Sequence[str], found: Sequence[Sequence[Passage]]
    ) -> list[Candidates]:
        """What the verdict stage would be given: the first passages found, marked, and their neighbours."""
        heads = [passages[: settings.models.rerank_depth] for passages in found]
        if not settings.models.reads_documents:
            return [(claim, head, ()) for claim, head in zip(claims, heads, strict=True)]
        return [
            (claim, *some)
            for claim, some in zip(claims, with_neighbours(heads, self._index, self._marker), strict=True)
        ]


def without(found: Sequence[Sequence[Passage]], hidden: Sequence[Collection[str]]) -> list[list[Passage]]:
    return [
        [p for p in passages if p.text not in texts] for passages, texts in zip(found, hidden, strict=True)
    ]
