"""Narratives in order of spread, growth or recency, a page at a time."""

from collections.abc import Iterator, Mapping, Sequence

from more_itertools import take
from sqlalchemy import select

from claimstream.english.titles import most_typical, reads_well
from claimstream.schemas.claims import DENIAL, ClaimFilter
from claimstream.schemas.narratives import Narrative, NarrativePage
from claimstream.schemas.results import PostStance, Verdict
from claimstream.store.claims.lookup import IS_STANDING, in_chunks
from claimstream.store.database import Database
from claimstream.store.narratives.lookup import home_of_narrative
from claimstream.store.reports.narrative_leaders import count_leaders
from claimstream.store.reports.narrative_tallies import RememberedTallies, Tally, count_tallies
from claimstream.store.reports.spread import NARRATIVES, Reach, count_reach
from claimstream.store.reports.tops import Tops
from claimstream.store.tables import claims, narratives
from claimstream.store.transaction import Transaction

ALL_TIME = ClaimFilter()
_TOP = 100  # places that are remembered
_MOST_TITLES = 20  # a narrative's title is one of its most widespread claims


class Narratives:
    """Safe to share between threads. Keep one for the life of a process.

    A filter's words, verdicts and `reviewed` choose the narratives with such a claim. Each counts whole.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._tops = Tops(database, NARRATIVES, _TOP, count_leaders)
        self._tallies = RememberedTallies()

    def page(
        self, only: ClaimFilter = ALL_TIME, *, after: str | None = None, limit: int = 50
    ) -> NarrativePage:
        """Pass a page's `after` to get the next. A large narrative's counts may be a little out of date."""
        reaches, following = self._tops.page(only, after, limit)
        found: list[Narrative] = []
        with self._database.read() as transaction:
            for some in in_chunks(reaches):
                tallies = self._tallies.read(transaction, {reach.id for reach in some}, _period(only))
                found += describe(transaction, some, tallies)
        return NarrativePage(tuple(found), following)

    def stream(self, only: ClaimFilter = ALL_TIME) -> Iterator[Narrative]:
        """Ranks them once, and holds no transaction while the caller works."""
        with self._database.read() as transaction:
            reaches = count_reach(transaction, only, None, None, NARRATIVES)
        for some in in_chunks(reaches):
            with self._database.read() as transaction:
                tallies = count_tallies(transaction, [reach.id for reach in some], _period(only))
                described = list(describe(transaction, some, tallies))
            yield from described

    def one(self, narrative_id: str, only: ClaimFilter = ALL_TIME) -> Narrative | None:
        """A merged narrative's id gives the one that stands for it. None if it has no post left."""
        with self._database.read() as transaction:
            if (home := home_of_narrative(transaction, narrative_id)) is None:
                return None
            period = _period(only)
            named = period.model_copy(update={"ids": (home,)})
            found = count_reach(transaction, named, None, 1, NARRATIVES, among=[home])
            tallies = count_tallies(transaction, [home], period)
            return next(describe(transaction, found or [Reach(home)], tallies), None)


def _period(only: ClaimFilter) -> ClaimFilter:
    return ClaimFilter(**only.model_dump(include={"window", "until", "source", "dated"}))


def describe(
    transaction: Transaction, reaches: Sequence[Reach], tallies: Mapping[str, Tally]
) -> Iterator[Narrative]:
    """Leaves out a narrative that has been merged or emptied since it was counted."""
    rows = {
        row.id: row for row in transaction.execute(select(narratives).where(narratives.c.id.in_(tallies)))
    }
    titles = _read_titles(transaction, tallies)
    for reach in reaches:
        if reach.id not in titles:
            continue
        row, tally = rows[reach.id], tallies[reach.id]
        yield Narrative(
            narrative_id=reach.id,
            title=row.title or titles[reach.id],
            claim_ids=tuple(tally.accounts),
            posts=tally.posts.total(),
            spread=reach.spread,
            growth=reach.spread - reach.previous_spread,
            verdicts={verdict: tally.posts[verdict] for verdict in Verdict},
            denials=tally.posts[PostStance.DENIES],
            questions=tally.posts[PostStance.ASKS],
            reposts=reach.reposts,
            first_posted_at=tally.first_posted_at,
            last_posted_at=tally.last_posted_at,
            edited_by=row.edited_by,
        )


def _read_titles(transaction: Transaction, tallies: Mapping[str, Tally]) -> dict[str, str]:
    """From the claims as they are now, so that an erased or moved claim's words never show."""
    leading = {id: take(_MOST_TITLES, tally.accounts.items()) for id, tally in tallies.items()}
    query = select(claims.c.narrative_id, claims.c.id, claims.c.text).where(IS_STANDING)
    texts = {
        (row.narrative_id, row.id): row.text
        for some in in_chunks(claim for own in leading.values() for claim, _ in own)
        for row in transaction.execute(query.where(claims.c.id.in_(some)))
    }
    return {
        id: _choose_title(left)
        for id, own in leading.items()
        if (left := [(texts[id, claim], accounts) for claim, accounts in own if (id, claim) in texts])
    }


def _choose_title(leading: Sequence[tuple[str, int]]) -> str:
    """The most widespread that reads well, and of equals the most typical. A denial gives its rumour."""
    ranked = [(text.removeprefix(DENIAL), (text.startswith(DENIAL), accounts)) for text, accounts in leading]
    if not (readable := [(text, rank) for text, rank in ranked if reads_well(text)]):
        return ranked[0][0]
    return most_typical([text for text, rank in readable if rank == readable[0][1]])
