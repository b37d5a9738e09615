"""Counts over time, summed in the database so that a long stretch costs little more than a short one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from math import floor

from sqlalchemy import BigInteger, ColumnElement, case, cast, extract, func, literal, select, union_all

from claimstream.store.database import Database
from claimstream.store.tables import HAS_TIME, SPREADS_CLAIM, buckets, post_claims, reposts
from claimstream.store.transaction import BUCKET_WIDTHS

POSTS = "posts"
QUESTIONS = "questions"
REPOSTS = "reposts"
DENIALS = "denials"

_EPOCH, _EARLIEST = datetime.fromtimestamp(0, UTC), datetime.min.replace(tzinfo=UTC)
_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
_STEPS = (10, 30, _MINUTE, 5 * _MINUTE, 15 * _MINUTE, _HOUR, 3 * _HOUR, 6 * _HOUR, _DAY, 7 * _DAY, 30 * _DAY)


@dataclass(frozen=True, slots=True)
class Timeline:
    """One count of each name for every `step` seconds from the Unix time `start`."""

    start: int
    step: int
    counts: tuple[Counter[str], ...]

    def time(self, index: int) -> datetime:
        """A post can be dated in the year 1, and then the steps before it have no date of their own."""
        return _EPOCH + max(timedelta(seconds=self.start + index * self.step), _EARLIEST - _EPOCH)

    def total(self, name: str) -> int:
        return sum(counts[name] for counts in self.counts)


@dataclass(frozen=True, slots=True)
class Activity:
    """The timeline's last step is still running, and `elapsed` seconds of it have passed."""

    timeline: Timeline
    elapsed: float
    latencies: Mapping[str, Mapping[int, int]]  # by stage, then by a bin's upper bound in milliseconds


def read_activity(database: Database, step: int, steps: int) -> Activity:
    """`step` is a multiple of a bucket's width."""
    is_latency = buckets.c.name.startswith("latency:")
    with database.read() as transaction:
        now = transaction.now.timestamp()
        start = (int(now) // step - steps + 1) * step
        width = max(width for width in BUCKET_WIDTHS if step % width == 0)
        sums = select(buckets.c.name, cast(func.sum(buckets.c.value), BigInteger).label("total")).where(
            buckets.c.width == width, buckets.c.start.between(start, int(now))
        )
        index = ((buckets.c.start - start) // step).label("step")
        counts = tuple(Counter[str]() for _ in range(steps))
        for row in transaction.execute(
            sums.add_columns(index).where(~is_latency).group_by(buckets.c.name, index)
        ):
            counts[row.step][row.name] = row.total
        latencies: defaultdict[str, dict[int, int]] = defaultdict(dict)
        for row in transaction.execute(sums.where(is_latency).group_by(buckets.c.name)):
            stage, _, bound = row.name.removeprefix("latency:").rpartition(":")
            latencies[stage][int(bound)] = row.total
    return Activity(Timeline(start, step, counts), now % step, dict(latencies))


def read_spread(database: Database, claim_id: str, steps: int = 48) -> Timeline | None:
    """A claim's posts, questions and reposts. A file's undated rows are left out."""
    theirs = post_claims.c.claim_id == claim_id
    kind = case((SPREADS_CLAIM, POSTS), else_=QUESTIONS)
    events = union_all(
        select(_unix(post_claims.c.posted_at).label("time"), kind.label("kind")).where(theirs, HAS_TIME),
        select(_unix(reposts.c.posted_at), literal(REPOSTS))
        .join_from(post_claims, reposts, reposts.c.post == post_claims.c.post)
        .where(theirs, SPREADS_CLAIM),
    ).subquery()
    with database.read() as transaction:
        ends = select(func.min(events.c.time).label("first"), func.max(events.c.time).label("last"))
        span = transaction.execute(ends).one()
        if span.first is None:
            return None
        timeline = _empty_timeline(span.first, span.last, steps)
        index = ((events.c.time - timeline.start) // timeline.step).label("step")
        counting = select(events.c.kind, index, func.count().label("total"))
        for row in transaction.execute(counting.group_by(events.c.kind, index)):
            timeline.counts[row.step][row.kind] = row.total
    return timeline


def timeline_of(events: Iterable[tuple[datetime, str]], steps: int = 48) -> Timeline | None:
    """From the time and the name of each event."""
    if not (timed := [(floor(time.timestamp()), name) for time, name in events]):
        return None
    timeline = _empty_timeline(min(timed)[0], max(timed)[0], steps)
    for time, name in timed:
        timeline.counts[(time - timeline.start) // timeline.step][name] += 1
    return timeline


def _empty_timeline(first: int, last: int, steps: int) -> Timeline:
    """From first to last, in the finest round step that fits."""
    least = (last - first) // (steps - 1) + 1
    step = next((step for step in _STEPS if step >= least), least)
    # A claim of one post gets an axis too, and not one bar as wide as the page.
    start = min(first // step, last // step - steps // 2) * step
    return Timeline(start, step, tuple(Counter[str]() for _ in range((last - start) // step + 1)))


def _unix(time: ColumnElement[datetime]) -> ColumnElement[int]:
    return cast(extract("epoch", time), BigInteger)
