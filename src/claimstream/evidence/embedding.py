"""Give stored evidence its vectors and its marks. Searches find it from then on."""

from claimstream.evidence.marking import Marker
from claimstream.models.embedder import Embedder
from claimstream.schemas.evidence import Passage, Place
from claimstream.store.database import Database
from claimstream.store.evidence.items import (
    passages_at,
    store_marks,
    store_vectors,
    unembedded_items,
    unmarked_passages,
)


def embed_pending(database: Database, embedder: Embedder, limit: int) -> int:
    """Prepare up to `limit` passages and fact-checks, and say how many. Many processes may do so at once.

    New ones go first. Then come passages that an earlier release stored, which have a vector and no marks.
    """
    items = unembedded_items(database, limit)
    new = {key: item for key, item in items.items() if isinstance(item, Passage)}
    passages = new if items else unmarked_passages(database, limit)
    if passages:
        _mark(database, passages)
    if items:
        vectors = embedder.embed([item.searched_text for item in items.values()]).astype("<f4")
        store_vectors(database, {key: vector.tobytes() for key, vector in zip(items, vectors, strict=True)})
    return len(items or passages)


def _mark(database: Database, passages: dict[int, Passage]) -> None:
    places = {passage.place for passage in passages.values() if passage.place}
    with database.read() as transaction:
        before = passages_at(transaction, {Place(one.document, one.number - 1) for one in places} - places)
    # These are only read as the lead-in of another, so they need no marks of their own.
    lead_ins = [passage.model_copy(update={"reported": ()}) for passage in before]
    marked = Marker(database.settings).mark([*passages.values(), *lead_ins])
    store_marks(
        database, {key: passage.reported or () for key, passage in zip(passages, marked, strict=False)}
    )
