"""Taking out of narratives what erased posts and pruned claims would leave there.

A narrative's own title is read from its claims, so it changes with them. One that a reviewer typed is stored.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from sqlalchemy import delete, exists, select, update

from claimstream.english.words import FUNCTION_WORDS, words
from claimstream.schemas.claims import DENIAL
from claimstream.store.claims.lookup import IS_STANDING, in_chunks
from claimstream.store.searching import searchable
from claimstream.store.tables import claims, narratives
from claimstream.store.transaction import Transaction


def forget_titles(transaction: Transaction, lost: Iterable[tuple[str, str | None]]) -> None:
    """Drop a typed title with no claim left, or with a word that only a lost wording of a claim had."""
    wordings = defaultdict(list)
    for claim_id, wording in lost:
        wordings[claim_id].append((wording or "").removeprefix(DENIAL))
    named = (
        select(claims.c.id, claims.c.narrative_id, narratives.c.title)
        .join(narratives, narratives.c.id == claims.c.narrative_id)
        .where(narratives.c.title.is_not(None))
    )
    for some in in_chunks(wordings):
        for row in transaction.execute(named.where(claims.c.id.in_(some))).all():
            left = exists().where(claims.c.narrative_id == row.narrative_id, IS_STANDING)
            borrowed = _words(row.title) & _words(" ".join(wordings[row.id]))
            still_said = (
                left.where(claims.c.searchable.contains(word, autoescape=True)) for word in borrowed
            )
            if not all(transaction.scalar(select(holds)) for holds in (left, *still_said)):
                transaction.execute(
                    update(narratives).where(narratives.c.id == row.narrative_id).values(title=None)
                )


def drop_unused(transaction: Transaction, ids: Collection[str]) -> None:
    """Of these narratives, delete those that nothing points to any longer."""
    aliases = narratives.alias()
    pointers = (claims.c.narrative_id, claims.c.founds, aliases.c.merged_into)
    unused = (~exists().where(pointer == narratives.c.id) for pointer in pointers)
    transaction.execute(delete(narratives).where(narratives.c.id.in_(ids), *unused))


def _words(text: str) -> set[str]:
    return {word.removesuffix("'s") for word in words(searchable(text))} - FUNCTION_WORDS
