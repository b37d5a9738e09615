"""Both searches behind one door, with reciprocal rank fusion and a filter by date."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from claimstream.evidence.retrieval.vectors import VectorIndex, Vectors
from claimstream.evidence.retrieval.words import WordIndex
from claimstream.settings import Settings

_DAYS_FILE = "days.npy"
_VECTORS_FILE = "vectors.faiss"
_FUSION_OFFSET = 60  # the constant of Cormack, Clarke and Büttcher (2009)
_ABSENT = 0
_UNDATED = date.max.toordinal() + 1  # later than every date, so that a search as of a date never sees it


@dataclass(frozen=True, slots=True)
class Indexed:
    """Keys are small whole numbers, such as row numbers: an array is sized by the largest."""

    key: int
    text: str
    published_at: date | None = None


class Retriever:
    """Lives in memory, or in `folder`, which it must have to itself and where it finds what `save` left."""

    def __init__(self, settings: Settings, folder: Path | None = None) -> None:
        self._method = settings.models.retriever
        self._folder = folder
        saved = folder if folder and (folder / _DAYS_FILE).exists() else None
        self._vectors = VectorIndex(
            settings.approximate_index_from, settings.threads, saved / _VECTORS_FILE if saved else None
        )
        self._words = WordIndex(folder)
        self._days: NDArray[np.int32] = (
            np.load(saved / _DAYS_FILE) if saved else np.zeros(0, np.int32)
        )  # by key

    def __len__(self) -> int:
        return int(np.count_nonzero(self._days))

    def __contains__(self, key: int) -> bool:
        return key < len(self._days) and bool(self._days[key] != _ABSENT)

    def add(self, entries: Sequence[Indexed], vectors: Vectors) -> None:
        """Add entries whose keys are not yet present, each with its unit vector."""
        if not entries:
            return
        keys = [entry.key for entry in entries]
        days = [entry.published_at.toordinal() if entry.published_at else _UNDATED for entry in entries]
        if self._method != "bm25":
            self._vectors.add(keys, vectors)
        if self._method != "dense":
            self._words.add(keys, (entry.text for entry in entries), days)
        self._days = np.pad(self._days, (0, max(0, max(keys) + 1 - len(self._days))))
        self._days[keys] = days

    def remove(self, keys: Sequence[int]) -> None:
        if present := [key for key in keys if key in self]:
            self._vectors.remove(present)
            self._words.remove(present)
            self._days[present] = _ABSENT

    def search(
        self, texts: Sequence[str], vectors: Vectors, depth: int, as_of: date | None = None
    ) -> list[list[int]]:
        """Up to `depth` keys for each text, best first. Of two that tie, the lower key leads."""
        last_day = as_of.toordinal() if as_of else None
        rankings = []
        if self._method != "bm25":
            allowed = None if last_day is None else self._days <= last_day
            rankings.append(self._vectors.search(vectors, depth, allowed))
        if self._method != "dense":
            rankings.append([self._words.search(text, depth, last_day) for text in texts])
        return [_fuse(found)[:depth] for found in zip(*rankings, strict=True)]

    def save(self) -> None:
        """Make the folder whole. The words are there already."""
        if self._folder:
            self._vectors.save(self._folder / _VECTORS_FILE)
            np.save(self._folder / _DAYS_FILE, self._days)


def _fuse(rankings: Sequence[Sequence[int]]) -> list[int]:
    scores: dict[int, float] = defaultdict(float)
    for ranking in rankings:
        for rank, key in enumerate(ranking, start=1):
            scores[key] += 1 / (_FUSION_OFFSET + rank)
    return sorted(scores, key=lambda key: (-scores[key], key))
