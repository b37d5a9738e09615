"""Merging two claims, and splitting posts out of one."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Row, delete, exists, or_, select, update

from claimstream.errors import UsageError
from claimstream.schemas.claims import unsettled
from claimstream.schemas.ledger import ChangeKind
from claimstream.schemas.results import Claim
from claimstream.schemas.reviews import Action
from claimstream.schemas.values import digest, storable
from claimstream.store.claims.lookup import home_of, read_verdicts
from claimstream.store.claims.precedence import Offer
from claimstream.store.claims.verdicts import append_verdict, lock_claims, make_current, offer_verdicts
from claimstream.store.database import ConflictError, Database, retried
from claimstream.store.tables import claims, post_claims, posts, reviews, verdicts
from claimstream.store.transaction import Transaction

NOT_CHECKED_YET = (
    "Split from another claim, and not checked yet. Its next post, or `claimstream recheck`, checks it."
)
_MOST_POSTS = 1000


@retried
def merge_claims(
    database: Database, claim_id: str, into: str, *, reviewer: str, note: str | None = None
) -> str:
    """The posts of `claim_id` move to `into`, whose verdict stays unless it is outranked. Returns its id."""
    with database.write() as transaction:
        source, target = _lock(transaction, claim_id, into)
        if source.id == target.id:
            raise UsageError("These are one claim already.")
        fold(transaction, source.id, target.id)
        _record(transaction, Action.MERGE, source.id, target.id, reviewer, note)
        return str(target.id)


@retried
def split_claim(
    database: Database,
    claim_id: str,
    post_numbers: Collection[int],
    *,
    reviewer: str,
    text: str | None = None,
    note: str | None = None,
) -> str:
    """Move the posts, and every copy of them, to a new claim. Returns its id.

    The posts' keys move with them, so later copies follow, and grouping never merges a reviewed claim away.
    """
    if not 0 < len(post_numbers) <= _MOST_POSTS:
        raise UsageError(f"Choose from 1 to {_MOST_POSTS:,} posts to split out. Their copies move with them.")
    with database.write() as transaction:
        [source] = _lock(transaction, claim_id)
        of_source = post_claims.c.claim_id == source.id
        chosen = transaction.execute(
            select(post_claims)
            .where(of_source, post_claims.c.post.in_(post_numbers))
            .order_by(post_claims.c.post)
        ).all()
        if missing := set(post_numbers) - {link.post for link in chosen}:
            raise UsageError(
                f"Post number {min(missing)} does not make this claim. Reload the claim's posts."
            )
        moving = _with_copies(chosen)
        if not transaction.scalar(select(exists().where(of_source, moving.is_not(True)))):
            raise UsageError(
                "With their copies, these are all of the claim's posts. Correct its verdict instead."
            )

        new_id = digest("split", source.id, str(chosen[0].post), transaction.now.isoformat())
        wording = " ".join(storable(text or "").split()) or chosen[0].wording or source.text
        kept = {name: getattr(source, name) for name in ("context", "obstacle", "first_seen_at")}
        transaction.execute(
            claims.insert(), {"id": new_id, "text": wording, "last_seen_at": transaction.now, **kept}
        )
        transaction.execute(update(post_claims).where(of_source, moving).values(claim_id=new_id))
        moved = {link.wording for link in chosen} - {source.text}
        transaction.execute(
            update(claims)
            .where(claims.c.merged_into == source.id, claims.c.text.in_(moved))
            .values(merged_into=new_id)
        )
        _start_unchecked(transaction, unsettled(wording, NOT_CHECKED_YET), new_id)
        transaction.log(ChangeKind.CLAIM, [new_id])
        _record(transaction, Action.SPLIT, source.id, new_id, reviewer, note)
        return new_id


def fold(transaction: Transaction, source: str, target: str) -> None:
    """Leave `source` as an alias of `target`. The caller has locked both."""
    _carry_verdict(transaction, source, target)
    of_source = post_claims.c.claim_id == source
    other = post_claims.alias()
    in_both = exists().where(other.c.post == post_claims.c.post, other.c.claim_id == target)
    transaction.execute(delete(post_claims).where(of_source, in_both))
    # A post that was checked as of a date keeps its verdict, and a verdict names its claim.
    pinned = verdicts.c.id.in_(select(post_claims.c.verdict_id).where(of_source))
    transaction.execute(update(verdicts).where(pinned).values(claim_id=target))
    transaction.execute(update(post_claims).where(of_source).values(claim_id=target))
    for alias in (claims.c.merged_into, claims.c.id):
        transaction.execute(
            update(claims).where(alias == source).values(merged_into=target, vector=None, seen_through=None)
        )
    transaction.log(ChangeKind.CLAIM, [source])


def _carry_verdict(transaction: Transaction, source: str, target: str) -> None:
    """Offer the source's verdict to the target. If it is a review and wins, its reviewer goes with it."""
    before = read_verdicts(transaction, [(source, None), (target, None)])
    if len(before) == 2:
        offered, old = before[source, None], before[target, None]
        [standing] = offer_verdicts(transaction, {(target, None): Offer(offered.claim)}).values()
        if standing != old.id:
            transaction.execute(
                update(reviews).where(reviews.c.verdict_id == offered.id).values(verdict_id=standing)
            )


def _lock(transaction: Transaction, *ids: str) -> list[Row[Any]]:
    homes = [home_of(transaction, id) or "" for id in ids]
    rows = lock_claims(transaction, homes)
    for id, home in zip(ids, homes, strict=True):
        if home not in rows or rows[home].text is None:
            raise UsageError(
                f"No post makes the claim {id[:64]!r}. `claimstream claims` lists the claims' ids."
            )
        if rows[home].merged_into:
            raise ConflictError("The claim was merged meanwhile. Try again.")
    return [rows[home] for home in homes]


def _with_copies(chosen: Sequence[Row[Any]]) -> ColumnElement[bool]:
    return or_(
        post_claims.c.post.in_([link.post for link in chosen]),
        *(
            post_claims.c[key].in_({link._mapping[key] for link in chosen} - {None})
            for key in ("copy_key", "text_key")
        ),
    )


def _start_unchecked(transaction: Transaction, unchecked: Claim, claim_id: str) -> None:
    """The verdict was about another claim, so none of it carries over, whatever its date."""
    make_current(transaction, claim_id, append_verdict(transaction, claim_id, unchecked, None))
    is_pinned = (post_claims.c.claim_id == claim_id) & post_claims.c.verdict_id.is_not(None)
    as_of = select(posts.c.as_of).where(posts.c.number == post_claims.c.post).scalar_subquery()
    days: list[date] = transaction.scalars(select(as_of).select_from(post_claims).where(is_pinned).distinct())
    for day in days:
        verdict_id = append_verdict(transaction, claim_id, unchecked, None, day)
        transaction.execute(update(post_claims).where(is_pinned, as_of == day).values(verdict_id=verdict_id))


def _record(
    transaction: Transaction, action: Action, claim_id: str, other: str, reviewer: str, note: str | None
) -> None:
    row = {
        "claim_id": claim_id,
        "other_claim_id": other,
        "action": action.value,
        "created_at": transaction.now,
    }
    transaction.execute(
        reviews.insert(), row | {"reviewer": storable(reviewer), "note": note and storable(note)}
    )
