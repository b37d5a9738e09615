"""Reading results. Each shows its claims' current verdicts, not those of the day that it was checked."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any

from more_itertools import chunked
from sqlalchemy import ColumnElement, Row, Select, case, func, literal_column, select, union_all

from claimstream.schemas.events import Reject
from claimstream.schemas.ledger import ResultFilter, ResultPage
from claimstream.schemas.results import Basis, Result, Status, Versions
from claimstream.schemas.values import storable
from claimstream.store.claims.lookup import claim_of
from claimstream.store.database import PAGE, Database
from claimstream.store.ledger.states import CHUNK
from claimstream.store.narratives.lookup import in_narrative
from claimstream.store.tables import claims, post_claims, posts, rejects, verdicts, versions
from claimstream.store.tables.post_rows import HAS_SHORT_SOURCE, SHORT_SOURCE
from claimstream.store.transaction import Transaction

EVERYTHING = ResultFilter()

_TIME = func.coalesce(posts.c.created_at, posts.c.accepted_at)
_POSTS = select(posts, versions.c.versions).outerjoin(versions, versions.c.key == posts.c.versions_key)

# A post that was checked as of a date keeps that verdict, until a person reviews the claim.
_current = verdicts.alias("current_verdict")
_shown = case(
    (_current.c.basis == Basis.REVIEW.value, _current.c.id),
    else_=func.coalesce(post_claims.c.verdict_id, _current.c.id),
)
LINKED_VERDICTS = (
    post_claims.join(claims)
    .join(_current, _current.c.id == claims.c.verdict_id)
    .join(verdicts, verdicts.c.id == _shown)
)


class Results:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(
        self,
        only: ResultFilter = EVERYTHING,
        *,
        after: int | None = None,
        limit: int = PAGE,
        newest_first: bool = False,
    ) -> ResultPage:
        """In order of acceptance. Pass a page's `after` to get the next."""
        number = posts.c.number
        query = _POSTS.where(*conditions(only)).order_by(number.desc() if newest_first else number)
        if after is not None:
            query = query.where(number < after if newest_first else number > after)
        elif only.since and not newest_first:
            query = query.where(number >= _first_number_since(only.since))
        found = self._read(query.limit(limit + 1))
        more = len(found) > limit
        return ResultPage(
            tuple(result for _, result in found[:limit]), found[limit - 1][0].number if more else None
        )

    def stream(self, only: ResultFilter = EVERYTHING) -> Iterator[Result]:
        """Holds no transaction while the caller works."""
        after: int | None = 0
        while after is not None:
            page = self.page(only, after=after)
            yield from page.results
            after = page.after

    def by_key(self, keys: Collection[str]) -> dict[str, Result]:
        """By `Post.key`. An unknown key is left out."""
        return {
            row.key: result
            for some in chunked(keys, CHUNK)
            for row, result in self._read(_POSTS.where(posts.c.key.in_(some)))
        }

    def by_id(self, post_id: str, *, source: str | None = None, limit: int = PAGE) -> list[Result]:
        """Newest first. Files can use one id for different posts."""
        query = _POSTS.where(posts.c.post_id == storable(post_id), *conditions(ResultFilter(source=source)))
        return [result for _, result in self._read(query.order_by(posts.c.number.desc()).limit(limit))]

    def rejects(self, limit: int = PAGE) -> list[Reject]:
        """Newest first."""
        return list(self.numbered_rejects(None, limit).values())

    def numbered_rejects(self, after: int | None, limit: int) -> dict[int, Reject]:
        """Newest first. Pass the last number as `after` to get the next page."""
        query = select(rejects).order_by(rejects.c.number.desc()).limit(limit)
        with self._database.read() as transaction:
            rows = transaction.execute(query if after is None else query.where(rejects.c.number < after))
            return {row.number: Reject(row.origin, row.line, row.reason) for row in rows}

    def _read(self, query: Select[Any]) -> list[tuple[Row[Any], Result]]:
        with self._database.read() as transaction:
            rows = transaction.execute(query).all()
            links = _read_links(transaction, [row.number for row in rows if row.status == Status.CHECKED])
        return [(row, _result(row, links.get(row.number, []))) for row in rows]


def conditions(only: ResultFilter) -> Iterator[ColumnElement[bool]]:
    if only.since:
        yield only.since <= _TIME
    if only.until:
        yield only.until > _TIME
    if only.source is not None:
        yield posts.c.source == only.source
        if len(only.source) <= SHORT_SOURCE:
            yield literal_column(HAS_SHORT_SOURCE)
    if only.status:
        yield posts.c.status == only.status.value
    if only.claim_id is not None:
        yield posts.c.number.in_(select(post_claims.c.post).where(post_claims.c.claim_id == only.claim_id))
    if only.narrative_id is not None:
        theirs = in_narrative(post_claims.c.claim_id, only.narrative_id)
        yield posts.c.number.in_(select(post_claims.c.post).where(theirs))
    if only.verdict:
        linked = select(post_claims.c.post).select_from(LINKED_VERDICTS)
        yield linked.where(
            post_claims.c.post == posts.c.number, verdicts.c.verdict == only.verdict.value
        ).exists()


def _first_number_since(since: datetime) -> ColumnElement[int]:
    """Recent posts come last, and a planner that expects them anywhere would walk past all the others."""
    # `since <= _TIME`, as two ranges of the index of times. They are read only if the first post is older.
    recent = union_all(
        select(posts.c.number).where(posts.c.created_at >= since),
        select(posts.c.number).where(posts.c.created_at.is_(None), posts.c.accepted_at >= since),
    ).subquery()
    first = select(case((since <= _TIME, posts.c.number))).order_by(posts.c.number).limit(1).correlate(None)
    return func.coalesce(first.scalar_subquery(), select(func.min(recent.c.number + 0)).scalar_subquery())


def _read_links(transaction: Transaction, numbers: Sequence[int]) -> dict[int, list[Row[Any]]]:
    links = defaultdict(list)
    if numbers:
        query = select(post_claims.c.post, post_claims.c.post_stance, claims.c.text, verdicts)
        for row in transaction.execute(
            query.select_from(LINKED_VERDICTS)
            .where(post_claims.c.post.in_(numbers))
            .order_by(post_claims.c.position)
        ):
            links[row.post].append(row)
    return links


def _result(row: Row[Any], links: Sequence[Row[Any]]) -> Result:
    used = row.versions
    if used and links and (main := links[0]).models is not None:
        # The main claim's verdict can come from another post's check, or from a recheck.
        used = used | {"profile": main.profile, "models": main.models, "evidence": main.evidence_version}
    return Result(
        post_id=row.post_id,
        source=row.source,
        text=row.text,
        created_at=row.created_at,
        author=row.author,
        url=row.url,
        language=row.language,
        status=Status(row.status),
        error=row.error,
        claim_score=row.claim_score,
        fallback=row.fallback,
        claims=tuple(map(claim_of, links)),
        versions=Versions.model_validate(used) if used else None,
        timings_ms=row.timings_ms or {},
    )
