"""An in-memory index of the vectors of recent claims, in which rewordings are looked for."""

from collections import OrderedDict

import numpy as np

from claimstream.models.backends.protocols import Floats
from claimstream.models.embedder import Embedder
from claimstream.pipeline.stored import STORED_FLOATS, vectors_of
from claimstream.schemas.claims import StoredClaim
from claimstream.schemas.ledger import ChangeKind
from claimstream.store.changes import changes_after, latest_change
from claimstream.store.claims.lookup import read_claims, recent_vectors
from claimstream.store.database import Database

# After `evidence reindex` no claim has a vector. A start stays quick, and `recheck` gives the rest theirs.
_MOST_EMBEDDED = 500


class RecentClaims:
    """Learns other workers' claims from the change log. When full, it drops the least recently used."""

    def __init__(self, database: Database, embedder: Embedder, room: int) -> None:
        self._database = database
        self._embedder = embedder
        self._room = room
        self._vectors = np.zeros((room, embedder.dimension), np.float32)
        self._ids: list[str] = []
        self._slots: OrderedDict[str, int] = OrderedDict()
        self.position: int | None = None

    def refresh(self) -> None:
        with self._database.read() as transaction:
            latest = latest_change(transaction, [ChangeKind.CLAIM])
            changes = (
                []
                if self.position is None
                else changes_after(transaction, self.position, [ChangeKind.CLAIM], self._room)
            )
            if self.position is None or len(changes) == self._room:
                vectors = dict(recent_vectors(transaction, self._room))
                ids = [id for id, vector in vectors.items() if vector is None][-_MOST_EMBEDDED:]
            else:
                vectors, ids = {}, [change.subject for change in changes]
            changed = [claim for claim in read_claims(transaction, ids).values() if claim.text]
        for id, packed in vectors.items():
            if packed:
                self._add(id, np.frombuffer(packed, STORED_FLOATS))
        for claim, vector in zip(changed, vectors_of(changed, self._embedder), strict=True):
            self._add(claim.id, vector)
        self.position = latest

    def touch(self, claim: StoredClaim) -> None:
        """Mark a claim as just used, and add it if it had been dropped."""
        if claim.vector:
            self._add(claim.id, np.frombuffer(claim.vector, STORED_FLOATS))

    def nearest(self, vectors: Floats, least: float, most: int) -> list[list[str]]:
        """For each vector, the ids of up to `most` claims that are at least that close, closest first."""
        found = []
        for scores in vectors @ self._vectors[: len(self._ids)].T:
            near = np.flatnonzero(scores >= least)
            found.append([self._ids[slot] for slot in near[np.argsort(-scores[near])[:most]]])
        return found

    def _add(self, id: str, vector: Floats) -> None:
        if id in self._slots:
            self._slots.move_to_end(id)
            return
        if len(self._ids) < self._room:
            slot = len(self._ids)
            self._ids.append(id)
        else:
            _, slot = self._slots.popitem(last=False)
        self._slots[id], self._ids[slot], self._vectors[slot] = slot, id, vector
