"""Claims in order of spread, growth, recency or doubt, a page at a time."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import func, select

from claimstream.schemas.claims import ClaimFilter, ClaimPage, Order, RankedClaim
from claimstream.store.claims.lookup import CURRENT, REVIEW_NOTE, claim_of, home_of, in_chunks
from claimstream.store.database import Database
from claimstream.store.reports.spread import CLAIMS, Reach, count_reach
from claimstream.store.reports.tops import Tops
from claimstream.store.tables import claims, post_claims, verdicts
from claimstream.store.transaction import Transaction

ALL_CLAIMS = ClaimFilter()
_TOP = 2000  # places that are remembered


class Ranking:
    """Safe to share between threads. Keep one for the life of a process."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._tops = Tops(database, CLAIMS, _TOP, count_reach)

    def page(self, only: ClaimFilter = ALL_CLAIMS, *, after: str | None = None, limit: int = 50) -> ClaimPage:
        """Pass a page's `after` to get the next."""
        reaches, following = self._tops.page(only, after, limit)
        with self._database.read() as transaction:
            has_growth = bool(only.window) or only.order is Order.GROWTH
            return ClaimPage(_describe(transaction, reaches, has_growth), following)

    def one(self, claim_id: str, window: timedelta | None = None) -> RankedClaim | None:
        """A merged claim's id gives the claim that stands for it. None if no post makes the claim."""
        with self._database.read() as transaction:
            if (home := home_of(transaction, claim_id)) is None:
                return None
            found = count_reach(transaction, ClaimFilter(window=window, ids=(home,)), None, 1)
            return next(iter(_describe(transaction, found or [Reach(home)], bool(window))), None)


def _describe(
    transaction: Transaction, reaches: Sequence[Reach], has_growth: bool
) -> tuple[RankedClaim, ...]:
    """Leaves out a claim that has been merged or emptied since it was counted."""
    theirs = post_claims.c.claim_id == claims.c.id
    ends = (
        select(end(post_claims.c.posted_at)).where(theirs, *dated).scalar_subquery().label(f"{name}_{kind}")
        for name, end in (("first", func.min), ("last", func.max))
        for kind, dated in (("dated", [post_claims.c.dated]), ("of_all", []))
    )
    own = claims.c.text, claims.c.revision, claims.c.narrative_id, claims.c.disputed_by
    query = select(*own, REVIEW_NOTE.label("note"), verdicts, *ends).select_from(CURRENT)
    rows = {
        row.claim_id: row
        for ids in in_chunks(reach.id for reach in reaches)
        for row in transaction.execute(query.where(claims.c.id.in_(ids)))
        if row.first_of_all is not None
    }
    return tuple(
        RankedClaim(
            **dict(claim_of(row)),
            spread=reach.spread,
            previous_spread=reach.previous_spread if has_growth else None,
            growth=reach.spread - reach.previous_spread if has_growth else None,
            posts=reach.posts,
            reposts=reach.reposts,
            questions=reach.questions,
            first_posted_at=row.first_dated or row.first_of_all,
            last_posted_at=row.last_dated or row.last_of_all,
            undated=row.first_dated is None,
            review_note=row.note,
            disputed=row.disputed_by is not None,
            revision=row.revision,
            narrative_id=row.narrative_id,
        )
        for reach in reaches
        if (row := rows.get(reach.id))
    )
