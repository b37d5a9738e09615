"""Counting how far claims have spread. An account counts once, however often it posts or reposts."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Subquery,
    case,
    cast,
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
from claimstream.schemas.results import Basis, Verdict
from claimstream.store.claims.lookup import CURRENT
from claimstream.store.searching import hashtags, search_terms
from claimstream.store.tables import HAS_TIME, SPREADS_CLAIM, claims, post_claims, posts, reposts, verdicts
from claimstream.store.transaction import Transaction

_DAWN = datetime(1, 1, 2, tzinfo=UTC)
_DAY = timedelta(days=1)
# An unsettled claim needs a reviewer as much as a coin toss does, however sure the models are that it is so.
_DOUBT = case(
    (verdicts.c.basis == Basis.REVIEW.value, 0.0),
    (verdicts.c.verdict.in_([Verdict.CONFLICTING.value, Verdict.NOT_ENOUGH_EVIDENCE.value]), 0.5),
    else_=1 - verdicts.c.confidence,
)

Place = tuple[int, str]


@dataclass(frozen=True, slots=True)
class Reach:
    claim_id: str
    score: int = 0
    spread: int = 0
    previous_spread: int = 0
    posts: int = 0
    reposts: int = 0
    questions: int = 0

    @property
    def place(self) -> Place:
        """A ranking runs from the highest place to the lowest."""
        return self.score, self.claim_id


def count_reach(transaction: Transaction, only: ClaimFilter, after: Place | None, limit: int) -> list[Reach]:
    if transaction.is_postgres:
        # At the default 4 MB the sums spill to disk, and compiling the query takes longer than running it.
        transaction.execute(
            select(func.set_config("work_mem", "64MB", True), func.set_config("jit", "off", True))
        )
    totals = _totals(only, only.until or transaction.now)
    doubt = select(_DOUBT).select_from(CURRENT).where(claims.c.id == totals.c.claim_id).scalar_subquery()
    score = cast(
        {
            Order.SPREAD: totals.c.spread,
            Order.GROWTH: totals.c.spread - totals.c.previous_spread,
            Order.NEWEST: extract("epoch", totals.c.newest),
            Order.DOUBT: totals.c.spread * doubt * 1000,
        }[only.order],
        BigInteger,
    )
    counts = (totals.c[name] for name in ("spread", "previous_spread", "posts", "reposts", "questions"))
    query = select(totals.c.claim_id, score.label("score"), *counts).where(totals.c.spread >= only.min_spread)
    if after:
        query = query.where(
            tuple_(score, totals.c.claim_id) < tuple_(literal(after[0], BigInteger), after[1])
        )
    rows = transaction.execute(query.order_by(score.desc(), totals.c.claim_id.desc()).limit(limit))
    return [Reach(row.claim_id, *map(int, row[1:])) for row in rows]


def narrowing(only: ClaimFilter) -> Iterator[ColumnElement[bool]]:
    """The conditions on a claim and its current verdict. They leave claims out, and change no count."""
    if only.ids:
        yield claims.c.id.in_(only.ids)
    if only.verdicts:
        yield verdicts.c.verdict.in_([verdict.value for verdict in only.verdicts])
    if only.reviewed is not None:
        is_review = verdicts.c.basis == Basis.REVIEW.value
        # The second half is always true. It gives a planner an index from the few reviews to their claims.
        yield is_review & (verdicts.c.claim_id == claims.c.id) if only.reviewed else ~is_review
    yield from map(_has_term, search_terms(only.search or ""))


def _has_term(term: str) -> ColumnElement[bool]:
    """A claim's text has lost its posts' hashtags, so those are looked for in the posts."""
    in_text = claims.c.searchable.contains(term, autoescape=True)
    if not term.startswith("#"):
        return in_text
    tagged = post_claims.alias()
    has_tag = tagged.c.hashtags.contains(hashtags(term) or term, autoescape=True)
    return in_text | claims.c.id.in_(select(tagged.c.claim_id).where(has_tag))


def _totals(only: ClaimFilter, until: datetime) -> Subquery:
    window = only.window and min(only.window, (until - _DAWN) / 3)
    since = until - window if window else _DAWN
    mention = _mentions(only, since - window if window else None).c
    is_recent = mention.posted_at >= since
    # All time has no period before it, so there growth is the accounts that are new within a day.
    earlier = since if window else max(until, _DAWN) - _DAY
    time = case(
        (mention.has_time, mention.posted_at), else_=literal(_DAWN - _DAY, post_claims.c.posted_at.type)
    )
    account = (
        select(
            mention.claim_id,
            mention.asserts,
            func.min(time).label("first"),
            func.max(mention.posted_at).label("last"),
            func.max(time).label("newest"),
            func.count().filter(is_recent, ~mention.is_repost).label("posts"),
            func.count().filter(is_recent, mention.is_repost).label("reposts"),
        )
        .group_by(mention.claim_id, mention.account, mention.asserts)
        .subquery()
        .c
    )
    return (
        select(
            account.claim_id,
            func.count().filter(account.asserts, account.last >= since).label("spread"),
            func.count().filter(account.asserts, account.first < earlier).label("previous_spread"),
            func.sum(case((account.asserts, account.posts), else_=0)).label("posts"),
            func.sum(account.reposts).label("reposts"),
            func.sum(case((account.asserts, 0), else_=account.posts)).label("questions"),
            func.max(account.newest).label("newest"),
        )
        .group_by(account.claim_id)
        .having(true() if only.ids else func.max(account.last) >= since)
        .subquery()
    )


def _mentions(only: ClaimFilter, start: datetime | None) -> Subquery:
    """Every post of the chosen claims, and every repost of a post that asserts one."""
    link = post_claims.c
    chosen: list[Any] = []
    if conditions := list(narrowing(only)):
        # Named, so that a search reads the claims once, and not again for reposts.
        narrowed = select(claims.c.id).select_from(CURRENT).where(*conditions).cte("narrowed")
        chosen.append(link.claim_id.in_(select(narrowed.c.id)))
    if only.source is not None:
        chosen.append(
            select(posts).where(posts.c.number == link.post, posts.c.source == only.source).exists()
        )

    def in_time(time: ColumnElement[datetime]) -> list[Any]:
        return [*([time >= start] if start else []), *([time < only.until] if only.until else [])]

    has_time = HAS_TIME if only.dated else true()
    in_period = [has_time] if start or only.until else []
    return union_all(
        select(
            link.claim_id,
            SPREADS_CLAIM.label("asserts"),
            link.account,
            link.posted_at,
            false().label("is_repost"),
            has_time.label("has_time"),
        ).where(*chosen, *in_period, *in_time(link.posted_at)),
        select(
            link.claim_id,
            SPREADS_CLAIM.label("asserts"),
            reposts.c.account,
            reposts.c.posted_at,
            true(),
            true(),
        )
        .join_from(reposts, post_claims, link.post == reposts.c.post)
        .where(SPREADS_CLAIM, *chosen, *in_time(reposts.c.posted_at)),
    ).subquery()
