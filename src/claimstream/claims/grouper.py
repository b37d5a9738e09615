"""Which claim each mention belongs to: the one with its id, a near one that says the same, or a new one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from claimstream.claims.finder import Mention
from claimstream.claims.recall import recall
from claimstream.claims.recent import RecentClaims, pack, vectors_of
from claimstream.claims.sameness import NEAR, Sameness
from claimstream.models.backends.protocols import Floats
from claimstream.models.embedder import Embedder
from claimstream.schemas.claims import StoredClaim, Traits
from claimstream.settings import Settings
from claimstream.store.claim_lookup import read_claims
from claimstream.store.database import Database

# Claims that differ only in a figure are nearer than any rewording, and the rules dismiss them cheaply.
_MOST_NEAR = 20


class Grouper:
    def __init__(self, settings: Settings, database: Database | None, embedder: Embedder) -> None:
        self._database = database
        self._embedder = embedder
        self._sameness = Sameness(settings)
        self._seeks_rewordings = settings.recent_claims > 0
        self._recent = None
        if database and self._seeks_rewordings:
            self._recent = RecentClaims(database, embedder, settings.recent_claims)

    def group(self, mentions: Sequence[Mention]) -> dict[str, StoredClaim]:
        """By each mention's id, the claim that it belongs to."""
        first = {mention.claim_id: mention for mention in reversed(mentions)}
        known = recall(self._database, read_claims, first)
        # A claim that lost its text with its last post takes that of the post which brings it back.
        groups = {
            id: replace(claim, text=claim.text or first[id].link.wording) for id, claim in known.items()
        }
        new = [
            StoredClaim(id, first[id].link.wording, Traits(first[id].context, first[id].obstacle))
            for id in dict.fromkeys(mention.claim_id for mention in mentions)
            if id not in known
        ]
        if self._recent is not None:
            for claim in groups.values():
                self._recent.touch(claim)
        return groups | (self._place(new) if new else {})

    def _place(self, new: list[StoredClaim]) -> dict[str, StoredClaim]:
        """Each is compared with the claim that would stand for it, so a group cannot drift link by link."""
        vectors = vectors_of(new, self._embedder)
        stored = self._near_stored(vectors)
        seen_through = None if self._recent is None else self._recent.position
        groups: dict[str, StoredClaim] = {}
        founders: list[int] = []
        for number, (claim, vector) in enumerate(zip(new, vectors, strict=True)):
            scores = vectors[founders] @ vector
            in_batch = [groups[new[founders[at]].id] for at in np.argsort(-scores) if scores[at] >= NEAR]
            near = [*stored[number], *in_batch] if self._seeks_rewordings else []
            if twin := self._sameness.find_twin(claim, near):
                groups[claim.id] = twin
            else:
                traits = replace(claim.traits, vector=pack(vector), seen_through=seen_through)
                groups[claim.id] = replace(claim, traits=traits)
                founders.append(number)
        return groups

    def _near_stored(self, vectors: Floats) -> list[list[StoredClaim]]:
        if self._recent is None:
            return [[] for _ in vectors]
        self._recent.refresh()
        nearest = self._recent.nearest(vectors, NEAR, _MOST_NEAR)
        claims = recall(self._database, read_claims, {id for ids in nearest for id in ids})
        return [[claims[id] for id in ids if id in claims] for ids in nearest]
