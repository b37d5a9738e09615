"""The passages, or the fact-checks, that bear on each claim."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import chain
from typing import Generic

from claimstream.evidence.copies import Item, without_copies
from claimstream.evidence.corpus import Corpus, MemoryCorpus, StoredCorpus
from claimstream.evidence.retrieval.vectors import Vectors
from claimstream.schemas.evidence import FactCheck, Passage, Place
from claimstream.schemas.ledger import ChangeKind
from claimstream.settings import Settings
from claimstream.store.database import Database

# How many fact-checks are compared with a post.
FACT_CHECK_DEPTH = 8

# Copies use up places, so a search that meets many is run again, this many times deeper.
_WIDENINGS = (1, 4, 16)


class Index(Generic[Item]):
    def __init__(self, corpus: Corpus[Item]) -> None:
        self._corpus: Corpus[Item] = corpus

    @staticmethod
    def in_memory(settings: Settings, items: Sequence[Item], vectors: Vectors) -> "Index[Item]":
        """An index with no database. `vectors` embed each item's `searched_text`."""
        return Index(MemoryCorpus(settings, items, vectors))

    @staticmethod
    def of_passages(settings: Settings, database: Database) -> "Index[Passage]":
        return Index(StoredCorpus[Passage](settings, database, ChangeKind.PASSAGE))

    @staticmethod
    def of_fact_checks(settings: Settings, database: Database) -> "Index[FactCheck]":
        return Index(StoredCorpus[FactCheck](settings, database, ChangeKind.FACT_CHECK))

    @property
    def version(self) -> str:
        """The number of the last change that the index has read, or in memory a digest of the items."""
        return self._corpus.version

    def __len__(self) -> int:
        return len(self._corpus.retriever)

    def refresh(self) -> None:
        """Catch up with added and removed evidence. One indexed query when nothing has changed."""
        self._corpus.refresh()

    def passages_at(self, places: Iterable[Place]) -> list[Passage]:
        return self._corpus.at(places)

    def search(
        self,
        claims: Sequence[str],
        vectors: Vectors,
        depth: int,
        as_of: date | Sequence[date | None] | None = None,
        most: int | None = None,
    ) -> list[list[Item]]:
        """Up to `depth` items for each claim, best first. With `most`, only so many are loaded.

        With `as_of`, one date or one for each claim, only items that are dated by then are found.
        """
        most = min(most or depth, depth)
        by_date: dict[date | None, list[int]] = defaultdict(list)
        for number in range(len(claims)):
            by_date[as_of[number] if isinstance(as_of, Sequence) else as_of].append(number)

        found: list[list[Item]] = [[] for _ in claims]
        for day, numbers in by_date.items():
            for widening in _WIDENINGS:
                texts = [claims[number] for number in numbers]
                whole = self._corpus.retriever.search(texts, vectors[numbers], depth * widening, day)
                rankings = [keys[: most * widening] for keys in whole]
                items = self._corpus.items(chain.from_iterable(rankings))
                for number, keys in zip(numbers, rankings, strict=True):
                    found[number] = without_copies(items[key] for key in keys if key in items)[:most]
                numbers = [
                    number
                    for number, keys in zip(numbers, rankings, strict=True)
                    if len(found[number]) < most and len(keys) == most * widening
                ]
                if not numbers:
                    break
        return found


EvidenceIndex = Index[Passage]
FactCheckIndex = Index[FactCheck]
