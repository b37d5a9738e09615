"""All that a narrative's own page says of its posts, over all time, from one reading of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select

from claimstream.schemas.narratives import Narrative
from claimstream.schemas.results import PostStance, Verdict
from claimstream.store.claims.lookup import IS_STANDING
from claimstream.store.database import Database
from claimstream.store.narratives.lookup import home_of_narrative
from claimstream.store.reports import charts
from claimstream.store.reports.narrative_tallies import IS_DENIAL, KIND, KINDS, Tally
from claimstream.store.reports.narratives import describe
from claimstream.store.reports.results import LINKED_VERDICTS
from claimstream.store.reports.search import PostedMention, read_mention
from claimstream.store.reports.spread import DAY, NARRATIVES, Reach
from claimstream.store.tables import HAS_TIME, SPREADS_NARRATIVE, claims, post_claims, posts, reposts
from claimstream.store.transaction import Transaction

_DENIES, _ASKS = KINDS.index(PostStance.DENIES), KINDS.index(PostStance.ASKS)
_ASSERTING = {KINDS.index(verdict) for verdict in Verdict}
_PLOTTED_AS = dict.fromkeys(_ASSERTING, charts.POSTS) | {_DENIES: charts.DENIALS, _ASKS: charts.QUESTIONS}


@dataclass(frozen=True, slots=True)
class NarrativeDetails:
    narrative: Narrative
    timeline: charts.Timeline | None
    posters: dict[str, int]  # the named accounts that asserted it most often, each with its number of posts
    first_post: PostedMention | None


class _Mention(NamedTuple):
    post: int
    claim_id: str
    account: str
    posted_at: datetime
    has_time: bool
    kind: int  # its place in `KINDS`
    author: str | None


class _Repost(NamedTuple):
    account: str
    posted_at: datetime


def read_details(database: Database, narrative_id: str, most_posters: int) -> NarrativeDetails | None:
    """Its `narrative` is what `Narratives.one` gives."""
    with database.read() as transaction:
        if (home := home_of_narrative(transaction, narrative_id)) is None:
            return None
        mentions, reposted = _read_mentions(transaction, home), _read_reposts(transaction, home)
        asserting = [one for one in mentions if one.kind in _ASSERTING]
        reach = _reach(home, asserting, reposted, transaction.now)
        tally = _tally(_read_claims(transaction, home), mentions)
        if (narrative := next(describe(transaction, [reach], {home: tally}), None)) is None:
            return None
        first = min(asserting or mentions, key=_undated_last, default=None)
        first_post = read_mention(transaction, first.post, first.claim_id) if first else None
    events = [(one.posted_at, _PLOTTED_AS[one.kind]) for one in mentions if one.has_time]
    events += [(one.posted_at, charts.REPOSTS) for one in reposted]
    posters = _posters(asserting, most_posters)
    return NarrativeDetails(narrative, charts.timeline_of(events), posters, first_post)


def _read_mentions(transaction: Transaction, home: str) -> list[_Mention]:
    link = post_claims.c
    query = (
        select(link.post, link.claim_id, link.account, link.posted_at, HAS_TIME, KIND, posts.c.author)
        .select_from(LINKED_VERDICTS.join(posts, posts.c.number == link.post))
        .where(claims.c.narrative_id == home)
    )
    return list(map(_Mention._make, transaction.execute(query)))


def _read_reposts(transaction: Transaction, home: str) -> list[_Repost]:
    query = (
        select(reposts.c.account, reposts.c.posted_at)
        .select_from(NARRATIVES.mentions.join(reposts, reposts.c.post == post_claims.c.post))
        .where(NARRATIVES.of_mention == home, SPREADS_NARRATIVE)
    )
    return list(map(_Repost._make, transaction.execute(query)))


def _read_claims(transaction: Transaction, home: str) -> dict[str, bool]:
    """Whether each is a denial, in order of arrival."""
    query = select(claims.c.id, IS_DENIAL).where(claims.c.narrative_id == home, IS_STANDING)
    rows = transaction.connection.execute(query.order_by(claims.c.first_seen_at, claims.c.id))
    return {id: bool(is_denial) for id, is_denial in rows}


def _reach(home: str, asserting: Sequence[_Mention], reposted: Sequence[_Repost], now: datetime) -> Reach:
    every: list[_Mention | _Repost] = [*asserting, *reposted]
    day_ago = now - DAY
    return Reach(
        home,
        spread=len({one.account for one in every}),
        previous_spread=len({one.account for one in every if one.posted_at < day_ago}),
        reposts=len(reposted),
    )


def _tally(is_denial: dict[str, bool], mentions: Sequence[_Mention]) -> Tally:
    accounts = Counter(id for id, _ in {(one.claim_id, one.account) for one in mentions if one.kind != _ASKS})
    kinds: dict[int, int] = {}
    for one in mentions:
        kinds[one.post] = min(one.kind, kinds.get(one.post, one.kind))
    times = [one.posted_at for one in mentions if one.has_time]
    ranked = sorted(is_denial, key=lambda id: (is_denial[id], -accounts[id]))
    return Tally(
        accounts={id: accounts[id] for id in ranked},
        posts=Counter(KINDS[kind] for kind in kinds.values()),
        first_posted_at=min(times, default=None),
        last_posted_at=max(times, default=None),
    )


def _undated_last(mention: _Mention) -> tuple[bool, datetime, int]:
    return not mention.has_time, mention.posted_at, mention.post


def _posters(asserting: Sequence[_Mention], most: int) -> dict[str, int]:
    """Of equals, the one that posted first leads."""
    posted = sorted({(one.posted_at, one.author, one.post) for one in asserting if one.author is not None})
    return dict(Counter(author for _, author, _ in posted).most_common(most))
