"""Every claim of a selection of posts, with how far it spread among them."""

from collections.abc import Iterator

from sqlalchemy import func, select

from claimstream.schemas.exports import ClaimTotals
from claimstream.schemas.ledger import ResultFilter
from claimstream.store.claims.lookup import CURRENT, REVIEW_NOTE, claim_of, versions_of
from claimstream.store.database import PAGE, Database
from claimstream.store.reports.results import conditions
from claimstream.store.tables import SPREADS_CLAIM, claims, post_claims, posts, reposts, verdicts
from claimstream.store.transaction import Transaction


def stream_claim_totals(database: Database, only: ResultFilter) -> Iterator[ClaimTotals]:
    """In order of id, with no transaction held while the caller works. `only.verdict` is the claim's own."""
    after = ""
    while True:
        with database.read() as transaction:
            ids = transaction.scalars(
                select(claims.c.id).where(claims.c.id > after).order_by(claims.c.id).limit(PAGE)
            )
            page = _totals(transaction, ids, only)
        yield from page
        if len(ids) < PAGE:
            return
        after = ids[-1]


def _totals(transaction: Transaction, ids: list[str], only: ResultFilter) -> list[ClaimTotals]:
    claim_id = post_claims.c.claim_id
    by_claim = (
        select(claim_id)
        .join_from(post_claims, posts, posts.c.number == post_claims.c.post)
        .where(claim_id.in_(ids), *conditions(only.model_copy(update={"verdict": None})))
        .group_by(claim_id)
    )
    spread = by_claim.add_columns(
        func.count().filter(SPREADS_CLAIM).label("posts"),
        func.count().filter(~SPREADS_CLAIM).label("questions"),
        func.count(post_claims.c.account.distinct()).filter(SPREADS_CLAIM).label("accounts"),
        func.min(post_claims.c.posted_at).label("first_posted_at"),
        func.max(post_claims.c.posted_at).label("last_posted_at"),
    )
    spreads = {row.claim_id: row._asdict() for row in transaction.execute(spread)}
    reposted = by_claim.add_columns(func.count().label("reposts")).join(
        reposts, reposts.c.post == posts.c.number
    )
    repost_counts = {row.claim_id: row.reposts for row in transaction.execute(reposted.where(SPREADS_CLAIM))}
    current = (
        select(claims.c.text, claims.c.narrative_id, verdicts, REVIEW_NOTE.label("note"))
        .select_from(CURRENT)
        .where(
            claims.c.id.in_(spreads), *([verdicts.c.verdict == only.verdict.value] if only.verdict else [])
        )
        .order_by(claims.c.id)
    )
    return [
        ClaimTotals(
            **dict(claim_of(row)) | spreads[row.claim_id],
            reposts=repost_counts.get(row.claim_id, 0),
            versions=versions_of(row),
            review_note=row.note,
            narrative_id=row.narrative_id,
        )
        for row in transaction.execute(current)
    ]
