"""Two workers can meet rewordings of a claim at once, and each create it. The later one is then merged."""

import numpy as np

from claimstream.models.embedder import Embedder
from claimstream.pipeline.sameness import NEAR, Sameness
from claimstream.pipeline.stored import vectors_of
from claimstream.store.claims.races import read_races, settle_races
from claimstream.store.database import Database


class RaceMerger:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._embedder = Embedder(database.settings)
        self._sameness = Sameness(database.settings)

    def merge(self) -> int:
        """Compare each new claim with those that its check could not see. Returns how many were merged."""
        races = read_races(self._database)
        twins = {}
        for claim, rivals in races:
            if rivals:
                vectors = vectors_of([claim, *rivals], self._embedder)
                scores = vectors[1:] @ vectors[0]
                near = (rivals[at] for at in np.argsort(-scores) if scores[at] >= NEAR)
                if twin := self._sameness.find_twin(claim, near):
                    twins[claim.id] = twin.id
        return settle_races(self._database, [claim.id for claim, _ in races], twins) if races else 0
