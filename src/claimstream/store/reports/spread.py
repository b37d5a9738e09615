"""Counting how far claims and narratives have spread. An account counts once, however often it posts."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    FromClause,
    Subquery,
    case,
    cast,
    exists,
    extract,
    false,
    func,
    literal,
    select,
    true,
    tuple_,
    union_all,
)

from claimstream.schemas.claims import ClaimFilter, Order
from claimstream.schemas.jobs import JobKind
from claimstream.schemas.results import Basis, Verdict
from claimstream.store.claims.lookup import CURRENT
from claimstream.store.narratives.lookup import is_member
from claimstream.store.searching import hashtags, search_terms
from claimstream.store.tables import (
    HAS_TIME,
    SPREADS_CLAIM,
    SPREADS_NARRATIVE,
    claims,
    jobs,
    post_claims,
    posts,
    reposts,
    verdicts,
)
from claimstream.store.transaction import Transaction

_DAWN = datetime(1, 1, 2, tzinfo=UTC)
DAY = timedelta(days=1)
_IS_DISPUTED = claims.c.disputed_by.is_not(None)
# More than any spread can score, so that a disputed claim leads the review queue.
_HEAD_START = case((_IS_DISPUTED, 10**15), else_=0)
# An unsettled claim needs a reviewer as much as a coin toss does, however sure the models are that it is so.
_DOUBT = case(
    (_IS_DISPUTED, 1.0),
    (verdicts.c.basis == Basis.REVIEW.value, 0.0),
    (verdicts.c.verdict.in_([Verdict.CONFLICTING.value, Verdict.NOT_ENOUGH_EVIDENCE.value]), 0.5),
    else_=1 - verdicts.c.confidence,
)

Place = tuple[int, str]


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """What is ranked: claims, or narratives."""

    of_claim: ColumnElement[str]  # its id, in a claim's row
    mentions: FromClause
    of_mention: ColumnElement[str]  # its id, in a row of `mentions`
    spreads: ColumnElement[bool]  # whether a mention adds to its spread


_joined = claims.alias("joined")
CLAIMS = Unit(claims.c.id, post_claims, post_claims.c.claim_id, SPREADS_CLAIM)
NARRATIVES = Unit(
    claims.c.narrative_id,
    post_claims.join(_joined, (_joined.c.id == post_claims.c.claim_id) & _joined.c.narrative_id.is_not(None)),
    _joined.c.narrative_id,
    SPREADS_NARRATIVE,
)


@dataclass(frozen=True, slots=True)
class Reach:
    id: str
    score: int = 0
    spread: int = 0
    previous_spread: int = 0
    posts: int = 0
    reposts: int = 0
    questions: int = 0

    @property
    def place(self) -> Place:
        """A ranking runs from the highest place to the lowest."""
        return self.score, self.id


def count_reach(
    transaction: Transaction,
    only: ClaimFilter,
    after: Place | None,
    limit: int | None,
    unit: Unit = CLAIMS,
    among: Collection[str] | None = None,
) -> list[Reach]:
    """A caller that has already chosen what to count gives `among`, which stands in for `narrowing`."""
    if transaction.is_postgres:
        # At the default 4 MB the sums spill to disk, and compiling the query takes longer than running it.
        transaction.execute(
            select(func.set_config("work_mem", "64MB", True), func.set_config("jit", "off", True))
        )
    totals = _totals(only, transaction.now, unit, _chosen(only, unit, among))
    doubt = (
        select(totals.c.spread * func.max(_DOUBT) * 1000 + func.max(_HEAD_START))
        .select_from(CURRENT)
        .where(unit.of_claim == totals.c.id)
        .scalar_subquery()
    )
    score = cast(
        {
            Order.SPREAD: totals.c.spread,
            Order.GROWTH: totals.c.spread - totals.c.previous_spread,
            Order.NEWEST: extract("epoch", totals.c.newest),
            Order.DOUBT: doubt,
        }[only.order],
        BigInteger,
    )
    counts = (totals.c[name] for name in ("spread", "previous_spread", "posts", "reposts", "questions"))
    query = select(totals.c.id, score.label("score"), *counts).where(totals.c.spread >= only.min_spread)
    if after:
        query = query.where(tuple_(score, totals.c.id) < tuple_(literal(after[0], BigInteger), after[1]))
    rows = transaction.execute(query.order_by(score.desc(), totals.c.id.desc()).limit(limit))
    return [Reach(row.id, *map(int, row[1:])) for row in rows]


def times_read(only: ClaimFilter, now: datetime) -> list[ColumnElement[bool]]:
    """The conditions on the mentions that `count_reach` reads: the window's, and those of the one before."""
    until, window = _period(only, now)
    return _between(post_claims.c.posted_at, until - 2 * window if window else None, only.until)


def in_period(only: ClaimFilter, now: datetime) -> list[ColumnElement[bool]]:
    """The conditions on the mentions that `count_reach` counts in the filter's window."""
    until, window = _period(only, now)
    return _of_source(only) + _posted_from(only, until - window if window else None)


def narrowing(only: ClaimFilter, unit: Unit) -> Iterator[ColumnElement[bool]]:
    """The conditions on a claim and its current verdict. They leave claims out, and change no count."""
    if only.ids:
        yield unit.of_claim.in_(only.ids)
    if only.narrative_id is not None:
        yield is_member(only.narrative_id)
    if only.verdicts:
        yield verdicts.c.verdict.in_([verdict.value for verdict in only.verdicts])
    if only.reviewed is not None:
        is_review = verdicts.c.basis == Basis.REVIEW.value
        if only.reviewed:
            # The second half is always true. It gives a planner an index from the reviews to their claims.
            yield is_review & (verdicts.c.claim_id == claims.c.id)
        else:  # in order of doubt this is the review queue, to which a disputed review returns
            yield ~is_review | _IS_DISPUTED if only.order is Order.DOUBT else ~is_review
    if only.without_opinion:
        yield (verdicts.c.basis == Basis.EVIDENCE.value) & verdicts.c.as_of.is_(None)
        yield verdicts.c.opinion.is_(None) & verdicts.c.explained_by.is_(None) & claims.c.obstacle.is_(None)
        yield ~exists().where(jobs.c.kind == JobKind.SECOND_OPINION.value, jobs.c.subject == claims.c.id)
    yield from map(_has_term, search_terms(only.search or ""))


def _has_term(term: str) -> ColumnElement[bool]:
    """A claim's text has lost its posts' hashtags, so those are looked for in the posts."""
    in_text = claims.c.searchable.contains(term, autoescape=True)
    if not term.startswith("#"):
        return in_text
    tagged = post_claims.alias()
    has_tag = tagged.c.hashtags.contains(hashtags(term) or term, autoescape=True)
    return in_text | claims.c.id.in_(select(tagged.c.claim_id).where(has_tag))


def _period(only: ClaimFilter, now: datetime) -> tuple[datetime, timedelta | None]:
    until = only.until or now
    return until, only.window and min(only.window, (until - _DAWN) / 3)


def _chosen(only: ClaimFilter, unit: Unit, among: Collection[str] | None) -> list[ColumnElement[bool]]:
    """The conditions on the mentions to count, apart from their time."""
    chosen = _of_source(only)
    if among is not None:
        chosen.append(unit.of_mention.in_(among))
    elif conditions := list(narrowing(only, unit)):
        # Named, so that a search reads the claims once, and not again for reposts.
        narrowed = select(unit.of_claim.label("id")).select_from(CURRENT).where(*conditions).cte("narrowed")
        chosen.append(unit.of_mention.in_(select(narrowed.c.id)))
    return chosen


def _totals(only: ClaimFilter, now: datetime, unit: Unit, chosen: list[ColumnElement[bool]]) -> Subquery:
    until, window = _period(only, now)
    since = until - window if window else _DAWN
    mention = _mentions(only, since - window if window else None, unit, chosen).c
    is_recent = mention.posted_at >= since
    # All time has no period before it, so there growth is the accounts that are new within a day.
    earlier = since if window else max(until, _DAWN) - DAY
    time = case(
        (mention.has_time, mention.posted_at), else_=literal(_DAWN - DAY, post_claims.c.posted_at.type)
    )
    account = (
        select(
            mention.id,
            mention.asserts,
            func.min(time).label("first"),
            func.max(mention.posted_at).label("last"),
            func.max(time).label("newest"),
            func.count().filter(is_recent, ~mention.is_repost).label("posts"),
            func.count().filter(is_recent, mention.is_repost).label("reposts"),
        )
        .group_by(mention.id, mention.account, mention.asserts)
        .subquery()
        .c
    )
    return (
        select(
            account.id,
            func.count().filter(account.asserts, account.last >= since).label("spread"),
            func.count().filter(account.asserts, account.first < earlier).label("previous_spread"),
            func.sum(case((account.asserts, account.posts), else_=0)).label("posts"),
            func.sum(account.reposts).label("reposts"),
            func.sum(case((account.asserts, 0), else_=account.posts)).label("questions"),
            func.max(account.newest).label("newest"),
        )
        .group_by(account.id)
        .having(true() if only.ids else func.max(account.last) >= since)
        .subquery()
    )


def _mentions(
    only: ClaimFilter, start: datetime | None, unit: Unit, chosen: list[ColumnElement[bool]]
) -> Subquery:
    """Every post of the chosen claims or narratives, and every repost of a post that asserts one."""
    link = post_claims.c
    mention = select(unit.of_mention.label("id"), unit.spreads.label("asserts"))
    # A period has left out the undated already.
    has_time = HAS_TIME if only.dated and not (start or only.until) else true()
    return union_all(
        mention.add_columns(
            link.account, link.posted_at, false().label("is_repost"), has_time.label("has_time")
        )
        .select_from(unit.mentions)
        .where(*chosen, *_posted_from(only, start)),
        mention.add_columns(reposts.c.account, reposts.c.posted_at, true(), true())
        .select_from(unit.mentions.join(reposts, link.post == reposts.c.post))
        .where(unit.spreads, *chosen, *_between(reposts.c.posted_at, start, only.until)),
    ).subquery()


def _of_source(only: ClaimFilter) -> list[ColumnElement[bool]]:
    of_source = select(posts).where(posts.c.number == post_claims.c.post, posts.c.source == only.source)
    return [] if only.source is None else [of_source.exists()]


def _posted_from(only: ClaimFilter, start: datetime | None) -> list[ColumnElement[bool]]:
    in_time = _between(post_claims.c.posted_at, start, only.until)
    return [HAS_TIME, *in_time] if in_time and only.dated else in_time


def _between(
    time: ColumnElement[datetime], start: datetime | None, end: datetime | None
) -> list[ColumnElement[bool]]:
    return [*([time >= start] if start else []), *([time < end] if end else [])]
