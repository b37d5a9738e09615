"""Splitting posts that say something else into a claim of their own, and taking that back."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Row, exists, or_, select, update

from claimstream.errors import UsageError
from claimstream.schemas.claims import unsettled
from claimstream.schemas.ledger import ChangeKind
from claimstream.schemas.results import Claim
from claimstream.schemas.reviews import Action
from claimstream.schemas.values import digest, storable
from claimstream.store.claims.acts import lock_as_seen, record_act
from claimstream.store.claims.indexes import index_words
from claimstream.store.claims.merging import fold
from claimstream.store.claims.verdicts import append_verdict, lock_claims, make_current
from claimstream.store.claims.wording import reword, set_text, text_columns
from claimstream.store.database import Database, retried
from claimstream.store.locks import work_alone
from claimstream.store.tables import claims, post_claims, posts
from claimstream.store.transaction import Transaction

NOT_CHECKED_YET = (
    "Split from another claim, and not checked yet. Its next post, or `claimstream recheck`, checks it."
)
_MOST_POSTS = 1000


@retried
def split_claim(
    database: Database,
    claim_id: str,
    post_numbers: Collection[int],
    *,
    reviewer: str,
    text: str | None = None,
    note: str | None = None,
    revision: int | None = None,
) -> str:
    """Move the posts, and every copy of them, to a new claim. Returns its id.

    Later copies of the whole post follow. A post that only shares a sentence with it does not.
    """
    if not 0 < len(post_numbers) <= _MOST_POSTS:
        raise UsageError(f"Choose from 1 to {_MOST_POSTS:,} posts to split out. Their copies move with them.")
    with database.write() as transaction:
        work_alone(transaction)
        source = lock_as_seen(transaction, claim_id, revision)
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
            claims.insert(),
            {
                "id": new_id,
                **text_columns(wording),
                "typed_for": chosen[0].wording,
                "last_seen_at": transaction.now,
                **kept,
            },
        )
        index_words(transaction, {new_id: wording})
        worded_from = select(post_claims.c.post).where(of_source, post_claims.c.wording == source.text)
        before = {"worded_from": transaction.scalar(worded_from.limit(1))}
        transaction.execute(
            update(post_claims).where(of_source, moving).values(claim_id=new_id, sentence_key=None)
        )
        reword(transaction, [source.id])
        _start_unchecked(transaction, unsettled(wording, NOT_CHECKED_YET), new_id)
        transaction.log(ChangeKind.CLAIM, [new_id])
        record_act(transaction, Action.SPLIT, source.id, new_id, reviewer=reviewer, note=note, before=before)
        return new_id


def unsplit(transaction: Transaction, split: Row[Any]) -> None:
    """Take back a row of `reviews`. The claim regains its text, unless that was from a post that is gone."""
    fold(transaction, split.other_claim_id, split.claim_id)
    worded_from = (split.before or {}).get("worded_from")
    wording = select(post_claims.c.wording).where(
        post_claims.c.claim_id == split.claim_id, post_claims.c.post == worded_from
    )
    if text := transaction.scalar(wording):
        set_text(transaction, lock_claims(transaction, [split.claim_id])[split.claim_id], text)
    reword(transaction, [split.claim_id])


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
