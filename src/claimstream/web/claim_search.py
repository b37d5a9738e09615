"""Choosing claims by a URL's parameters, which the page, the API and their exports share."""

from collections.abc import Iterator
from datetime import timedelta
from enum import StrEnum
from itertools import chain
from typing import Annotated, Literal

from fastapi import Depends, HTTPException, Query
from pydantic import BeforeValidator

from claimstream.exports import writers
from claimstream.printing import printable
from claimstream.schemas.claims import ClaimFilter, ClaimPage, Order, RankedClaim
from claimstream.schemas.results import Verdict
from claimstream.schemas.values import Text, Value
from claimstream.web.parameters import Words
from claimstream.web.site import Here, Site

_EXPORT_PAGE = 1000
_COLUMNS = (
    *("claim_id", "text", "verdict", "confidence", "basis", "reason", "spread", "growth"),
    *("posts", "reposts", "questions", "first_posted_at", "last_posted_at"),
)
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
    order: Order = Order.SPREAD

    @property
    def filter(self) -> ClaimFilter:
        return ClaimFilter(
            window=self.window.length if self.window else None,
            verdicts=self.verdict,
            reviewed=self.reviewed,
            source=self.source,
            search=self.q.strip() or None,
            order=self.order,
        )

    @property
    def parameters(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude_defaults=True)


async def _search(
    q: Words = "",
    verdict: Annotated[tuple[Verdict, ...], Query(description="Repeat it to allow several.")] = (),
    reviewed: Annotated[bool | None, Query(), _UNLESS_EMPTY] = None,
    source: Annotated[Text | None, Query(), _UNLESS_EMPTY] = None,
    window: Annotated[Span | None, Query(description="Count spread over this last stretch of time.")] = None,
    order: Annotated[Order, Query(description="`doubt` is the order of the review queue.")] = Order.SPREAD,
) -> ClaimSearch:
    if order is Order.GROWTH and not (window and window.length):
        window = Span.DAY  # growth compares a window with the one before
    return ClaimSearch(q=q, verdict=verdict, reviewed=reviewed, source=source, window=window, order=order)


def find_claim(site: Here, claim_id: Text) -> RankedClaim:
    if claim := site.ranking.one(claim_id):
        return claim
    raise HTTPException(
        404, f"No claim has the id {printable(claim_id, 64)}. Its posts may have been deleted."
    )


Search = Annotated[ClaimSearch, Depends(_search)]
NamedClaim = Annotated[RankedClaim, Depends(find_claim)]


def ranked_lately(
    site: Site, search: ClaimSearch, *, limit: int, after: str | None = None
) -> tuple[ClaimSearch, ClaimPage]:
    """With no window chosen, people see the last day or, as with an archive, all time if that is empty."""
    for window in [search.window] if search.window else [Span.DAY, Span.ALL]:
        search = search.model_copy(update={"window": window})
        if (page := site.ranking.page(search.filter, after=after, limit=limit)).claims:
            break
    return search, page


def export_claims(site: Site, search: ClaimSearch, format: Literal["jsonl", "csv"]) -> Iterator[bytes]:
    claims = _every_claim(site, search.filter)
    if format == "jsonl":
        return writers.write_jsonl(claim.model_dump(mode="json") for claim in claims)
    return writers.for_excel(
        writers.write_csv(chain([(*_COLUMNS, "evidence", "evidence_url")], map(_cells, claims)))
    )


def _every_claim(site: Site, only: ClaimFilter) -> Iterator[RankedClaim]:
    page = site.ranking.page(only, limit=_EXPORT_PAGE)
    yield from page.claims
    while page.after:
        page = site.ranking.page(only, after=page.after, limit=_EXPORT_PAGE)
        yield from page.claims


def _cells(claim: RankedClaim) -> list[str]:
    best = next(iter(claim.evidence), None)
    cited = {"evidence": best and best.text, "evidence_url": best and best.url}
    cells = {name: getattr(claim, name) for name in _COLUMNS} | cited
    return [writers.safe_cell(name, value) for name, value in cells.items()]
