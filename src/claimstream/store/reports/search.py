"""Finding a claim's posts and posters, claims like it, sources and evidence, for people to look through."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import (
    ColumnElement,
    LargeBinary,
    Select,
    String,
    case,
    cast,
    desc,
    func,
    literal,
    literal_column,
    select,
    tuple_,
)

from claimstream.english.words import WORD
from claimstream.schemas.evidence import FactCheck, Passage
from claimstream.store.claims.lookup import IS_STANDING
from claimstream.store.database import PAGE, Database
from claimstream.store.evidence.items import CONTENT, item_of
from claimstream.store.searching import search_terms, searchable
from claimstream.store.tables import SPREADS_CLAIM, claims, post_claims, posts, reposts
from claimstream.store.tables import evidence_items as items
from claimstream.store.tables.post_rows import HAS_SHORT_SOURCE
from claimstream.store.transaction import Transaction

_KEY_WORDS = 6
_SHOWN = ("posted_at", "dated", "post_stance", "looked_up")
_MENTIONS = select(post_claims.c.post, *(post_claims.c[name] for name in _SHOWN))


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
    theirs = _MENTIONS.where(post_claims.c.claim_id == claim_id)
    with database.read() as transaction:
        if after is not None and (
            last := transaction.execute(theirs.where(post_claims.c.post == after)).first()
        ):
            theirs = theirs.where(tuple_(*order) < (last.posted_at, last.post))
        return _with_posts(transaction, theirs.order_by(*(column.desc() for column in order)).limit(limit))


def read_mention(transaction: Transaction, post: int, claim_id: str) -> PostedMention:
    chosen = _MENTIONS.where(post_claims.c.post == post, post_claims.c.claim_id == claim_id)
    return _with_posts(transaction, chosen)[0]


def _with_posts(transaction: Transaction, mentions: Select[Any]) -> list[PostedMention]:
    page = mentions.subquery()
    reposted = select(func.count()).where(reposts.c.post == posts.c.number).scalar_subquery()
    columns = (posts.c[name] for name in ("number", "key", "post_id", "text", "author", "url", "source"))
    rows = transaction.execute(
        select(*columns, *(page.c[name] for name in _SHOWN), reposted.label("reposts"))
        .join_from(page, posts, posts.c.number == page.c.post)
        .order_by(page.c.posted_at.desc(), page.c.post.desc())
    )
    return [PostedMention(**row._asdict()) for row in rows]


def find_posters(database: Database, claim_id: str, limit: int) -> dict[str, int]:
    """The named accounts that posted the claim most often, each with its number of posts."""
    query = (
        select(posts.c.author, func.count(posts.c.number.distinct()).label("total"))
        .join_from(post_claims, posts, posts.c.number == post_claims.c.post)
        .where(post_claims.c.claim_id == claim_id, SPREADS_CLAIM, posts.c.author.is_not(None))
        .group_by(posts.c.author)
        .order_by(desc("total"), func.min(post_claims.c.posted_at), posts.c.author)
    )
    with database.read() as transaction:
        return {row.author: row.total for row in transaction.execute(query.limit(limit))}


def list_sources(database: Database, limit: int) -> list[str]:
    """Steps down the index from one source to the next. DISTINCT would read every post."""
    found = select(cast(literal(""), String).label("source")).cte("found", recursive=True)
    following = select(func.min(posts.c.source)).where(
        literal_column(HAS_SHORT_SOURCE), posts.c.source > found.c.source
    )
    step = cast(following.correlate(found).scalar_subquery(), String)
    found = found.union_all(select(step).where(found.c.source.is_not(None)))
    with database.read() as transaction:
        return transaction.scalars(select(found.c.source).where(found.c.source != "").limit(limit))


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
    words = sorted(set(WORD.findall(searchable(text))), key=lambda word: (-len(word), word))[:_KEY_WORDS]
    standing = (
        select(claims.c.id, claims.c.searchable)
        .where(claims.c.id != but, IS_STANDING)
        .order_by(claims.c.last_seen_at.desc() if latest else None)
        .limit(latest)
        .subquery()
    )
    shared = sum(
        (case((standing.c.searchable.contains(word, autoescape=True), 1), else_=0) for word in words),
        literal(0),
    )
    best = select(standing.c.id, shared.label("shared")).order_by(desc("shared"), standing.c.id).limit(limit)
    with database.read() as transaction:
        return [row.id for row in transaction.execute(best) if row.shared > len(words) // 4]


def find_evidence(
    database: Database, words: str, *, after: int | None, limit: int
) -> dict[int, Passage | FactCheck]:
    """By key, newest first: the items that have every word and phrase in their text, title or publisher."""
    terms = search_terms(words)
    query = select(items.c.key, *CONTENT).order_by(items.c.key.desc()).limit(PAGE if terms else limit)
    query = query.where(*(_may_hold(word, database.is_postgres) for term in terms for word in term.split()))
    found: dict[int, Passage | FactCheck] = {}
    while len(found) < limit:
        with database.read() as transaction:
            rows = transaction.execute(query if after is None else query.where(items.c.key < after)).all()
        if not rows:
            break
        for row in rows:
            text = searchable(f"{row.text} {row.title or ''} {row.publisher or ''}")
            if len(found) < limit and all(term in text for term in terms):
                found[row.key] = item_of(row)
        after = rows[-1].key
    return found


def _may_hold(word: str, is_postgres: bool) -> ColumnElement[bool]:
    """A database can rule out only ASCII text, as neither knows every script's case and accents."""
    text = items.c.text + " " + func.coalesce(items.c.title, "") + " " + func.coalesce(items.c.publisher, "")
    size = func.octet_length(text) if is_postgres else func.length(cast(text, LargeBinary))
    return text.icontains(word, autoescape=True) | (size != func.length(text))
