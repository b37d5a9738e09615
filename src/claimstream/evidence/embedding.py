"""Giving stored evidence its vectors. Evidence is found by searches from then on."""

from claimstream.models.embedder import Embedder
from claimstream.store.database import Database
from claimstream.store.evidence.items import store_vectors, unembedded_items


def embed_pending(database: Database, embedder: Embedder, limit: int) -> int:
    """Embed up to `limit` passages and fact-checks, and say how many. Many processes may do so at once."""
    items = unembedded_items(database, limit)
    if items:
        vectors = embedder.embed([item.searched_text for item in items.values()]).astype("<f4")
        store_vectors(database, {key: vector.tobytes() for key, vector in zip(items, vectors, strict=True)})
    return len(items)
