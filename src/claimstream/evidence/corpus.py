"""What an index searches: a list in memory, or the database as far as its change log has been read."""

from collections.abc import Iterable, Sequence
from typing import Generic, Protocol, cast

import numpy as np

from claimstream.evidence.copies import Item
from claimstream.evidence.publishers import is_excluded
from claimstream.evidence.retrieval.cache import RetrieverCache
from claimstream.evidence.retrieval.retriever import Indexed, Retriever
from claimstream.evidence.retrieval.vectors import Vectors
from claimstream.schemas.evidence import Passage, Place
from claimstream.schemas.ledger import ChangeKind
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.changes import changes_after, latest_change
from claimstream.store.database import Database
from claimstream.store.evidence.items import (
    change_time,
    embedded_items,
    items_by_key,
    passages_at,
    require_embedder,
)

_CHANGES_A_STEP = 20_000
# Fewer changes than this, or than a twentieth of the index, are read again faster than it is saved.
_WORTH_SAVING = 200


class Corpus(Protocol[Item]):
    retriever: Retriever

    @property
    def version(self) -> str: ...

    def refresh(self) -> None: ...

    def items(self, keys: Iterable[int]) -> dict[int, Item]: ...

    def at(self, places: Iterable[Place]) -> list[Passage]: ...


class MemoryCorpus(Generic[Item]):
    def __init__(self, settings: Settings, items: Sequence[Item], vectors: Vectors) -> None:
        self._items: Sequence[Item] = items
        self._placed: dict[Place, Passage] = {}
        for item in items:
            if isinstance(item, Passage) and item.place:
                self._placed[item.place] = item
        keys = [key for key, item in enumerate(items) if not is_excluded(item, settings.excluded_publishers)]
        self.retriever = Retriever(settings)
        self.retriever.add(
            [Indexed(key, items[key].searched_text, items[key].published_at) for key in keys], vectors[keys]
        )
        self.version = digest(*(items[key].model_dump_json() for key in keys))[:12]

    def refresh(self) -> None:
        """A list has no changes to catch up with."""

    def items(self, keys: Iterable[int]) -> dict[int, Item]:
        return {key: self._items[key] for key in keys}

    def at(self, places: Iterable[Place]) -> list[Passage]:
        return [self._placed[place] for place in places if place in self._placed]


class StoredCorpus(Generic[Item]):
    """Holds vectors and stems. Texts stay in the database until a search finds them."""

    def __init__(self, settings: Settings, database: Database, kind: ChangeKind) -> None:
        self._settings = settings
        self._database = database
        self._kind = kind
        method = settings.embedder_name, settings.models.retriever, str(settings.approximate_index_from)
        self._recipe = digest(*method, *sorted(settings.excluded_publishers))
        self._cache: RetrieverCache | None = None
        self._label = ""
        self._unsaved = 0
        self.retriever = Retriever(settings)
        self._position = 0

    @property
    def version(self) -> str:
        return str(self._position)

    def refresh(self) -> None:
        with self._database.read() as transaction:
            latest = latest_change(transaction, [self._kind])
            if latest == self._position:
                return
            require_embedder(transaction, self._settings.embedder_name)
        if self._cache is None or not self._fits(self._label):
            self._cache = self._open_cache()
        while self._position < latest and self._read_changes():
            pass
        if self._unsaved >= max(_WORTH_SAVING, len(self.retriever) // 20):
            self._cache.save(self.retriever, self._label)
            self._unsaved = 0

    def items(self, keys: Iterable[int]) -> dict[int, Item]:
        with self._database.read() as transaction:
            return cast(dict[int, Item], items_by_key(transaction, keys))

    def at(self, places: Iterable[Place]) -> list[Passage]:
        with self._database.read() as transaction:
            return passages_at(transaction, places)

    def _open_cache(self) -> RetrieverCache:
        cache = RetrieverCache(self._settings, self._kind)
        label = cache.label()
        if label and self._fits(label) and (retriever := cache.load(label)) is not None:
            self.retriever, self._position, self._label = retriever, int(label.partition(" ")[0]), label
        else:
            self.retriever, self._position, self._label = cache.start_afresh(), 0, ""
        return cache

    def _fits(self, label: str) -> bool:
        """Whether a retriever with this label was built from this database's history, in the same way."""
        position = label.partition(" ")[0]
        return position.isdecimal() and label == self._label_at(int(position))

    def _label_at(self, position: int) -> str:
        with self._database.read() as transaction:
            return f"{position} {change_time(transaction, position)} {self._recipe}"

    def _read_changes(self) -> bool:
        with self._database.read() as transaction:
            changes = changes_after(transaction, self._position, [self._kind], _CHANGES_A_STEP)
            keys = {int(change.subject) for change in changes}
            present = embedded_items(transaction, keys)
        if not changes:
            return False
        new = [
            (Indexed(key, item.searched_text, item.published_at), np.frombuffer(vector, "<f4"))
            for key, (item, vector) in present.items()
            if key not in self.retriever and not is_excluded(item, self._settings.excluded_publishers)
        ]
        self.retriever.remove(sorted(keys - present.keys()))
        self.retriever.add([entry for entry, _ in new], np.array([vector for _, vector in new]))
        self._position, self._label = changes[-1].number, self._label_at(changes[-1].number)
        self._unsaved += len(changes)
        return True
