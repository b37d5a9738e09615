"""Joins the stored claims that have no narrative yet. Any number of workers may do it at once."""

from collections.abc import Callable, Mapping, Sequence

from claimstream.narratives.clusters import BATCH, Clusters, Newcomer
from claimstream.narratives.likeness import Vector
from claimstream.schemas.claims import StoredClaim
from claimstream.schemas.values import digest
from claimstream.store.database import Database, retried
from claimstream.store.narratives.membership import (
    last_change,
    place_claims,
    read_founders,
    read_unjoined,
    take_turn,
)

# After `evidence reindex` no claim has a vector. A start stays quick, and `recheck` gives the rest theirs.
_MOST_EMBEDDED = 500


class Joiner:
    def __init__(self, database: Database, vectors_of: Callable[[Sequence[StoredClaim]], Vector]) -> None:
        """`vectors_of` unpacks claims' stored vectors, and embeds a claim that has none."""
        self._database = database
        self._vectors_of = vectors_of
        self._room = database.settings.recent_narratives
        self._clusters: Clusters | None = None
        self._position = 0

    @retried
    def join(self) -> int:
        """One batch. Returns how many claims were waiting, which is 0 once all have joined."""
        if not (waiting := read_unjoined(self._database, BATCH)):
            return 0
        vectors = self._vectors_of(waiting)
        # Put back only after the commit, since a failure leaves it holding what the database does not.
        clusters, self._clusters = self._clusters, None
        if clusters is None:
            clusters, self._position = Clusters(self._database.settings, vectors.shape[1]), 0

        with self._database.read() as transaction:
            founders = read_founders(transaction, self._position, self._room)
            self._position = last_change(transaction)
        self._take_up(clusters, founders, _MOST_EMBEDDED)

        with self._database.write() as transaction:
            texts = take_turn(transaction, [claim.id for claim in waiting])
            # What others joined in the last moment. No model may run while the turn is held.
            self._take_up(clusters, read_founders(transaction, self._position, self._room), 0)
            newcomers = {
                claim.id: Newcomer(digest("narrative", claim.id), claim.text, vector)
                for claim, vector in zip(waiting, vectors, strict=True)
                if texts.get(claim.id) == claim.text
            }
            if newcomers:
                placements = dict(zip(newcomers, clusters.join(list(newcomers.values())), strict=True))
                self._position = place_claims(transaction, placements)
        self._clusters = clusters
        return len(waiting)

    def _take_up(self, clusters: Clusters, founders: Mapping[str, list[StoredClaim]], embedded: int) -> None:
        """Of the founders that have no vector, only the last `embedded` are used."""
        every = [claim for claims in founders.values() for claim in claims]
        bare = [claim for claim in reversed(every) if not claim.vector][:embedded]
        usable = [claim for claim in every if claim.vector] + bare
        vectors = (
            dict(zip((claim.id for claim in usable), self._vectors_of(usable), strict=True)) if usable else {}
        )
        for id, claims in founders.items():
            clusters.put(id, [(claim.text, vectors[claim.id]) for claim in claims if claim.id in vectors])
