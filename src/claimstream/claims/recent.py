"""The vectors of the claims that were seen last. There is room for a fixed number, and no text is held."""

from collections import OrderedDict
from collections.abc import Sequence

import numpy as np

from claimstream.claims.framing import DENIAL
from claimstream.models.backends.protocols import Floats
from claimstream.models.embedder import Embedder
from claimstream.schemas.claims import StoredClaim
from claimstream.schemas.ledger import ChangeKind
from claimstream.store.changes import changes_after, latest_change
from claimstream.store.claim_lookup import read_claims, recent_vectors
from claimstream.store.database import Database

_STORED = "<f2"
# After `evidence reindex` no claim has a vector. A start stays quick, and `recheck` gives the rest theirs.
_MOST_EMBEDDED = 500


def pack(vector: Floats) -> bytes:
    return vector.astype(_STORED).tobytes()


def vectors_of(claims: Sequence[StoredClaim], embedder: Embedder) -> Floats:
    """Always at the stored precision, so that a later search for a claim finds what the first one did."""
    fresh = iter(embedder.embed([one.text.removeprefix(DENIAL) for one in claims if not one.traits.vector]))
    packed = b"".join(one.traits.vector or pack(next(fresh)) for one in claims)
    return np.frombuffer(packed, _STORED).astype(np.float32).reshape(len(claims), embedder.dimension)


class RecentClaims:
    """Follows the change log, so it knows other workers' claims too. The longest unused claim makes way."""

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
                self._add(id, np.frombuffer(packed, _STORED))
        for claim, vector in zip(changed, vectors_of(changed, self._embedder), strict=True):
            self._add(claim.id, vector)
        self.position = latest

    def touch(self, claim: StoredClaim) -> None:
        """A claim that is still being posted stays, or comes back."""
        if claim.traits.vector:
            self._add(claim.id, np.frombuffer(claim.traits.vector, _STORED))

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
