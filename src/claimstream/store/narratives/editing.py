"""A reviewer's changes to narratives. Workers place only new claims, so none of these is ever taken back."""

from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import Row, bindparam, or_, select, update

from claimstream.errors import UsageError
from claimstream.schemas.evidence import Passage
from claimstream.schemas.narratives import carried_verdict
from claimstream.schemas.results import Basis
from claimstream.schemas.reviews import Review, Ruling
from claimstream.schemas.values import digest, storable
from claimstream.store.claims.acts import ChangedError, lock_as_seen
from claimstream.store.claims.lookup import IS_STANDING, REVIEW_NOTE
from claimstream.store.claims.reviews import NOTE_ID, current_claim, write_ruling
from claimstream.store.database import Database, retried
from claimstream.store.locks import work_alone
from claimstream.store.narratives.lookup import home_of_narrative
from claimstream.store.narratives.membership import last_change, mark_changed
from claimstream.store.tables import claims, narratives
from claimstream.store.transaction import Transaction

_DEFAULT_NOTE = "As ruled on another claim of its narrative."


@retried
def rename_narrative(database: Database, narrative_id: str, title: str, *, reviewer: str) -> str:
    """An empty title gives it back that of its most widespread claim. Returns the narrative's id."""
    with database.write() as transaction:
        work_alone(transaction)
        home = _find(transaction, narrative_id)
        _sign(transaction, [home], reviewer, title=" ".join(storable(title).split()) or None)
        return home


@retried
def merge_narratives(database: Database, narrative_id: str, into: str, *, reviewer: str) -> str:
    """The claims of the one, and those that would have joined it, go to `into`, whose id is returned."""
    with database.write() as transaction:
        work_alone(transaction)
        source, target = _find(transaction, narrative_id), _find(transaction, into)
        if source == target:
            raise UsageError("These are one narrative already.")
        typed = select(narratives.c.title).where(narratives.c.id == bindparam("id"))
        titles = (transaction.execute(typed, {"id": id}).scalar() for id in (target, source))
        _sign(transaction, [target], reviewer, title=next(filter(None, titles), None))
        transaction.execute(update(claims).where(claims.c.narrative_id == source).values(narrative_id=target))
        merged = or_(narratives.c.id == source, narratives.c.merged_into == source)
        transaction.execute(update(narratives).where(merged).values(merged_into=target, title=None))
        return target


@retried
def move_claims(
    database: Database, narrative_id: str, claim_ids: Collection[str], into: str | None, *, reviewer: str
) -> str:
    """Move them to another narrative or, with no `into`, to a new one. Returns its id.

    They found a cluster of their own there, so that their later rewordings follow them.
    """
    if not claim_ids:
        raise UsageError("Choose at least one claim to move.")
    with database.write() as transaction:
        work_alone(transaction)
        source = _find(transaction, narrative_id)
        rows = [_lock_member(transaction, source, id, None) for id in claim_ids]
        moving = claims.c.id.in_([row.id for row in rows])
        cluster = digest("moved", rows[0].id, str(last_change(transaction)))
        target = cluster if into is None else _find(transaction, into)
        if target == source:
            raise UsageError("The claims are in that narrative already.")
        staying = select(claims.c.id).where(claims.c.narrative_id == source, IS_STANDING, ~moving)
        if not transaction.scalar(select(staying.exists())):
            raise UsageError("These are all of the narrative's claims. Merge it into the other instead.")
        mark_changed(transaction, {cluster, *(row.founds for row in rows if row.founds)})
        if into is not None:
            transaction.execute(
                update(narratives).where(narratives.c.id == cluster).values(merged_into=target)
            )
        transaction.execute(update(claims).where(moving).values(narrative_id=target, founds=cluster))
        _sign(transaction, [source, target], reviewer)
        return target


@retried
def apply_ruling(
    database: Database,
    narrative_id: str,
    claim_id: str,
    to: Mapping[str, int | None],
    *,
    reviewer: str,
    note: str | None = None,
    revision: int | None = None,
) -> list[Review]:
    """Review each claim of `to` as `claim_id` was reviewed, all or none. The values are their revisions."""
    if not to:
        raise UsageError("Choose at least one claim to apply the ruling to.")
    with database.write() as transaction:
        work_alone(transaction)
        home = _find(transaction, narrative_id)
        ruled = current_claim(transaction, _lock_member(transaction, home, claim_id, revision).id)
        if ruled.basis is not Basis.REVIEW:
            raise UsageError("Only a reviewer's verdict can be applied. Review that claim first.")
        note = note or transaction.scalar(select(REVIEW_NOTE).where(claims.c.id == ruled.claim_id))
        passages = tuple(
            Passage(**cited.model_dump(include=set(Passage.model_fields)))
            for cited in ruled.evidence
            if cited.id != NOTE_ID
        )
        rows = {row.id: row for row in (_lock_member(transaction, home, *seen) for seen in to.items())}
        if ruled.claim_id in rows:
            raise UsageError("A ruling cannot be applied to its own claim. Leave that one out.")
        acts = []
        for row in rows.values():
            claim = current_claim(transaction, row.id)
            ruling = Ruling(
                verdict=carried_verdict(ruled, claim),
                reviewer=reviewer,
                note=note or _DEFAULT_NOTE,
                omit=tuple(cited.id for cited in claim.evidence),
                passages=passages,
            )
            acts.append(write_ruling(transaction, row, ruling))
        return acts


def _find(transaction: Transaction, narrative_id: str) -> str:
    if (home := home_of_narrative(transaction, narrative_id)) is None:
        raise UsageError(
            f"No narrative has the id {narrative_id[:64]!r}. `claimstream narratives` lists them."
        )
    return home


def _lock_member(transaction: Transaction, home: str, claim_id: str, revision: int | None) -> Row[Any]:
    claim = lock_as_seen(transaction, claim_id, revision)
    if claim.narrative_id != home:
        raise ChangedError(f"The claim {claim.id} is not in this narrative now, so nothing was recorded.")
    return claim


def _sign(transaction: Transaction, ids: Collection[str], reviewer: str, **columns: str | None) -> None:
    signed = update(narratives).where(narratives.c.id.in_(ids))
    transaction.execute(signed.values(edited_by=storable(reviewer), **columns))
