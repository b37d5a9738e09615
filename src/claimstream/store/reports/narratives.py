"""Narratives in order of spread, growth or recency, a page at a time."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from more_itertools import map_reduce, take
from sqlalchemy import Row, case, func, select

from claimstream.english.titles import most_typical, reads_well
from claimstream.schemas.claims import DENIAL, ClaimFilter
from claimstream.schemas.narratives import Narrative, NarrativePage
from claimstream.schemas.results import PostStance, Verdict
from claimstream.store.claims.lookup import IS_STANDING, in_chunks
from claimstream.store.database import Database
from claimstream.store.narratives.lookup import home_of_narrative
from claimstream.store.reports.results import LINKED_VERDICTS
from claimstream.store.reports.spread import NARRATIVES, Reach, count_reach, in_period
from claimstream.store.reports.tops import Tops
from claimstream.store.tables import (
    HAS_TIME,
    SPREADS_CLAIM,
    SPREADS_NARRATIVE,
    claims,
    narratives,
    post_claims,
    verdicts,
)
from claimstream.store.transaction import Transaction

ALL_TIME = ClaimFilter()
_MOST_TITLES = 20

# A post with several claims in one narrative counts once, as the first of these that any of them is.
_KINDS = (
    *(Verdict.REFUTED, Verdict.CONFLICTING, Verdict.NOT_ENOUGH_EVIDENCE, Verdict.SUPPORTED),
    *(PostStance.DENIES, PostStance.ASKS),
)
_KIND = case(
    (~SPREADS_CLAIM, _KINDS.index(PostStance.ASKS)),
    (~SPREADS_NARRATIVE, _KINDS.index(PostStance.DENIES)),
    else_=case({verdict.value: _KINDS.index(verdict) for verdict in Verdict}, value=verdicts.c.verdict),
)


class Narratives:
    """Safe to share between threads. Keep one for the life of a process.

    A filter's words, verdicts and `reviewed` choose the narratives with such a claim. Each counts whole.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._tops = Tops(database, NARRATIVES)

    def page(
        self, only: ClaimFilter = ALL_TIME, *, after: str | None = None, limit: int = 50
    ) -> NarrativePage:
        """Pass a page's `after` to get the next."""
        reaches, following = self._tops.page(only, after, limit)
        with self._database.read() as transaction:
            found = [one for some in in_chunks(reaches) for one in _describe(transaction, some, only)]
        return NarrativePage(tuple(found), following)

    def stream(self, only: ClaimFilter = ALL_TIME) -> Iterator[Narrative]:
        """Ranks them once, and holds no transaction while the caller works."""
        with self._database.read() as transaction:
            reaches = count_reach(transaction, only, None, None, NARRATIVES)
        for some in in_chunks(reaches):
            with self._database.read() as transaction:
                described = list(_describe(transaction, some, only))
            yield from described

    def one(self, narrative_id: str, only: ClaimFilter = ALL_TIME) -> Narrative | None:
        """A merged narrative's id gives the one that stands for it. None if it has no post left."""
        with self._database.read() as transaction:
            if (home := home_of_narrative(transaction, narrative_id)) is None:
                return None
            period = ClaimFilter(
                **only.model_dump(include={"window", "until", "source", "dated"}), ids=(home,)
            )
            found = count_reach(transaction, period, None, 1, NARRATIVES)
            return next(_describe(transaction, found or [Reach(home)], period), None)


def _describe(transaction: Transaction, reaches: Sequence[Reach], only: ClaimFilter) -> Iterator[Narrative]:
    """Leaves out a narrative that has been merged or emptied since it was counted."""
    ids = [reach.id for reach in reaches]
    rows = {row.id: row for row in transaction.execute(select(narratives).where(narratives.c.id.in_(ids)))}
    members, tallies = _read_members(transaction, ids), _tally_posts(transaction, ids, only)
    for reach in reaches:
        if not (own := members.get(reach.id)):
            continue
        tally = tallies.get(reach.id, [])
        posts = defaultdict(int, {_KINDS[row.kind]: row.posts for row in tally})
        row = rows[reach.id]
        yield Narrative(
            narrative_id=reach.id,
            title=row.title or _choose_title(own),
            claim_ids=tuple(claim.id for claim in own),
            posts=sum(posts.values()),
            spread=reach.spread,
            growth=reach.spread - reach.previous_spread,
            verdicts={verdict: posts[verdict] for verdict in Verdict},
            denials=posts[PostStance.DENIES],
            questions=posts[PostStance.ASKS],
            reposts=reach.reposts,
            first_posted_at=min((row.first for row in tally if row.first), default=None),
            last_posted_at=max((row.last for row in tally if row.last), default=None),
            edited_by=row.edited_by,
        )


def _choose_title(members: Sequence[Row[Any]]) -> str:
    """The most widespread that reads well, and of equals the most typical. A denial gives its rumour."""
    rumours = (
        (row.text.removeprefix(DENIAL), (row.text.startswith(DENIAL), row.accounts)) for row in members
    )
    readable = take(_MOST_TITLES, ((text, rank) for text, rank in rumours if reads_well(text)))
    if not readable:
        return str(members[0].text.removeprefix(DENIAL))
    return most_typical([text for text, rank in readable if rank == readable[0][1]])


def _read_members(transaction: Transaction, ids: Collection[str]) -> dict[str, list[Row[Any]]]:
    """Each narrative's claims, by how many accounts have posted them. Denials come last."""
    theirs = post_claims.c.claim_id == claims.c.id
    accounts = (
        select(func.count(post_claims.c.account.distinct())).where(theirs, SPREADS_CLAIM).label("accounts")
    )
    query = (
        select(claims.c.narrative_id, claims.c.id, claims.c.text, accounts)
        .where(claims.c.narrative_id.in_(ids), IS_STANDING)
        .order_by(
            func.substr(claims.c.text, 1, len(DENIAL)) == DENIAL,
            accounts.desc(),
            claims.c.first_seen_at,
            claims.c.id,
        )
    )
    return map_reduce(transaction.execute(query), lambda row: row.narrative_id)


def _tally_posts(
    transaction: Transaction, ids: Collection[str], only: ClaimFilter
) -> dict[str, list[Row[Any]]]:
    post = (
        select(
            claims.c.narrative_id,
            func.min(_KIND).label("kind"),
            func.min(post_claims.c.posted_at).filter(HAS_TIME).label("time"),
        )
        .select_from(LINKED_VERDICTS)
        .where(claims.c.narrative_id.in_(ids), *in_period(only, transaction.now))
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
