"""Finding a claim's posts, claims like it, and evidence, for people to look through."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import String, case, desc, func, literal, or_, select, tuple_

from claimstream.english.words import WORD
from claimstream.schemas.evidence import FactCheck, Passage
from claimstream.store.claims.lookup import IS_STANDING, text_to_search
from claimstream.store.database import Database
from claimstream.store.evidence.items import CONTENT, item_of
from claimstream.store.tables import claims, post_claims, posts, reposts
from claimstream.store.tables import evidence_items as items

_MOST_WORDS = 12
_KEY_WORDS = 6


@dataclass(frozen=True, slots=True)
class PostedMention:
    """A post that makes a claim, as a page shows it."""

    number: int
    key: str
    post_id: str
    text: str
    author: str | None
    url: str | None
    source: str | None
    posted_at: datetime
    dated: bool
    post_stance: str
    looked_up: bool
    reposts: int


def find_mentions(database: Database, claim_id: str, *, after: int | None, limit: int) -> list[PostedMention]:
    """Newest first. `after` is the number of the last one on the page before."""
    order = (post_claims.c.posted_at, post_claims.c.post)
    shown = ("posted_at", "dated", "post_stance", "looked_up")
    theirs = select(post_claims.c.post, *(post_claims.c[name] for name in shown)).where(
        post_claims.c.claim_id == claim_id
    )
    with database.read() as transaction:
        if after is not None and (
            last := transaction.execute(theirs.where(post_claims.c.post == after)).first()
        ):
            theirs = theirs.where(tuple_(*order) < (last.posted_at, last.post))
        page = theirs.order_by(*(column.desc() for column in order)).limit(limit).subquery()
        reposted = select(func.count()).where(reposts.c.post == posts.c.number).scalar_subquery()
        columns = (posts.c[name] for name in ("number", "key", "post_id", "text", "author", "url", "source"))
        rows = transaction.execute(
            select(*columns, *(page.c[name] for name in shown), reposted.label("reposts"))
            .join_from(page, posts, posts.c.number == page.c.post)
            .order_by(page.c.posted_at.desc(), page.c.post.desc())
        )
        return [PostedMention(**row._asdict()) for row in rows]


def number_posts(database: Database, claim_id: str, post_ids: Collection[str]) -> dict[int, str]:
    """The ids of those of a claim's posts that have one of these, by the ledger's numbers."""
    query = (
        select(posts.c.number, posts.c.post_id)
        .join(post_claims, post_claims.c.post == posts.c.number)
        .where(post_claims.c.claim_id == claim_id, posts.c.post_id.in_(post_ids))
    )
    with database.read() as transaction:
        return {row.number: row.post_id for row in transaction.execute(query.order_by(posts.c.number))}


def find_alike(database: Database, text: str, *, but: str, limit: int, latest: int | None) -> list[str]:
    """The ids of the claims that share most of the text's longest words, best first.

    With `latest`, only so many claims are read: those that were seen last.
    """
    words = sorted({word.lower() for word in WORD.findall(text)}, key=lambda word: (-len(word), word))[
        :_KEY_WORDS
    ]
    # Lowered once a row: Postgres would otherwise merge the subquery, and lower it again for each word.
    standing = (
        select(claims.c.id, func.lower(text_to_search(words), type_=String).label("text"))
        .where(claims.c.id != but, IS_STANDING)
        .order_by(claims.c.last_seen_at.desc() if latest else None)
        .limit(latest)
        .offset(0)
        .subquery()
    )
    shared = sum(
        (case((standing.c.text.contains(word, autoescape=True), 1), else_=0) for word in words), literal(0)
    )
    best = select(standing.c.id, shared.label("shared")).order_by(desc("shared"), standing.c.id).limit(limit)
    with database.read() as transaction:
        return [row.id for row in transaction.execute(best) if row.shared > len(words) // 4]


def find_evidence(
    database: Database, words: str, *, after: int | None, limit: int
) -> dict[int, Passage | FactCheck]:
    """By key, newest first: the items that have every word in their text, title or publisher."""
    query = select(items.c.key, *CONTENT).order_by(items.c.key.desc()).limit(limit)
    if after is not None:
        query = query.where(items.c.key < after)
    for word in words.split()[:_MOST_WORDS]:
        columns = (items.c.text, items.c.title, items.c.publisher)
        query = query.where(or_(*(column.icontains(word, autoescape=True) for column in columns)))
    with database.read() as transaction:
        return {row.key: item_of(row) for row in transaction.execute(query)}
