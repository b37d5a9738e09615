"""Paging through a ranking of claims or of narratives.

Counting distinct accounts reads every post of the window, so the top of a ranking that was slow to count is
remembered for a while. Verdicts and texts are always read afresh.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from threading import Lock, Thread
from time import monotonic

from sqlalchemy import select

from claimstream.errors import UnavailableError, UsageError
from claimstream.schemas.claims import ClaimFilter
from claimstream.store.claims.lookup import CURRENT, in_chunks
from claimstream.store.database import Database
from claimstream.store.reports.spread import Place, Reach, Unit, count_reach, narrowing
from claimstream.store.transaction import Transaction

_FEW_CLAIMS = 500  # a filter that matches fewer needs no top
_MOST_TOPS = 32
_SLOW_SECONDS = 0.1
# Renewing a top takes a tenth of the time at most. One that has expired is not shown meanwhile.
_RENEW_AFTER_COSTS = 10
_EXPIRY_SECONDS = 120
_CURSOR = re.compile(r"(-?\d{1,18})\.([\w-]{1,64})", re.ASCII)

Count = Callable[[Transaction, ClaimFilter, Place | None, int], list[Reach]]


@dataclass(frozen=True, slots=True)
class _Top:
    reaches: list[Reach]
    counted_at: float
    cost: float


class Tops:
    """Safe to share between threads."""

    def __init__(self, database: Database, unit: Unit, size: int, count: Count) -> None:
        self._database = database
        self._unit = unit
        self._size = size
        self._count_ranking = count
        self._tops: dict[ClaimFilter, _Top] = {}
        self._keeping = Lock()
        self._renewing = Lock()

    def page(self, only: ClaimFilter, after: str | None, limit: int) -> tuple[list[Reach], str | None]:
        """A page, and the cursor of the next."""
        place = _read_cursor(after) if after else None
        found = self._find(only, place, limit + 1)
        return found[:limit], "{}.{}".format(*found[limit - 1].place) if len(found) > limit else None

    def _find(self, only: ClaimFilter, after: Place | None, limit: int) -> list[Reach]:
        with self._database.read() as transaction:
            if only.ids or only.narrative_id:
                return count_reach(transaction, only, after, limit, self._unit)
            if (few := _few_matches(transaction, only, self._unit)) is not None:
                return self._rank(transaction, few, only, after)[:limit]
        top = self._remembered(_whole(only)) or self._count(_whole(only))
        with self._database.read() as transaction:
            found = list(islice(_matching(transaction, top, only, after, self._unit), limit))
            if len(found) < limit and len(top) == self._size:
                return self._count_ranking(transaction, only, after, limit)
        return found

    def _rank(
        self, transaction: Transaction, ids: set[str], only: ClaimFilter, after: Place | None
    ) -> list[Reach]:
        """Counts only those that a remembered top lacks."""
        known = [reach for reach in self._remembered(_whole(only)) if reach.id in ids]
        rest = ids - {reach.id for reach in known}
        found = _following(known, only, after) + count_reach(transaction, only, after, None, self._unit, rest)
        return sorted(found, key=lambda reach: reach.place, reverse=True)

    def _remembered(self, whole: ClaimFilter) -> list[Reach]:
        top = self._tops.get(whole)
        if top is None or (age := monotonic() - top.counted_at) > _EXPIRY_SECONDS:
            return []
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
            reaches = self._count_ranking(transaction, whole, None, self._size)
            cost = monotonic() - start
        with self._keeping:
            self._tops.pop(whole, None)
            if cost > _SLOW_SECONDS and len(reaches) == self._size:
                self._tops[whole] = _Top(reaches, monotonic(), cost)
            if len(self._tops) > _MOST_TOPS:
                del self._tops[next(iter(self._tops))]
        return reaches


def _read_cursor(after: str) -> Place:
    if not (parts := _CURSOR.fullmatch(after)):
        raise UsageError("`after` is not a cursor. Pass the one that the previous page gave, unchanged.")
    return int(parts[1]), parts[2]


def _whole(only: ClaimFilter) -> ClaimFilter:
    """The ranking of which the filter shows a part."""
    return ClaimFilter(**only.model_dump(include={"window", "until", "source", "order", "dated"}))


def _following(top: list[Reach], only: ClaimFilter, after: Place | None) -> list[Reach]:
    return [reach for reach in top if reach.spread >= only.min_spread and (not after or reach.place < after)]


def _few_matches(transaction: Transaction, only: ClaimFilter, unit: Unit) -> set[str] | None:
    """The ids that the filter leaves, or None as soon as it is clear that many claims match."""
    if not (conditions := list(narrowing(only, unit))):
        return None
    ids = transaction.scalars(
        select(unit.of_claim).select_from(CURRENT).where(*conditions).limit(_FEW_CLAIMS)
    )
    return set(filter(None, ids)) if len(ids) < _FEW_CLAIMS else None


def _matching(
    transaction: Transaction, top: list[Reach], only: ClaimFilter, after: Place | None, unit: Unit
) -> Iterator[Reach]:
    """Asks about a chunk at a time. Given the whole top, a planner would rather search every claim."""
    rest = _following(top, only, after)
    if not (conditions := list(narrowing(only, unit))):
        yield from rest
        return
    query = select(unit.of_claim).select_from(CURRENT).where(*conditions)
    for some in in_chunks(rest):
        kept = set(transaction.scalars(query.where(unit.of_claim.in_([reach.id for reach in some]))))
        yield from (reach for reach in some if reach.id in kept)
