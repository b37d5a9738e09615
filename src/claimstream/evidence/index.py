"""The passages, or the fact-checks, that bear on each claim."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Generic

import numpy as np

from claimstream.evidence.copies import Item, without_copies
from claimstream.evidence.retrieval.retriever import Entry, Retriever
from claimstream.evidence.retrieval.vectors import Vectors
from claimstream.schemas.evidence import FactCheck, Passage
from claimstream.schemas.values import digest
from claimstream.settings import Settings

# Copies use up places, so a search goes deeper until it has enough that differ, but only so far.
_WIDENINGS = (1, 4, 16)


class Index(Generic[Item]):
    def __init__(self, settings: Settings, items: Sequence[Item], vectors: Vectors) -> None:
        self._items: Sequence[Item] = items
        self._retriever = Retriever(settings.retriever)
        self._retriever.add(
            [Entry(key, item.searched_text, item.published_at) for key, item in enumerate(items)], vectors
        )
        self.version = digest(*(item.model_dump_json() for item in items))[:12]

    @classmethod
    def in_memory(cls, settings: Settings, items: Sequence[Item], vectors: Vectors) -> "Index[Item]":
        """An index with no database. `vectors` embed each item's `searched_text`."""
        return cls(settings, items, vectors)

    def __len__(self) -> int:
        return len(self._retriever)

    def refresh(self) -> None:
        """Catch up with added and removed evidence."""

    def search(
        self,
        claims: Sequence[str],
        vectors: Vectors,
        depth: int,
        as_of: date | Sequence[date | None] | None = None,
    ) -> list[list[Item]]:
        """Up to `depth` items for each claim, best first.

        With `as_of`, one date or one for each claim, only items that are dated by then are found.
        """
        dates = as_of if isinstance(as_of, Sequence) else [as_of] * len(claims)
        by_date: dict[date | None, list[int]] = defaultdict(list)
        for number, day in enumerate(dates):
            by_date[day].append(number)
        found: list[list[Item]] = [[] for _ in claims]
        for day, numbers in by_date.items():
            for widening in _WIDENINGS:
                if not numbers:
                    break
                texts = [claims[number] for number in numbers]
                rankings = self._retriever.search(texts, np.asarray(vectors)[numbers], depth * widening, day)
                crowded = []
                for number, keys in zip(numbers, rankings, strict=True):
                    found[number] = without_copies(self._items[key] for key in keys)[:depth]
                    if len(found[number]) < depth and len(keys) == depth * widening:
                        crowded.append(number)
                numbers = crowded
        return found


EvidenceIndex = Index[Passage]
FactCheckIndex = Index[FactCheck]
