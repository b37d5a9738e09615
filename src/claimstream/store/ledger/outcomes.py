"""Writing a worker's results to the posts that its lease still holds."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Row, bindparam, update

from claimstream.schemas.ledger import LOOKUP_SOURCE, Lease
from claimstream.schemas.results import Result, Status, Versions
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.claims.verdicts import CheckedPost, write_claims
from claimstream.store.counters import latency_name, tally, verdict_name
from claimstream.store.jobs.queueing import recheck_if_behind
from claimstream.store.ledger.leases import held_by
from claimstream.store.ledger.states import count_move, finished, locking
from claimstream.store.locks import work_alongside
from claimstream.store.searching import hashtags
from claimstream.store.tables import posts, versions
from claimstream.store.transaction import Transaction


def write_results(
    transaction: Transaction, settings: Settings, lease: Lease, results: Sequence[Result]
) -> list[Result]:
    work_alongside(transaction)
    by_number = dict(zip(lease.numbers, results, strict=True))
    held = locking(held_by(lease)).add_columns(
        posts.c.key,
        posts.c.account,
        posts.c.created_at,
        posts.c.accepted_at,
        posts.c.queued_at,
        posts.c.as_of,
        (posts.c.live & (posts.c.source == LOOKUP_SOURCE)).label("looked_up"),
    )
    stored = [
        (row, _timed(transaction, lease, row, by_number[row.number])) for row in transaction.execute(held)
    ]
    keys = {used: _versions_key(used) for used in {result.versions for _, result in stored} if used}
    transaction.execute_many(
        update(posts).where(posts.c.number == bindparam("held")),
        [_finish(transaction, row, result, keys) | {"held": row.number} for row, result in stored],
    )
    standing = write_claims(
        transaction, [_checked_post(row, result) for row, result in stored if result.claims]
    )
    if settings.auto_recheck:
        recheck_if_behind(transaction, standing.values())
    transaction.insert_missing(
        versions,
        [
            {"key": keys[used], "versions": used.model_dump(mode="json")}
            for used in sorted(keys, key=keys.__getitem__)
        ],
    )
    return [result for _, result in stored]


def _timed(transaction: Transaction, lease: Lease, row: Row[Any], result: Result) -> Result:
    """Adds the times that only the ledger knows."""
    queue = max(1000 * (lease.taken_at - row.queued_at).total_seconds(), 0)
    timings = {
        "queue": queue,
        **{stage: time for stage, time in result.timings_ms.items() if stage not in {"queue", "total"}},
        "total": queue + result.timings_ms.get("total", 0),
        "end_to_end": max(1000 * (transaction.now - row.queued_at).total_seconds(), 0),
    }
    return result.model_copy(
        update={"timings_ms": {stage: round(time, 2) for stage, time in timings.items()}}
    )


def _finish(
    transaction: Transaction, row: Row[Any], result: Result, keys: Mapping[Versions, str]
) -> dict[str, Any]:
    columns = finished(transaction, result.status) | {
        "error": (result.error or "The check failed.") if result.status is Status.FAILED else None,
        "language": result.language,
        "claim_score": result.claim_score,
        "fallback": result.fallback and result.fallback.value,
        "versions_key": keys[result.versions] if result.versions else None,
        "timings_ms": result.timings_ms,
    }
    count_move(transaction, row, columns)
    for stage, time in result.timings_ms.items():
        transaction.plot(latency_name(stage, time))
    for claim in result.claims:
        tally(transaction, verdict_name(claim.verdict))
    return columns


def _versions_key(value: Versions) -> str:
    return digest(value.model_dump_json())[:16]


def _checked_post(row: Row[Any], result: Result) -> CheckedPost:
    # An author's clock can run years ahead, which would keep the post in every window of spread.
    posted_at = min(row.created_at or row.accepted_at, row.accepted_at)
    spread = {
        "account": row.account or row.key,
        "posted_at": posted_at,
        "dated": row.created_at is not None,
        "looked_up": bool(row.looked_up),
        "hashtags": hashtags(result.text or ""),
    }
    return CheckedPost(row.number, row.as_of, result, spread)
