"""Choosing claims by a URL's parameters, which the page, the API and their exports share."""

from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import Annotated

from fastapi import Depends, HTTPException, Query
from pydantic import BeforeValidator

from claimstream.printing import printable
from claimstream.schemas.claims import ClaimFilter, Order, RankedClaim
from claimstream.schemas.results import Verdict
from claimstream.schemas.values import Text, Value
from claimstream.web.parameters import Words
from claimstream.web.problems import invalid
from claimstream.web.site import Here

_DAY = timedelta(days=1)
_DAYS = date(1900, 1, 1), date(2999, 12, 31)
# A form sends a filter that is not in use as an empty value.
_UNLESS_EMPTY = BeforeValidator(lambda value: value or None)


class Span(StrEnum):
    HOUR = "1h"
    DAY = "24h"
    WEEK = "7d"
    MONTH = "30d"
    ALL = "all"

    @property
    def length(self) -> timedelta | None:
        hours = {Span.HOUR: 1, Span.DAY: 24, Span.WEEK: 7 * 24, Span.MONTH: 30 * 24}.get(self)
        return timedelta(hours=hours) if hours else None


class ClaimSearch(Value):
    q: str = ""
    verdict: tuple[Verdict, ...] = ()
    reviewed: bool | None = None
    source: str | None = None
    window: Span | None = None
    since: date | None = None
    until: date | None = None
    dated: bool = False
    order: Order = Order.SPREAD

    @property
    def filter(self) -> ClaimFilter:
        window, end = self.window.length if self.window else None, None
        if self.since or self.until:
            last = self.until or max(datetime.now(UTC).date(), self.since or date.min)
            window, end = (
                last + _DAY - self.since if self.since else None,
                datetime.combine(last + _DAY, time.min, UTC),
            )
        return ClaimFilter(
            window=window,
            until=end,
            dated=self.dated,
            verdicts=self.verdict,
            reviewed=self.reviewed,
            source=self.source,
            search=self.q.strip() or None,
            order=self.order,
        )

    @property
    def on_page(self) -> "ClaimSearch":
        """Pages show all time unless told otherwise, and never take an undated row for a recent one."""
        return self.model_copy(update={"window": self.window or Span.ALL, "dated": True})

    @property
    def parameters(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude_defaults=True)


async def _search(
    q: Words = "",
    verdict: Annotated[tuple[Verdict, ...], Query(description="Repeat it to allow several.")] = (),
    reviewed: Annotated[bool | None, Query(), _UNLESS_EMPTY] = None,
    source: Annotated[Text | None, Query(), _UNLESS_EMPTY] = None,
    window: Annotated[
        Span | None, Query(description="Count spread over this last stretch of time."), _UNLESS_EMPTY
    ] = None,
    since: Annotated[
        date | None, Query(description="The first day, in UTC. It outranks `window`."), _UNLESS_EMPTY
    ] = None,
    until: Annotated[
        date | None, Query(description="The last day, which is included."), _UNLESS_EMPTY
    ] = None,
    dated: Annotated[
        bool,
        Query(
            description="Leave files' undated rows out of periods, and do not count them as of their arrival."
        ),
    ] = False,
    order: Annotated[Order, Query(description="`doubt` is the order of the review queue.")] = Order.SPREAD,
) -> ClaimSearch:
    for name, day in {"since": since, "until": until}.items():
        if day and not _DAYS[0] <= day <= _DAYS[1]:
            raise invalid(f"Give a day from {_DAYS[0]} to {_DAYS[1]}.", name)
    if since and until and since > until:
        raise invalid("The first day is after the last. Swap them.", "since")
    if since or until:
        window = Span.ALL
    elif order is Order.GROWTH and window is None:
        window = Span.DAY  # growth compares a window with the one before
    period = {"window": window, "since": since, "until": until, "dated": dated}
    return ClaimSearch(q=q, verdict=verdict, reviewed=reviewed, source=source, order=order, **period)


def find_claim(site: Here, claim_id: Text) -> RankedClaim:
    if claim := site.ranking.one(claim_id):
        return claim
    raise HTTPException(
        404, f"No claim has the id {printable(claim_id, 64)}. Its posts may have been deleted."
    )


Search = Annotated[ClaimSearch, Depends(_search)]
NamedClaim = Annotated[RankedClaim, Depends(find_claim)]
