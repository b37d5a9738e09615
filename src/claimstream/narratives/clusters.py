"""Which cluster each new claim joins. It needs no database and no model: only each claim's text and vector.

A claim is compared with a cluster's founders, its first few claims, and joins if it is like enough.
Later members change nothing, so a large cluster cannot drift over its whole topic.
"""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import log
from typing import NamedTuple

import numpy as np
from more_itertools import chunked

from claimstream.narratives.likeness import NEIGHBOURS, ON_TOPIC, Vector, Wording, likeness, shared_words
from claimstream.settings.narratives import NarrativeSettings

BATCH = 256
_FOUNDERS = 16
_SHORTLIST = 8
# Of clusters that are like enough, a larger is preferred, so that a story told in two gathers in one.
_SIZE_WEIGHT = 0.05


class Newcomer(NamedTuple):
    id: str  # of the cluster that it starts, if it joins none
    text: str
    vector: Vector


class Placement(NamedTuple):
    cluster: str
    is_founder: bool


@dataclass(slots=True)
class _Cluster:
    row: int  # of its founders' mean vector
    founders: list[Wording] = field(default_factory=list)


class Clusters:
    """Holds the clusters that gained a claim last, so that a claim's cost does not grow with the stream."""

    def __init__(self, settings: NarrativeSettings, dimension: int) -> None:
        self._least = settings.narrative_likeness
        self._means = np.zeros((settings.recent_narratives, dimension), np.float32)
        self._ids: list[str] = []  # by row
        self._clusters: OrderedDict[str, _Cluster] = OrderedDict()
        self._by_rumour: dict[str, str] = {}

    def put(self, id: str, founders: Iterable[tuple[str, Vector]]) -> None:
        """Take up a stored cluster, in place of what was held of it."""
        self._empty(id, self._use(id))
        for text, vector in founders:
            self._add_founder(id, Wording(text, vector))

    def join(self, newcomers: Sequence[Newcomer]) -> list[Placement]:
        """In order, so each may join a cluster that an earlier one started. Give at most `BATCH`."""
        vectors = np.array([newcomer.vector for newcomer in newcomers], np.float32)
        cosines = vectors @ self._means[: len(self._ids) + len(newcomers)].T
        placements = []
        for newcomer, own in zip(newcomers, cosines, strict=True):
            wording = Wording(newcomer.text, newcomer.vector)
            # A denial always goes where its rumour went, and adds no second founder with the same words.
            twin = self._by_rumour.get(wording.rumour)
            id = twin or self._likest(wording, own) or newcomer.id
            cluster = self._use(id)
            if is_founder := not twin and len(cluster.founders) < _FOUNDERS:
                self._add_founder(id, wording)
                cosines[:, cluster.row] = vectors @ self._means[cluster.row]
            placements.append(Placement(id, is_founder))
        return placements

    def _likest(self, wording: Wording, cosines: Vector) -> str | None:
        crowding = 0.0
        if len(cosines) > NEIGHBOURS:
            crowding = max(crowding, float(np.partition(cosines, -NEIGHBOURS - 1)[-NEIGHBOURS - 1]))
        near = np.flatnonzero(cosines >= max(ON_TOPIC, crowding))
        rows = near[np.argsort(-cosines[near])[: NEIGHBOURS + 1]].tolist()
        shared = {row: shared_words(wording, self._founders_in(row)) for row in rows}
        fitting = {}
        for row in rows[:_SHORTLIST]:
            founders, neighbours = self._founders_in(row), [shared[other] for other in rows if other != row]
            if (score := likeness(wording, founders, neighbours, crowding)) >= self._least:
                fitting[self._ids[row]] = score + _SIZE_WEIGHT * log(len(founders))
        return max(fitting, key=fitting.__getitem__, default=None)

    def _founders_in(self, row: int) -> list[Wording]:
        return self._clusters[self._ids[row]].founders

    def _use(self, id: str) -> _Cluster:
        """When there is no room for a new cluster, it takes the row of the one that was used longest ago."""
        if id in self._clusters:
            self._clusters.move_to_end(id)
        elif len(self._ids) < len(self._means):
            self._clusters[id] = _Cluster(len(self._ids))
            self._ids.append(id)
        else:
            oldest, cluster = self._clusters.popitem(last=False)
            self._empty(oldest, cluster)
            self._clusters[id], self._ids[cluster.row] = cluster, id
        return self._clusters[id]

    def _add_founder(self, id: str, wording: Wording) -> None:
        cluster = self._clusters[id]
        cluster.founders.append(wording)
        self._means[cluster.row] += (wording.vector - self._means[cluster.row]) / len(cluster.founders)
        self._by_rumour[wording.rumour] = id

    def _empty(self, id: str, cluster: _Cluster) -> None:
        for founder in cluster.founders:
            if self._by_rumour.get(founder.rumour) == id:
                del self._by_rumour[founder.rumour]
        cluster.founders.clear()
        self._means[cluster.row] = 0


def number_narratives(
    claims: Sequence[tuple[str, Vector]], settings: NarrativeSettings | None = None
) -> list[int]:
    """For claims' texts and unit vectors in order of arrival, the index of each one's narrative's first."""
    if not claims:
        return []
    clusters = Clusters(settings or NarrativeSettings(), len(claims[0][1]))
    newcomers = (Newcomer(str(index), *claim) for index, claim in enumerate(claims))
    return [int(placed.cluster) for batch in chunked(newcomers, BATCH) for placed in clusters.join(batch)]
