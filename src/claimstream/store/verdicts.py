"""Committing claims, their verdicts and the links from posts to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import Row, func, select, update

from claimstream.schemas.ledger import ChangeKind
from claimstream.schemas.results import Basis, Claim, Result, Versions
from claimstream.store.database import ConflictError
from claimstream.store.tables import claims, post_claims, verdicts
from claimstream.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class CheckedPost:
    number: int
    account: str
    posted_at: datetime
    as_of: date | None
    result: Result


def write_claims(transaction: Transaction, checked: Sequence[CheckedPost]) -> None:
    if not checked:
        return
    texts = {claim.claim_id: claim.text for post in checked for claim in post.result.claims}
    homes = _lock_claims(transaction, texts)
    pinned: dict[tuple[str, date | None], int | None] = {}
    links: dict[tuple[int, str], dict[str, Any]] = {}
    for post in checked:
        for position, claim in enumerate(post.result.claims):
            home = homes[claim.claim_id]
            if (home, post.as_of) not in pinned:
                pinned[home, post.as_of] = _offer(transaction, home, claim, post.result.versions, post.as_of)
            link = {
                "post": post.number,
                "claim_id": home,
                "position": position,
                "asserts": True,
                "account": post.account,
                "posted_at": post.posted_at,
                "verdict_id": pinned[home, post.as_of],
            }
            links.setdefault((post.number, home), link)
    transaction.execute_many(post_claims.insert(), list(links.values()))


def append_verdict(
    transaction: Transaction,
    claim_id: str,
    claim: Claim,
    versions: Versions | None,
    as_of: date | None = None,
) -> int:
    """Add `claim`'s verdict to the history of the claim `claim_id`."""
    fields = claim.model_dump(mode="json", include=set(verdicts.c.keys()) - {"claim_id"})
    origin = (
        {"profile": versions.profile, "models": versions.models, "evidence_version": versions.evidence}
        if versions
        else {}
    )
    row = {"claim_id": claim_id, "as_of": as_of, "created_at": transaction.now, **fields, **origin}
    verdict_id: int = transaction.execute(verdicts.insert().returning(verdicts.c.id), row).scalar_one()
    return verdict_id


def make_current(transaction: Transaction, claim_id: str, verdict_id: int) -> None:
    """The caller has locked the claim and looked at the verdict that this one replaces."""
    transaction.execute(update(claims).where(claims.c.id == claim_id).values(verdict_id=verdict_id))
    transaction.log(ChangeKind.VERDICT, [verdict_id])


def _lock_claims(transaction: Transaction, texts: dict[str, str]) -> dict[str, str]:
    """Create or touch each claim once, in id order. Maps each id to the claim that now stands for it."""
    known = {
        row.id: row
        for row in transaction.execute(
            select(claims.c.id, claims.c.merged_into, claims.c.text).where(claims.c.id.in_(texts))
        )
    }
    homes = {id: known[id].merged_into or id if id in known else id for id in texts}
    now = transaction.now
    rows = {
        homes[id]: {"text": text, "first_seen_at": now, "last_seen_at": now} for id, text in texts.items()
    }
    insert = transaction.insert(claims)
    upsert = insert.on_conflict_do_update(
        index_elements=[claims.c.id],
        set_={"text": func.coalesce(claims.c.text, insert.excluded.text), "last_seen_at": now},
    )
    merged = transaction.execute(
        upsert.returning(claims.c.merged_into), [{"id": id, **rows[id]} for id in sorted(rows)]
    )
    if any(merged.scalars().all()):
        raise ConflictError("A claim was merged while its posts were being committed. Try again.")
    transaction.log(
        ChangeKind.CLAIM, [id for id in sorted(rows) if id not in known or known[id].text is None]
    )
    return homes


def _offer(
    transaction: Transaction, claim_id: str, claim: Claim, versions: Versions | None, as_of: date | None
) -> int | None:
    """Store the verdict if it is news. Returns the verdict to pin to the post, which only a dated one is."""
    standing = select(verdicts.c.basis, verdicts.c.models, verdicts.c.evidence_version, verdicts.c.as_of)
    current = transaction.execute(
        standing.join_from(claims, verdicts, verdicts.c.id == claims.c.verdict_id).where(
            claims.c.id == claim_id
        )
    ).first()
    if as_of is None:
        if current is None or _outranks(claim, versions, current):
            make_current(transaction, claim_id, append_verdict(transaction, claim_id, claim, versions))
        return None
    same = select(verdicts.c.id).where(
        verdicts.c.claim_id == claim_id,
        verdicts.c.as_of == as_of,
        verdicts.c.models == (versions and versions.models),
        verdicts.c.evidence_version == (versions and versions.evidence),
    )
    verdict_id: int = transaction.scalar(same) or append_verdict(
        transaction, claim_id, claim, versions, as_of
    )
    if current is None:
        make_current(transaction, claim_id, verdict_id)
    return verdict_id


def _outranks(claim: Claim, versions: Versions | None, current: Row[Any]) -> bool:
    """A late worker replaces neither a review nor a verdict that read newer evidence."""
    if Basis.REVIEW in (current.basis, claim.basis) or versions is None:
        return False
    if current.as_of is not None:
        return True
    offered, read = _evidence_number(versions.evidence), _evidence_number(current.evidence_version)
    return offered > read or (offered == read and versions.models != current.models)


def _evidence_number(version: str | None) -> int:
    """An evidence version is a position in the change log."""
    return int(version) if version and version.isdecimal() else 0
