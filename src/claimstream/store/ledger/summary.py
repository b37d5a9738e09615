"""What `status` shows, at a cost that does not grow with the number of posts."""

from sqlalchemy import func, select

from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import Backlog, Summary
from claimstream.schemas.opinions import Outcome
from claimstream.schemas.results import Status, Verdict
from claimstream.store.counters import (
    ACCEPTED,
    GAPS,
    PRUNED,
    REJECTED,
    SAMPLED_OUT,
    opinion_name,
    read_counters,
    state_name,
    verdict_name,
)
from claimstream.store.database import Database
from claimstream.store.deployment import EMBEDDER, PROFILE, read_deployment
from claimstream.store.heartbeats import read_heartbeats
from claimstream.store.jobs.backlog import read_backlog
from claimstream.store.jobs.budget import calls_today
from claimstream.store.ledger.picking import waiting_in
from claimstream.store.tables import posts
from claimstream.store.transaction import Transaction


def read_summary(database: Database) -> Summary:
    with database.read() as transaction:
        counts = read_counters(transaction)
        deployment = read_deployment(transaction)
        jobs, calls = read_backlog(transaction), calls_today(transaction)
        lanes = {
            lane: Backlog(
                pending=counts[state_name(Status.PENDING, lane)], lag_seconds=_lag(transaction, lane)
            )
            for lane in Lane
        }
    counts[Status.PENDING] = sum(backlog.pending for backlog in lanes.values())
    return Summary(
        **{str(name): counts[name] for name in (ACCEPTED, *Status, REJECTED, SAMPLED_OUT, GAPS, PRUNED)},
        lanes=lanes,
        jobs=jobs,
        verdicts={verdict: counts[verdict_name(verdict)] for verdict in Verdict},
        second_opinions={outcome: counts[opinion_name(outcome)] for outcome in Outcome},
        opinion_calls_today=calls,
        profile=deployment.get(PROFILE),
        embedder=deployment.get(EMBEDDER),
        processes=tuple(read_heartbeats(database)),
    )


def _lag(transaction: Transaction, lane: Lane) -> float:
    # Asked in two parts, as each has an index of its own.
    sent = (posts.c.lane == lane.value) & posts.c.due_at.is_not(None)
    oldest = [
        transaction.scalar(select(func.min(posts.c.queued_at)).where(part))
        for part in (waiting_in(lane), sent)
    ]
    return round(max([0, *((transaction.now - time).total_seconds() for time in oldest if time)]), 3)
