"""Finding the first places of a ranking of narratives without counting the accounts of them all.

Spread, and so growth, cannot exceed a narrative's number of posts and reposts. That ceiling is quick to read
from indexes, and a narrative whose ceiling is below a page's lowest score cannot be on the page.
"""

from sqlalchemy import desc, func, select, union_all

from claimstream.schemas.claims import ClaimFilter, Order
from claimstream.store.reports.spread import NARRATIVES, Place, Reach, count_reach, narrowing, times_read
from claimstream.store.tables import claims, post_claims, reposts
from claimstream.store.transaction import Transaction

_MOST_CANDIDATES = 2000
# Ceilings are over all time. A period with under one in this many of the mentions is quicker counted whole.
_SMALL_PERIOD = 5


def count_leaders(
    transaction: Transaction, only: ClaimFilter, after: Place | None, limit: int
) -> list[Reach]:
    """Gives what `count_reach` would."""

    def count(ids: list[str] | None) -> list[Reach]:
        return count_reach(transaction, only, after, limit, NARRATIVES, among=ids)

    if not _ceilings_help(transaction, only):
        return count(None)
    ceilings = _read_ceilings(transaction)
    ids = list(ceilings)
    # Those that may be on earlier pages, and then a page's worth.
    tried = limit + sum(ceiling >= after[0] for ceiling in ceilings.values()) if after else limit
    found = count(ids[:tried])
    lowest = found[-1].score if len(found) == limit else 0
    rivals = [id for id in ids if ceilings[id] >= lowest]
    if lowest <= 1 or len(rivals) == _MOST_CANDIDATES:  # one that has no ceiling here could be on the page
        return count(None)
    if rivals[tried:]:
        found += count(rivals[tried:])
    return sorted(found, key=lambda reach: reach.place, reverse=True)[:limit]


def _ceilings_help(transaction: Transaction, only: ClaimFilter) -> bool:
    if only.order not in (Order.SPREAD, Order.GROWTH) or only.source or list(narrowing(only, NARRATIVES)):
        return False
    if not (period := times_read(only, transaction.now)):
        return True
    mentions = transaction.scalar(select(func.count()).where(*period))
    return transaction.scalar(select(post_claims.c.post).offset(_SMALL_PERIOD * mentions).limit(1)) is None


def _read_ceilings(transaction: Transaction) -> dict[str, int]:
    """The highest first, and none that is 1.

    Most narratives have one claim, and most claims one post. Adding up only what is beyond that saves
    looking up each post's narrative.
    """
    many, beyond_one = func.count() > 1, (func.count() - 1).label("extra")
    home = claims.c.narrative_id
    repeated = select(post_claims.c.claim_id, beyond_one).group_by(post_claims.c.claim_id).having(many).cte()
    repeated = repeated.prefix_with("MATERIALIZED", dialect="postgresql")  # or each parallel worker counts it
    reposted = select(reposts.c.post, func.count().label("extra")).group_by(reposts.c.post).cte()
    extras = union_all(
        select(home, beyond_one).where(home.is_not(None)).group_by(home).having(many),
        select(home, repeated.c.extra).join_from(repeated, claims, claims.c.id == repeated.c.claim_id),
        select(home, reposted.c.extra)
        .join_from(reposted, post_claims, post_claims.c.post == reposted.c.post)
        .join(claims),
    ).subquery()
    query = (
        select(extras.c.narrative_id, (1 + func.sum(extras.c.extra)).label("ceiling"))
        .where(extras.c.narrative_id.is_not(None))
        .group_by(extras.c.narrative_id)
        .order_by(desc("ceiling"))
        .limit(_MOST_CANDIDATES)
    )
    return {row.narrative_id: int(row.ceiling) for row in transaction.execute(query)}
