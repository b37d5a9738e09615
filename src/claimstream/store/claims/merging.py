"""Making one claim of two, and two again."""

from typing import Any

from sqlalchemy import ColumnElement, Row, delete, exists, func, literal, or_, select, update

from claimstream.errors import UsageError
from claimstream.schemas.ledger import ChangeKind
from claimstream.schemas.results import Basis
from claimstream.schemas.reviews import Action, Keep
from claimstream.store.claims.acts import lock_as_seen, record_act
from claimstream.store.claims.lookup import read_verdicts
from claimstream.store.claims.precedence import Offer
from claimstream.store.claims.verdicts import make_current, offer_verdicts
from claimstream.store.claims.wording import reword
from claimstream.store.database import Database, retried
from claimstream.store.locks import work_alone
from claimstream.store.tables import claims, merged_mentions, post_claims, posts, reviews, verdicts
from claimstream.store.transaction import Transaction

# The columns in which two mentions of one post can differ.
_OWN_COLUMNS = ("position", "post_stance", "wording", "fallback", "sentence_key", "verdict_id")


@retried
def merge_claims(
    database: Database,
    claim_id: str,
    into: str,
    *,
    reviewer: str,
    note: str | None = None,
    keep: Keep | None = None,
    revision: int | None = None,
    into_revision: int | None = None,
) -> str:
    """The posts of `claim_id` move to `into`, whose id is returned. With no `keep`, `outranks` decides."""
    with database.write() as transaction:
        work_alone(transaction)
        source = lock_as_seen(transaction, claim_id, revision)
        target = lock_as_seen(transaction, into, into_revision)
        if source.id == target.id:
            raise UsageError("These are one claim already.")
        before = {
            "aliases": transaction.scalars(select(claims.c.id).where(claims.c.merged_into == source.id)),
            "dated_verdicts": transaction.scalars(select(verdicts.c.id).where(_is_pinned_in(source.id))),
            "verdict": target.verdict_id if _carry_review(transaction, source.id, target, keep) else None,
        }
        act = record_act(
            transaction, Action.MERGE, source.id, target.id, reviewer=reviewer, note=note, before=before
        )
        _note_mentions(transaction, act.id, source.id, target.id)
        fold(transaction, source.id, target.id)
        return str(target.id)


def fold(transaction: Transaction, source: str, target: str) -> None:
    """Move the posts, and leave `source` as an alias of `target`. The caller works alone."""
    of_source = post_claims.c.claim_id == source
    transaction.execute(delete(post_claims).where(of_source, _also_makes(target)))
    # A post that was checked as of a date keeps its verdict, and a verdict names its claim.
    transaction.execute(update(verdicts).where(_is_pinned_in(source)).values(claim_id=target))
    transaction.execute(update(post_claims).where(of_source).values(claim_id=target))
    for alias in (claims.c.merged_into, claims.c.id):
        transaction.execute(
            update(claims).where(alias == source).values(merged_into=target, vector=None, seen_through=None)
        )
    transaction.log(ChangeKind.CLAIM, [source])


def unmerge(transaction: Transaction, merge: Row[Any]) -> None:
    """Take back a row of `reviews`. Posts that have come since go with the claim whose words they have."""
    source, target, before = merge.claim_id, merge.other_claim_id, merge.before
    noted = select(merged_mentions).where(merged_mentions.c.review == merge.id).subquery()
    of_target = post_claims.c.claim_id == target
    returning = post_claims.c.post.in_(select(noted.c.post).where(noted.c.dropped.is_(None)))
    transaction.execute(update(post_claims).where(of_target, returning).values(claim_id=source))
    transaction.execute(update(post_claims).where(of_target, _follows(merge)).values(claim_id=source))
    both = select(post_claims, noted.c.dropped).join_from(
        noted, post_claims, noted.c.post == post_claims.c.post
    )
    transaction.execute_many(
        post_claims.insert(),
        [
            {column.name: row._mapping[column] for column in post_claims.c}
            | row.dropped
            | {"claim_id": source}
            for row in transaction.execute(both.where(of_target, noted.c.dropped.is_not(None)))
        ],
    )
    transaction.execute(delete(merged_mentions).where(merged_mentions.c.review == merge.id))

    transaction.execute(update(claims).where(claims.c.id == source).values(merged_into=None))
    transaction.execute(update(claims).where(claims.c.id.in_(before["aliases"])).values(merged_into=source))
    transaction.execute(
        update(verdicts).where(verdicts.c.id.in_(before["dated_verdicts"])).values(claim_id=source)
    )
    for claim_id in (source, target):
        _pin_to_own_verdicts(transaction, claim_id)
    if before["verdict"]:
        carried, own = (
            transaction.scalar(select(claims.c.verdict_id).where(claims.c.id == id))
            for id in (target, source)
        )
        transaction.execute(update(reviews).where(reviews.c.verdict_id == carried).values(verdict_id=own))
        make_current(transaction, target, before["verdict"])
    reword(transaction, [source, target])
    transaction.log(ChangeKind.CLAIM, [source])


def _carry_review(transaction: Transaction, source: str, target: Row[Any], keep: Keep | None) -> bool:
    """Offer the source's review, if it has one, to the target. If it wins, its reviewer goes with it."""
    offered = read_verdicts(transaction, [(source, None)]).get((source, None))
    if offered is None or offered.claim.basis is not Basis.REVIEW or keep is Keep.INTO:
        if keep is Keep.THIS:
            raise UsageError(
                "Only a reviewer's verdict can be kept. Review this claim, or merge the other way."
            )
        return False
    offer = Offer(offered.claim, insists=keep is Keep.THIS)
    [standing] = offer_verdicts(transaction, {(target.id, None): offer}).values()
    if standing == target.verdict_id:
        return False
    transaction.execute(update(reviews).where(reviews.c.verdict_id == offered.id).values(verdict_id=standing))
    return True


def _note_mentions(transaction: Transaction, act_id: int, source: str, target: str) -> None:
    of_source = post_claims.c.claim_id == source
    moving = select(post_claims.c.post, literal(act_id)).where(of_source, ~_also_makes(target))
    transaction.execute(merged_mentions.insert().from_select(["post", "review"], moving))
    transaction.execute_many(
        merged_mentions.insert(),
        [
            {
                "post": row.post,
                "review": act_id,
                "dropped": {name: row._mapping[name] for name in _OWN_COLUMNS},
            }
            for row in transaction.execute(select(post_claims).where(of_source, _also_makes(target)))
        ],
    )


def _follows(merge: Row[Any]) -> ColumnElement[bool]:
    """A mention that came after the merge, as a copy of one of the source's or in words that only it had."""
    other = post_claims.alias()
    checked = select(posts.c.number).where(posts.c.finished_at > merge.created_at)

    def shared(name: str, claim_id: str) -> ColumnElement[bool]:
        earlier = select(other.c[name]).where(other.c.claim_id == claim_id, other.c[name].is_not(None))
        is_later = checked.where(posts.c.number == other.c.post).exists()
        return post_claims.c[name].in_(earlier.where(~is_later))

    source, target = merge.claim_id, merge.other_claim_id
    has_its_words = shared("wording", source) & ~shared("wording", target)
    is_later = checked.where(posts.c.number == post_claims.c.post).exists()
    return is_later & or_(shared("text_key", source), has_its_words)


def _pin_to_own_verdicts(transaction: Transaction, claim_id: str) -> None:
    """A post with another claim's dated verdict takes this claim's of that day, or else its current one."""
    pinned, own = verdicts.alias(), verdicts.alias()
    is_pinned = pinned.c.id == post_claims.c.verdict_id
    of_that_day = select(func.max(own.c.id)).where(
        is_pinned, own.c.claim_id == claim_id, own.c.as_of == pinned.c.as_of
    )
    transaction.execute(
        update(post_claims)
        .where(post_claims.c.claim_id == claim_id, exists().where(is_pinned, pinned.c.claim_id != claim_id))
        .values(verdict_id=of_that_day.scalar_subquery())
    )


def _also_makes(claim_id: str) -> ColumnElement[bool]:
    other = post_claims.alias()
    return exists().where(other.c.post == post_claims.c.post, other.c.claim_id == claim_id)


def _is_pinned_in(claim_id: str) -> ColumnElement[bool]:
    return verdicts.c.id.in_(select(post_claims.c.verdict_id).where(post_claims.c.claim_id == claim_id))
