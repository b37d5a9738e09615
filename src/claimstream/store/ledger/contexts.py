"""A post's context: the text of the post that it answers or quotes, for as long as that is not erased."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, exists, or_, select, update

from claimstream.english.words import WORD
from claimstream.schemas.claims import DENIAL
from claimstream.schemas.events import Lane
from claimstream.schemas.posts import Post, platform_key
from claimstream.schemas.results import Status
from claimstream.schemas.values import digest
from claimstream.store.claims.wording import unlink_posts
from claimstream.store.ledger.states import CHUNK, PostRows, among, locking, move, queued
from claimstream.store.locks import work_alone
from claimstream.store.searching import searchable
from claimstream.store.tables import post_claims, posts, tombstones
from claimstream.store.transaction import Transaction

NO_CONTEXT = dict.fromkeys(["context", "context_id", "parent", "context_key"])


def quote_key(text: str) -> str:
    """On which a post meets a context that quotes it with no id."""
    return digest("quoted", *text.split())


def names_of(row: Row[Any]) -> set[str]:
    """The digests by which a reply can name this stored post as its `parent`."""
    return {row.key, row.alias or row.key} if row.platform else {_row_name(row.source, row.post_id)}


def context_columns(transaction: Transaction, new: Sequence[Post], limit: int) -> list[dict[str, Any]]:
    """For each arriving post, what to store of its context: nothing, if that is an erased post."""
    parents = _stored_parents(transaction, new)
    erased = {name for name, text in parents.items() if text is None}
    if keys := {quote_key(post.context) for post in new if post.context}:
        erased.update(transaction.scalars(select(posts.c.erased_key).where(posts.c.erased_key.in_(keys))))
    if names := {name for post in new if (name := _parent_name(post))}:
        erased.update(transaction.scalars(select(tombstones.c.key).where(tombstones.c.key.in_(names))))

    def columns(post: Post) -> dict[str, Any]:
        parent, key = _parent_name(post), post.context and quote_key(post.context)
        # Two posts can have one text. A reply to the one that stands keeps it.
        if parent in erased or (key in erased and not parents.get(parent or "")):
            return NO_CONTEXT
        context = _cut(post, post.context, limit)
        return {"context": context, "context_id": post.context_id, "parent": parent, "context_key": key}

    return list(map(columns, new))


def with_stored_parents(transaction: Transaction, taken: Sequence[Post], limit: int) -> tuple[Post, ...]:
    """A post that has only a `context_id` gets that post's text as its context."""
    parents = _stored_parents(transaction, [post for post in taken if not post.context])
    return tuple(
        post.model_copy(update={"context": _cut(post, post.context or parents.get(name), limit)})
        if (name := _parent_name(post))
        else post
        for post in taken
    )


def erase_as_context(transaction: Transaction, names: Collection[str], keys: Collection[str] = ()) -> int:
    """Clear the context of posts that name one of these parents, or quote a text with one of these keys."""
    cleared = _clear(transaction, posts.c.parent.in_(names)) if names else 0
    if keys:
        other = posts.alias()
        is_parent = or_(other.c.key == posts.c.parent, other.c.alias == posts.c.parent)
        is_row = (other.c.post_id == posts.c.context_id) & (other.c.source == posts.c.source)
        stands = (exists().where(one, other.c.text.is_not(None)) for one in (is_parent, is_row))
        cleared += _clear(transaction, posts.c.context_key.in_(keys) & ~or_(*stands))
    return cleared


def _clear(transaction: Transaction, where: ColumnElement[bool]) -> int:
    """A post whose claim may hold words of its context, or that a worker has read, is checked again."""
    cleared = 0
    while numbers := transaction.scalars(select(posts.c.number).where(where).limit(CHUNK)):
        work_alone(transaction)
        rows = transaction.execute(locking(posts.c.number.in_(numbers)).add_columns(posts.c.token)).all()
        transaction.execute(update(posts).where(among(rows)).values(NO_CONTEXT))
        borrowing = _borrowing(transaction, rows)
        again = [row for row in rows if row.token or row.number in borrowing]
        move(transaction, again, queued(transaction, Lane.BACKFILL))
        unlink_posts(transaction, again)
        cleared += len(rows)
    return cleared


def _borrowing(transaction: Transaction, rows: PostRows) -> set[int]:
    """The posts that have a claim with a word that is not in their own text."""
    worded = select(posts.c.number, posts.c.text, post_claims.c.wording).join_from(posts, post_claims)
    return {
        row.number
        for row in transaction.execute(worded.where(among(rows), posts.c.status == Status.CHECKED.value))
        if _words((row.wording or "").removeprefix(DENIAL)) - _words(row.text)
    }


def _words(text: str) -> set[str]:
    return set(WORD.findall(searchable(text)))


def _stored_parents(transaction: Transaction, replies: Sequence[Post]) -> dict[str, str | None]:
    """By its name, the text of each parent that is stored, or None if it is erased."""
    keys = {name for post in replies if post.platform and (name := _parent_name(post))}
    ids = {post.context_id for post in replies if not post.platform and _parent_name(post)}
    wanted = [posts.c.key.in_(keys), posts.c.alias.in_(keys)] if keys else []
    wanted += [posts.c.post_id.in_(ids)] if ids else []
    if not wanted:
        return {}
    columns = (posts.c[name] for name in ("number", "key", "alias", "platform", "source", "post_id", "text"))
    rows = sorted(transaction.execute(select(*columns).where(or_(*wanted))), key=lambda row: row.number)
    return {name: row.text for row in rows for name in names_of(row)}


def _parent_name(post: Post) -> str | None:
    if post.context_id in (None, post.id):
        return None
    parent = str(post.context_id)
    if post.platform == "reddit-comment" and parent.startswith("t3_"):  # a top-level comment's submission
        return platform_key("reddit", parent.removeprefix("t3_"))
    return platform_key(post.platform, parent) if post.platform else _row_name(post.source, parent)


def _row_name(source: str | None, post_id: str) -> str:
    """A file's ids hold only within that file."""
    return digest("row of", source or "", post_id)


def _cut(post: Post, context: str | None, limit: int) -> str | None:
    return (context or "")[: max(limit - len(post.text), 0)] or None
