"""A claim's text is always the wording of one of its posts, or what a reviewer typed in place of one.

When the last post with that wording is erased, edited or split out, the text goes with it.
"""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Row, delete, exists, func, select, update

from claimstream.schemas.claims import DENIAL
from claimstream.schemas.ledger import ChangeKind
from claimstream.schemas.results import Status
from claimstream.store.claims.indexes import forget_words, index_words
from claimstream.store.claims.narrative_traces import forget_titles
from claimstream.store.locks import work_alone
from claimstream.store.searching import searchable
from claimstream.store.tables import claims, merged_mentions, post_claims, verdicts
from claimstream.store.transaction import Transaction


def text_columns(text: str | None) -> dict[str, Any]:
    return {"text": text, "searchable": text and searchable(text)}


def unlink_posts(transaction: Transaction, rows: Sequence[Row[Any]]) -> None:
    """Take the posts, and their words, out of their claims."""
    if numbers := [row.number for row in rows if row.status == Status.CHECKED]:
        work_alone(transaction)
        transaction.execute(delete(merged_mentions).where(merged_mentions.c.post.in_(numbers)))
        unlinking = delete(post_claims).where(post_claims.c.post.in_(numbers))
        lost = transaction.execute(unlinking.returning(post_claims.c.claim_id, post_claims.c.wording)).all()
        reword(transaction, {mention.claim_id for mention in lost})
        forget_titles(transaction, [(mention.claim_id, mention.wording) for mention in lost])


def reword(transaction: Transaction, ids: Collection[str]) -> None:
    """Mend the text of these claims and their aliases. One with no post of its own is left blank."""
    is_worded = exists().where(
        post_claims.c.claim_id == func.coalesce(claims.c.merged_into, claims.c.id),
        post_claims.c.wording == func.coalesce(claims.c.typed_for, claims.c.text),
    )
    blanking = update(claims).values(**text_columns(None), typed_for=None).returning(claims.c.id)
    aliases = claims.c.merged_into.in_(ids), claims.c.text.is_not(None)
    if blanked := transaction.scalars(blanking.where(*aliases, ~is_worded)):
        _forget_traces(transaction, blanked)
    for claim in transaction.execute(select(claims).where(claims.c.id.in_(ids), ~is_worded)).all():
        set_text(transaction, claim, _first_wording(transaction, claim))


def set_text(transaction: Transaction, claim: Row[Any], text: str | None) -> None:
    if text == claim.text:
        return
    transaction.execute(
        update(claims)
        .where(claims.c.id == claim.id)
        .values(**text_columns(text), typed_for=None, vector=None, revision=claims.c.revision + 1)
    )
    _forget_traces(transaction, [claim.id])
    index_words(transaction, {claim.id: text or ""})
    if text and claim.text:
        # The models read other words, so the next post or recheck must not reuse their verdict.
        stale = update(verdicts).where(verdicts.c.claim_id == claim.id, verdicts.c.models.is_not(None))
        transaction.execute(stale.values(holds_through=None, retrieved=None))
    transaction.log(ChangeKind.CLAIM, [claim.id])


def _forget_traces(transaction: Transaction, ids: Collection[str]) -> None:
    """Delete the indexed words and the explanations, which may repeat these claims' former texts."""
    forget_words(transaction, ids)
    explained = verdicts.c.claim_id.in_(ids), verdicts.c.explanation.is_not(None)
    transaction.execute(update(verdicts).where(*explained).values(explanation=None))


def _first_wording(transaction: Transaction, claim: Row[Any]) -> str | None:
    """The earliest wording on the claim's own side. A denial's would reverse a rumour's verdict."""
    denies = func.substr(post_claims.c.wording, 1, len(DENIAL)) == DENIAL
    wording: str | None = transaction.scalar(
        select(post_claims.c.wording)
        .where(post_claims.c.claim_id == claim.id)
        .order_by(~denies if (claim.text or "").startswith(DENIAL) else denies, post_claims.c.post)
        .limit(1)
    )
    return wording
