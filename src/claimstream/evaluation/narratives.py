"""How well the narratives that claims join agree with the rumours that their posts are labelled with."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from claimstream.evaluation.report import share
from claimstream.models.embedder import Embedder
from claimstream.narratives.clusters import number_narratives
from claimstream.narratives.likeness import Vector
from claimstream.schemas.claims import DENIAL
from claimstream.schemas.results import Claim
from claimstream.settings import Settings
from claimstream.settings.narratives import NarrativeSettings


def embed_claims(claims: Sequence[Claim | None], settings: Settings) -> dict[str, Vector]:
    """By each claim's id. A denial has its rumour's vector, as it has when it is stored."""
    rumours = {claim.claim_id: claim.text.removeprefix(DENIAL) for claim in claims if claim}
    return dict(zip(rumours, Embedder(settings).embed(list(rumours.values())), strict=True))


def narratives_of(
    claims: Sequence[Claim | None], vectors: Mapping[str, Vector], settings: NarrativeSettings
) -> list[int | None]:
    """A number for each claim's narrative, if the claims arrive in this order."""
    distinct = {claim.claim_id: (claim.text, vectors[claim.claim_id]) for claim in claims if claim}
    by_id = dict(zip(distinct, number_narratives(list(distinct.values()), settings), strict=True))
    return [by_id[claim.claim_id] if claim else None for claim in claims]


def score_narratives(labels: Sequence[str | None], given: Sequence[int | None]) -> dict[str, float | None]:
    """Pairs of one rumour's posts that are joined, joined pairs that are right, other posts swallowed."""
    labelled = [(label, number) for label, number in zip(labels, given, strict=True) if label]
    pairs = list(combinations(labelled, 2))
    same = np.array([mine[0] == theirs[0] for mine, theirs in pairs], bool)
    joined = np.array([mine[1] == theirs[1] and mine[1] is not None for mine, theirs in pairs], bool)
    taken = {number for _, number in labelled} - {None}
    swallowed = np.array([number in taken for label, number in zip(labels, given, strict=True) if not label])
    scores = {"joined": share(joined[same]), "right": share(same[joined]), "swallowed": share(swallowed)}
    return {name: None if np.isnan(score) else round(score, 4) for name, score in scores.items()}
