"""Finding the claims of earlier copies of a post, or of one of its sentences."""

import json
from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, date, datetime, time
from typing import Any

from sqlalchemy import CTE, Column, Row, String, cast, column, exists, func, literal, select, values

from claimstream.schemas.claims import StoredMention
from claimstream.schemas.faults import Fault
from claimstream.schemas.results import PostStance
from claimstream.store.claims.lookup import in_chunks
from claimstream.store.tables import post_claims, posts, reviews
from claimstream.store.transaction import Transaction

_MENTIONS = (
    select(post_claims, posts.c.claim_score)
    .join_from(post_claims, posts, posts.c.number == post_claims.c.post)
    .order_by(post_claims.c.position)
)


def mentions_by_text(transaction: Transaction, keys: Collection[str]) -> dict[str, list[StoredMention]]:
    """For each cleaned text that is known, the mentions of its latest copy, main claim first."""
    return _latest(transaction, post_claims.c.text_key, keys)


def mentions_by_sentence(transaction: Transaction, keys: Collection[str]) -> dict[str, StoredMention]:
    return {key: some[0] for key, some in _latest(transaction, post_claims.c.sentence_key, keys).items()}


def reviewed_mentions(
    transaction: Transaction, copies: Collection[tuple[str, date | None]]
) -> dict[tuple[str, date | None], list[StoredMention]]:
    """For each `Post.copy_key`, the mentions of the latest copy whose claim a person has acted on.

    With a day, only copies that were posted on that day count.
    """
    claim_ids = _reviewed_claims(transaction, {key for key, _ in copies})
    found = {}
    for key, day in copies:
        if key not in claim_ids:
            continue
        latest = select(func.max(post_claims.c.post)).where(
            post_claims.c.copy_key == key, post_claims.c.claim_id.in_(claim_ids[key])
        )
        if day:
            start, end = (datetime.combine(day, moment, UTC) for moment in (time.min, time.max))
            latest = latest.where(post_claims.c.posted_at.between(start, end))
        if rows := transaction.execute(
            _MENTIONS.where(post_claims.c.post == transaction.scalar(latest))
        ).all():
            found[key, day] = list(map(_mention, rows))
    return found


def _reviewed_claims(transaction: Transaction, keys: Collection[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for some in in_chunks(keys):
        # Steps down the index from one claim of a key to the next. DISTINCT would read every viral copy.
        start = select(_asked(transaction, some).c.key, cast(literal(""), String).label("claim_id"))
        made = start.cte("made", recursive=True)
        following = select(func.min(post_claims.c.claim_id)).where(
            post_claims.c.copy_key == made.c.key, post_claims.c.claim_id > made.c.claim_id
        )
        step = cast(following.correlate(made).scalar_subquery(), String)
        made = made.union_all(select(made.c.key, step).where(made.c.claim_id.is_not(None)))
        is_reviewed = exists().where(reviews.c.claim_id == made.c.claim_id) | exists().where(
            reviews.c.other_claim_id == made.c.claim_id
        )
        for row in transaction.execute(select(made).where(is_reviewed)):
            found[row.key].append(row.claim_id)
    return dict(found)


def _latest(
    transaction: Transaction, key: Column[Any], keys: Collection[str]
) -> dict[str, list[StoredMention]]:
    found = defaultdict(list)
    for some in in_chunks(set(keys)):
        # One step down the index for each key. Grouping by key would read every copy of a viral post.
        asked = _asked(transaction, some)
        latest = (
            select(func.max(post_claims.c.post)).where(key == asked.c.key).correlate(asked).scalar_subquery()
        )
        rows = transaction.execute(
            select(asked.c.key, post_claims, posts.c.claim_score)
            .join_from(asked, post_claims, (key == asked.c.key) & (post_claims.c.post == latest))
            .join(posts, posts.c.number == post_claims.c.post)
            .order_by(post_claims.c.position)
        )
        for row in rows:
            found[row.key].append(_mention(row))
    return dict(found)


def _asked(transaction: Transaction, keys: list[str]) -> CTE:
    if transaction.is_postgres:
        return values(column("key", String), name="asked").data([(key,) for key in keys]).cte("asked")
    # One parameter for all the keys, since a statement with VALUES is compiled again for each batch.
    listed = func.json_each(json.dumps(keys)).table_valued(column("value", String))
    return select(listed.c.value.label("key")).cte("asked")


def _mention(row: Row[Any]) -> StoredMention:
    stance, fallback = PostStance(row.post_stance), row.fallback and Fault(row.fallback)
    keys = row.copy_key, row.text_key, row.sentence_key
    return StoredMention(row.claim_id, row.wording, stance, fallback, *keys, row.claim_score)
