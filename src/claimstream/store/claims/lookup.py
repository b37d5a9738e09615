"""What a check reads of the claims that are already stored."""

from collections.abc import Collection, Iterable, Iterator
from datetime import date
from typing import Any, TypeVar

from more_itertools import chunked
from sqlalchemy import Row, func, select

from claimstream.schemas.claims import DENIAL, Obstacle, StoredClaim, StoredVerdict
from claimstream.schemas.results import Claim, PostStance, Versions
from claimstream.schemas.values import storable
from claimstream.store.tables import claims, post_claims, posts, reviews, verdicts
from claimstream.store.transaction import Transaction

Key = TypeVar("Key")

_KEYS_A_QUERY = 500
IS_STANDING = claims.c.merged_into.is_(None) & claims.c.text.is_not(None)
CURRENT = claims.join(verdicts, verdicts.c.id == claims.c.verdict_id)
REVIEW_NOTE = select(reviews.c.note).where(reviews.c.verdict_id == claims.c.verdict_id).scalar_subquery()


def in_chunks(keys: Iterable[Key]) -> Iterator[list[Key]]:
    return chunked(keys, _KEYS_A_QUERY)


def home_of(transaction: Transaction, claim_id: str) -> str | None:
    """The id of the claim that stands for this one, which is its own unless it was merged."""
    home = select(func.coalesce(claims.c.merged_into, claims.c.id)).where(claims.c.id == storable(claim_id))
    found: str | None = transaction.scalar(home)
    return found


def read_claims(transaction: Transaction, ids: Collection[str]) -> dict[str, StoredClaim]:
    """By the id asked for, the claim that stands for it. A claim that has lost its text has an empty one."""
    asked = claims.alias("asked")
    query = select(asked.c.id.label("asked"), claims).join_from(
        asked, claims, claims.c.id == func.coalesce(asked.c.merged_into, asked.c.id)
    )
    return {
        row.asked: stored_claim(row)
        for some in in_chunks(ids)
        for row in transaction.execute(query.where(asked.c.id.in_(some)))
    }


def recent_vectors(transaction: Transaction, limit: int) -> list[tuple[str, bytes | None]]:
    """Of the claims that were seen last, oldest first."""
    recent = select(claims.c.id, claims.c.vector).where(IS_STANDING).order_by(claims.c.last_seen_at.desc())
    return [(row.id, row.vector) for row in reversed(transaction.execute(recent.limit(limit)).all())]


def read_verdicts(
    transaction: Transaction, wanted: Collection[tuple[str, date | None]]
) -> dict[tuple[str, date | None], StoredVerdict]:
    """For each claim and day, the latest verdict as of that day. With no day, the current verdict."""
    query = select(claims.c.text, verdicts).join_from(verdicts, claims, claims.c.id == verdicts.c.claim_id)
    found = {}
    for some in in_chunks(wanted):
        current = select(claims.c.verdict_id).where(claims.c.id.in_([id for id, day in some if day is None]))
        dated = (
            select(func.max(verdicts.c.id))
            .where(verdicts.c.claim_id.in_([id for id, day in some if day]))
            .where(verdicts.c.as_of.in_({day for _, day in some if day}))
            .group_by(verdicts.c.claim_id, verdicts.c.as_of)
        )
        for row in transaction.execute(
            query.where(verdicts.c.id.in_(current.union_all(dated))).order_by(verdicts.c.id)
        ):
            found[row.claim_id, row.as_of] = stored_verdict(row)
    return found


def first_posts(transaction: Transaction, ids: Collection[str]) -> dict[str, str]:
    """The text of each claim's earliest post, if it asserts the claim, in English, as its main one."""
    first = (
        select(post_claims.c.post)
        .where(post_claims.c.claim_id == claims.c.id)
        .order_by(post_claims.c.posted_at, post_claims.c.post)
        .limit(1)
        .correlate(claims)
        .scalar_subquery()
    )
    query = (
        select(claims.c.id, posts.c.text)
        .join_from(
            claims, post_claims, (post_claims.c.claim_id == claims.c.id) & (post_claims.c.post == first)
        )
        .join(posts, posts.c.number == post_claims.c.post)
        .where(
            post_claims.c.position == 0,
            post_claims.c.post_stance != PostStance.ASKS.value,
            posts.c.language == "en",
        )
    )
    return {
        row.id: row.text
        for some in in_chunks(ids)
        for row in transaction.execute(query.where(claims.c.id.in_(some)))
    }


def stored_claim(row: Row[Any]) -> StoredClaim:
    obstacle = Obstacle(row.obstacle) if row.obstacle else None
    return StoredClaim.from_text(
        row.id,
        row.text or "",
        unsaid=row.context,
        obstacle=obstacle,
        vector=row.vector,
        seen_through=row.seen_through,
    )


def stored_verdict(row: Row[Any]) -> StoredVerdict:
    """From a row of `verdicts` with the claim's `text` beside it."""
    return StoredVerdict(row.id, claim_of(row), row.models, row.as_of, row.holds_through or 0, row.retrieved)


def claim_of(row: Row[Any]) -> Claim:
    """From a row of `verdicts` with the claim's `text` beside it, and perhaps a post's `post_stance`."""
    columns = row._mapping
    fields = {name: columns[name] for name in Claim.model_fields if name in columns}
    text = row.text or ""
    stance = PostStance.DENIES if text.startswith(DENIAL) else PostStance.ASSERTS
    return Claim.model_validate({"post_stance": stance} | fields | {"text": text})


def versions_of(row: Row[Any]) -> Versions | None:
    """From a row of `verdicts`. A reviewer's verdict has none."""
    if row.models is None:
        return None
    return Versions(profile=row.profile, models=row.models, evidence=row.evidence_version)
