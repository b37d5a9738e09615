"""Counting each narrative's claims and posts.

That reads every post of a narrative, and the top of a list has the largest. So a list remembers the large
ones' tallies, and counts the oldest of them again each time. A tally holds ids and numbers, never text.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from threading import Lock
from time import monotonic
from typing import Any

from more_itertools import map_reduce
from sqlalchemy import Row, case, func, select

from claimstream.schemas.claims import DENIAL, ClaimFilter
from claimstream.schemas.results import PostStance, Verdict
from claimstream.store.claims.lookup import IS_STANDING
from claimstream.store.reports.results import LINKED_VERDICTS
from claimstream.store.reports.spread import in_period
from claimstream.store.tables import HAS_TIME, SPREADS_CLAIM, SPREADS_NARRATIVE, claims, post_claims, verdicts
from claimstream.store.transaction import Transaction

# These two are in claims and posts together.
_LARGE = 200
_RECOUNTED_AT_ONCE = 4000
_EXPIRY_SECONDS = 120
_MOST_REMEMBERED = 1000

# A post with several claims in one narrative counts once, as the first of these that any of them is.
KINDS = (
    *(Verdict.REFUTED, Verdict.CONFLICTING, Verdict.NOT_ENOUGH_EVIDENCE, Verdict.SUPPORTED),
    *(PostStance.DENIES, PostStance.ASKS),
)
KIND = case(
    (~SPREADS_CLAIM, KINDS.index(PostStance.ASKS)),
    (~SPREADS_NARRATIVE, KINDS.index(PostStance.DENIES)),
    else_=case({verdict.value: KINDS.index(verdict) for verdict in Verdict}, value=verdicts.c.verdict),
)
IS_DENIAL = func.substr(claims.c.text, 1, len(DENIAL)) == DENIAL


@dataclass(frozen=True, slots=True)
class Tally:
    accounts: dict[str, int]  # for each claim, over all time. The most widespread first, and denials last
    posts: Counter[Verdict | PostStance]
    first_posted_at: datetime | None
    last_posted_at: datetime | None
    counted_at: float = field(default_factory=monotonic)

    @property
    def size(self) -> int:
        return len(self.accounts) + self.posts.total()


class RememberedTallies:
    """Safe to share between threads."""

    def __init__(self) -> None:
        self._tallies: dict[tuple[ClaimFilter, str], Tally] = {}  # the oldest first
        self._keeping = Lock()

    def read(self, transaction: Transaction, ids: Collection[str], period: ClaimFilter) -> dict[str, Tally]:
        expired = monotonic() - _EXPIRY_SECONDS
        with self._keeping:
            known = {
                id: tally
                for (of, id), tally in self._tallies.items()
                if id in ids and of == period and tally.counted_at > expired
            }
        room = _RECOUNTED_AT_ONCE
        for id, tally in list(known.items()):
            if room > 0:
                room -= tally.size
                del known[id]
        counted = count_tallies(transaction, [id for id in ids if id not in known], period)
        with self._keeping:
            for id, tally in counted.items():
                self._tallies.pop((period, id), None)
                if tally.size >= _LARGE:
                    self._tallies[period, id] = tally
            for key in list(self._tallies)[:-_MOST_REMEMBERED]:
                del self._tallies[key]
        return known | counted


def count_tallies(transaction: Transaction, ids: Collection[str], period: ClaimFilter) -> dict[str, Tally]:
    """Leaves out a narrative that has no claim."""
    posts = _count_posts(transaction, ids, period)
    tallies = {}
    for id, accounts in _count_accounts(transaction, ids).items():
        rows = posts.get(id, [])
        tallies[id] = Tally(
            accounts=accounts,
            posts=Counter({KINDS[row.kind]: row.posts for row in rows}),
            first_posted_at=min((row.first for row in rows if row.first), default=None),
            last_posted_at=max((row.last for row in rows if row.last), default=None),
        )
    return tallies


def _count_accounts(transaction: Transaction, ids: Collection[str]) -> dict[str, dict[str, int]]:
    theirs = post_claims.c.claim_id == claims.c.id
    accounts = (
        select(func.count(post_claims.c.account.distinct())).where(theirs, SPREADS_CLAIM).label("accounts")
    )
    query = (
        select(claims.c.narrative_id, claims.c.id, accounts)
        .where(claims.c.narrative_id.in_(ids), IS_STANDING)
        .order_by(IS_DENIAL, accounts.desc(), claims.c.first_seen_at, claims.c.id)
    )
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for narrative_id, claim_id, count in transaction.connection.execute(query):
        found[narrative_id][claim_id] = count
    return found


def _count_posts(
    transaction: Transaction, ids: Collection[str], period: ClaimFilter
) -> dict[str, list[Row[Any]]]:
    post = (
        select(
            claims.c.narrative_id,
            func.min(KIND).label("kind"),
            func.min(post_claims.c.posted_at).filter(HAS_TIME).label("time"),
        )
        .select_from(LINKED_VERDICTS)
        .where(claims.c.narrative_id.in_(ids), *in_period(period, transaction.now))
        .group_by(claims.c.narrative_id, post_claims.c.post)
        .subquery()
        .c
    )
    query = select(
        post.narrative_id,
        post.kind,
        func.count().label("posts"),
        func.min(post.time).label("first"),
        func.max(post.time).label("last"),
    ).group_by(post.narrative_id, post.kind)
    return map_reduce(transaction.execute(query), lambda row: row.narrative_id)
