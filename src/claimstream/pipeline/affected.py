"""Search the other way round: from a new passage or fact-check to the stored claims that it could change."""

from collections.abc import Callable, Collection, Sequence
from itertools import compress

import numpy as np
from more_itertools import chunked

from claimstream.english.words import content_words
from claimstream.pipeline.stored import STORED_FLOATS
from claimstream.schemas.claims import StoredClaim
from claimstream.schemas.evidence import FactCheck, Passage
from claimstream.store.claims.indexes import claims_sharing_words
from claimstream.store.claims.lookup import read_claims
from claimstream.store.database import Database
from claimstream.store.evidence.items import embedded_items

# For each claim, whether the stage that judges it would read this evidence.
BearsOn = Callable[[Passage | FactCheck, Sequence[StoredClaim]], list[bool]]

_SHARING_WORDS = 2000
_MOST_CLAIMS = 500
_COMPARED_BY_WORDING = 100
_CLAIMS_A_ROUND = 8
# Cosines of a claim and a passage. Among many claims, some far ones always look relevant to the reranker.
_FAR, _NEAR = 0.3, 0.6


def affected_claims(database: Database, keys: Collection[int], bears_on: BearsOn) -> dict[int, list[str]]:
    """For each passage or fact-check that still exists, by its key, the ids of the claims that it bears on.

    The models read the closest claims a round at a time. They go on only while the item bears on most of a
    round, or on a claim that is very near it. So the cost follows the number of claims that the item is
    about, and not the number that there are.
    """
    with database.read() as transaction:
        items = embedded_items(transaction, keys)
    found: dict[int, list[str]] = {key: [] for key in items}
    for key, (item, vector) in items.items():
        cosines = _candidates(database, item.searched_text, vector)
        for claims in chunked(cosines, _CLAIMS_A_ROUND):
            affected = list(compress(claims, bears_on(item, claims)))
            found[key] += [claim.id for claim in affected]
            if len(affected) < 0.75 * len(claims) and not any(cosines[claim] >= _NEAR for claim in affected):
                break
    return found


def _candidates(database: Database, text: str, packed: bytes) -> dict[StoredClaim, float]:
    """Claims that share the text's rarer words, with their cosines. The closest come first."""
    with database.read() as transaction:
        claims = read_claims(transaction, claims_sharing_words(transaction, text, _SHARING_WORDS))
    words, vector = content_words(text), np.frombuffer(packed, "<f4")

    def share_of_words(claim: StoredClaim) -> float:
        own = content_words(claim.statement)
        return len(own & words) / max(len(own), 1)

    def cosine(claim: StoredClaim) -> float:
        """After a change of embedder or of wording, a claim has no vector until its next check."""
        return (
            float(np.frombuffer(claim.vector, STORED_FLOATS) @ vector)
            if claim.vector
            else share_of_words(claim)
        )

    cosines = {claim: cosine(claim) for claim in claims.values() if claim.statement}
    ranked = sorted(cosines, key=lambda claim: (-cosines[claim], claim.id))[:_MOST_CLAIMS]
    # A long passage is far in meaning from any one of its details, which a claim repeats in the same words.
    ranked[:_COMPARED_BY_WORDING] = sorted(
        ranked[:_COMPARED_BY_WORDING], key=lambda claim: -cosines[claim] - share_of_words(claim)
    )
    return {
        claim: cosines[claim]
        for place, claim in enumerate(ranked)
        if cosines[claim] >= _FAR or place < _CLAIMS_A_ROUND // 2
    }
