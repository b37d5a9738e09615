"""Which passages are probably about a claim, although they were collected for another."""

from collections.abc import Sequence

import numpy as np

from claimstream.evaluation.datasets import LabelledClaim
from claimstream.models.embedder import Embedder

_SAME_SUBJECT = 0.72


def evidence_of_lookalikes(claims: Sequence[LabelledClaim], embedder: Embedder) -> list[set[str]]:
    """For each claim, the passages of claims that resemble it. They would make false negatives."""
    vectors = embedder.embed([claim.text for claim in claims])
    return [
        set()
        if claim.story
        else {
            text
            for other in np.flatnonzero(vectors @ vector >= _SAME_SUBJECT).tolist()
            for text in claims[other].evidence
        }
        - set(claim.evidence)
        for claim, vector in zip(claims, vectors, strict=True)
    ]
