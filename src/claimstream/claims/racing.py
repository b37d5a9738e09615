"""Two workers can meet rewordings of one claim at once, and each create it. The later commit then merges them."""

import numpy as np

from claimstream.claims.recent import vectors_of
from claimstream.claims.sameness import NEAR, find_twin
from claimstream.models.classifier import Classifier
from claimstream.models.embedder import Embedder
from claimstream.store.claim_races import read_races, settle_races
from claimstream.store.database import Database


class RaceMerger:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._embedder = Embedder(database.settings)
        self._classifier = Classifier(database.settings)

    def merge(self) -> int:
        """Compare each new claim with those that its check could not yet see. Returns how many were merged."""
        races = read_races(self._database)
        twins = {}
        for claim, rivals in races:
            if rivals:
                vectors = vectors_of([claim, *rivals], self._embedder)
                scores = vectors[1:] @ vectors[0]
                near = (rivals[at] for at in np.argsort(-scores) if scores[at] >= NEAR)
                if twin := find_twin(claim, near, self._classifier):
                    twins[claim.id] = twin.id
        return settle_races(self._database, [claim.id for claim, _ in races], twins) if races else 0
