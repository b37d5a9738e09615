"""Claims in order of spread, growth, recency or doubt, a page at a time.

Counting distinct accounts reads every post of the window, so the top of a ranking that was slow to count is
remembered for a while. Verdicts and texts are always read afresh.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from threading import Lock, Thread
from time import monotonic

from sqlalchemy import func, select

from claimstream.errors import UnavailableError, UsageError
from claimstream.schemas.claims import ClaimFilter, ClaimPage, Order, RankedClaim
from claimstream.store.claims.lookup import CURRENT, REVIEW_NOTE, claim_of, home_of, in_chunks
from claimstream.store.database import Database
from claimstream.store.reports.spread import Place, Reach, count_reach, narrowing
from claimstream.store.tables import claims, post_claims, verdicts
from claimstream.store.transaction import Transaction

ALL_CLAIMS = ClaimFilter()

_TOP = 2000
_MOST_TOPS = 32
_SLOW_SECONDS = 0.1
# Renewing a top takes a tenth of the time at most. One that has expired is not shown meanwhile.
_RENEW_AFTER_COSTS = 10
_EXPIRY_SECONDS = 120
_CURSOR = re.compile(r"(-?\d{1,18})\.([\w-]{1,64})", re.ASCII)


@dataclass(frozen=True, slots=True)
class _Top:
    reaches: list[Reach]
    counted_at: float
    cost: float


class Ranking:
    """Safe to share between threads. Keep one for the life of a process."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._tops: dict[ClaimFilter, _Top] = {}
        self._keeping = Lock()
        self._renewing = Lock()

    def page(self, only: ClaimFilter = ALL_CLAIMS, *, after: str | None = None, limit: int = 50) -> ClaimPage:
        """Pass a page's `after` to get the next."""
        place = _read_cursor(after) if after else None
        top = None if only.ids else self._top(only)
        with self._database.read() as transaction:
            found = list(islice(_matching(transaction, top or [], only, place), limit + 1))
            if top is None or (len(found) <= limit and len(top) == _TOP):
                found = count_reach(transaction, only, place, limit + 1)
            ranked = _describe(transaction, found[:limit], bool(only.window) or only.order is Order.GROWTH)
        return ClaimPage(ranked, "{}.{}".format(*found[limit - 1].place) if len(found) > limit else None)

    def one(self, claim_id: str, window: timedelta | None = None) -> RankedClaim | None:
        """A merged claim's id gives the claim that stands for it. None if no post makes the claim."""
        with self._database.read() as transaction:
            if (home := home_of(transaction, claim_id)) is None:
                return None
            found = count_reach(transaction, ClaimFilter(window=window, ids=(home,)), None, 1)
            return next(iter(_describe(transaction, found or [Reach(home)], bool(window))), None)

    def _top(self, only: ClaimFilter) -> list[Reach]:
        whole = ClaimFilter(**only.model_dump(include={"window", "until", "source", "order", "dated"}))
        top = self._tops.get(whole)
        if top is None or (age := monotonic() - top.counted_at) > _EXPIRY_SECONDS:
            return self._count(whole)
        if age > _RENEW_AFTER_COSTS * top.cost and self._renewing.acquire(blocking=False):
            Thread(target=self._renew, args=[whole], name="ranking", daemon=True).start()
        return top.reaches

    def _renew(self, whole: ClaimFilter) -> None:
        try:
            with suppress(UnavailableError):  # the next page meets the same outage, and reports it
                self._count(whole)
        finally:
            self._renewing.release()

    def _count(self, whole: ClaimFilter) -> list[Reach]:
        with self._database.read() as transaction:
            start = monotonic()
            reaches = count_reach(transaction, whole, None, _TOP)
            cost = monotonic() - start
        with self._keeping:
            self._tops.pop(whole, None)
            if cost > _SLOW_SECONDS and len(reaches) == _TOP:
                self._tops[whole] = _Top(reaches, monotonic(), cost)
            if len(self._tops) > _MOST_TOPS:
                del self._tops[next(iter(self._tops))]
        return reaches


def _read_cursor(after: str) -> Place:
    if not (parts := _CURSOR.fullmatch(after)):
        raise UsageError("`after` is not a cursor. Pass the one that the previous page gave, unchanged.")
    return int(parts[1]), parts[2]


def _matching(
    transaction: Transaction, top: list[Reach], only: ClaimFilter, after: Place | None
) -> Iterator[Reach]:
    """Asks about a chunk at a time. Given the whole top, a planner would rather search every claim."""
    rest = [reach for reach in top if reach.spread >= only.min_spread and (not after or reach.place < after)]
    if not (conditions := list(narrowing(only))):
        yield from rest
        return
    query = select(claims.c.id).select_from(CURRENT).where(*conditions)
    for some in in_chunks(rest):
        kept = set(transaction.scalars(query.where(claims.c.id.in_([reach.claim_id for reach in some]))))
        yield from (reach for reach in some if reach.claim_id in kept)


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
    query = select(claims.c.text, claims.c.revision, REVIEW_NOTE.label("note"), verdicts, *ends).select_from(
        CURRENT
    )
    rows = {
        row.claim_id: row
        for ids in in_chunks(reach.claim_id for reach in reaches)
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
            revision=row.revision,
        )
        for reach in reaches
        if (row := rows.get(reach.claim_id))
    )
