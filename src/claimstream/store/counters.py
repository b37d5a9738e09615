"""The names of the running totals and time buckets, and reading them."""

from bisect import bisect_left
from collections import Counter

from sqlalchemy import select

from claimstream.schemas.results import Status
from claimstream.store.tables import counters
from claimstream.store.transaction import Transaction

ACCEPTED = "accepted"
REJECTED = "rejected"
SAMPLED_OUT = "sampled_out"
GAPS = "gaps"
PRUNED = "pruned"

LATENCY_BOUNDS_MS = tuple(
    sorted({int(step * 10**power) for power in range(9) for step in (1, 1.5, 2, 3, 5, 7)})
)


def state_name(status: str, lane: str | None = None) -> str:
    """Pending posts are counted by lane."""
    return f"{Status.PENDING}:{lane}" if lane else str(status)


def verdict_name(verdict: str) -> str:
    return f"verdict:{verdict}"


def opinion_name(outcome: str) -> str:
    return f"second_opinion:{outcome}"


def latency_name(stage: str, milliseconds: float) -> str:
    """Ends with the upper bound of the histogram's bin. Bins are not cumulative."""
    index = min(bisect_left(LATENCY_BOUNDS_MS, milliseconds), len(LATENCY_BOUNDS_MS) - 1)
    return f"latency:{stage}:{LATENCY_BOUNDS_MS[index]}"


def tally(transaction: Transaction, name: str, amount: int = 1) -> None:
    """Add to both the total and the time buckets."""
    transaction.count(name, amount)
    transaction.plot(name, amount)


def read_counters(transaction: Transaction) -> Counter[str]:
    return Counter({row.name: row.value for row in transaction.execute(select(counters))})
