"""Join each mention to a claim: the one with the same id, a near one that says the same, or a new one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from more_itertools import map_reduce, unique_everseen

from claimstream.models.backends.protocols import Floats
from claimstream.models.embedder import Embedder
from claimstream.pipeline.group.recent import RecentClaims
from claimstream.pipeline.sameness import NEAR, Sameness
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.pipeline.stored import look_up, pack, vectors_of
from claimstream.pipeline.values import Mention, OpenClaim
from claimstream.schemas.claims import StoredClaim
from claimstream.settings import Settings
from claimstream.store.claims.lookup import read_claims, read_verdicts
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

    def group(self, mentions: Sequence[Mention], watch: Stopwatch) -> list[OpenClaim]:
        """Each claim once for each as-of date, with its mentions and any verdict that it already has."""
        with watch.stage("group", {mention.post.row for mention in mentions}):
            homes = self._homes([mention.claim for mention in mentions])
            groups = map_reduce(mentions, lambda one: (homes[one.claim.id].id, one.post.received.as_of))
            verdicts = look_up(self._database, read_verdicts, groups)
        return [
            OpenClaim(homes[some[0].claim.id], as_of, verdicts.get((id, as_of)), tuple(some))
            for (id, as_of), some in groups.items()
        ]

    def _homes(self, wordings: list[StoredClaim]) -> dict[str, StoredClaim]:
        """By each wording's id, the claim that stands for it."""
        first = {claim.id: claim for claim in unique_everseen(wordings, key=lambda claim: claim.id)}
        # A claim whose last post was erased has no text. It takes that of the post which brings it back.
        groups = {
            id: old if old.statement else replace(old, statement=first[id].statement, denies=first[id].denies)
            for id, old in look_up(self._database, read_claims, first).items()
        }
        new = [claim for id, claim in first.items() if id not in groups]
        if self._recent is not None:
            for claim in groups.values():
                self._recent.touch(claim)
        return groups | (self._place(new) if new else {})

    def _place(self, new: list[StoredClaim]) -> dict[str, StoredClaim]:
        """Compares with each group's first claim only, so that small changes cannot add up."""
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
                groups[claim.id] = replace(claim, vector=pack(vector), seen_through=seen_through)
                founders.append(number)
        return groups

    def _near_stored(self, vectors: Floats) -> list[list[StoredClaim]]:
        if self._recent is None:
            return [[] for _ in vectors]
        self._recent.refresh()
        nearest = self._recent.nearest(vectors, NEAR, _MOST_NEAR)
        claims = look_up(self._database, read_claims, {id for ids in nearest for id in ids})
        return [[claims[id] for id in ids if id in claims] for ids in nearest]
