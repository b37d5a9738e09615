"""How stages read what is stored about claims. A `Checker` that was given its evidence has no database."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

import numpy as np

from claimstream.models.backends.protocols import Floats
from claimstream.models.embedder import Embedder
from claimstream.schemas.claims import StoredClaim
from claimstream.store.database import Database
from claimstream.store.transaction import Transaction

Key = TypeVar("Key")
Found = TypeVar("Found")

STORED_FLOATS = "<f2"


def look_up(
    database: Database | None,
    read: Callable[[Transaction, Collection[Key]], dict[Key, Found]],
    keys: Collection[Key],
) -> dict[Key, Found]:
    if database is None or not keys:
        return {}
    with database.read() as transaction:
        return read(transaction, keys)


def pack(vector: Floats) -> bytes:
    return vector.astype(STORED_FLOATS).tobytes()


def vectors_of(claims: Sequence[StoredClaim], embedder: Embedder) -> Floats:
    """New vectors are rounded as stored ones are, so that a claim finds the same passages every time."""
    fresh = iter(embedder.embed([claim.statement for claim in claims if not claim.vector]))
    packed = b"".join(claim.vector or pack(next(fresh)) for claim in claims)
    return np.frombuffer(packed, STORED_FLOATS).astype(np.float32).reshape(len(claims), embedder.dimension)
