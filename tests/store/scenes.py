"""Short ways to bring posts into a state, with written results in place of a checker's."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import func, select, update

from claimstream.schemas.events import Arrival, Lane
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Citation, Claim, Result, Status, Verdict, Versions
from claimstream.schemas.values import digest
from claimstream.store.reports.results import Results
from claimstream.store.tables import posts


def at_minute(minute):
    return datetime(2026, 6, 1, 12, minute, tzinfo=UTC)


def arrival(id, text=None, *, edited_at=None, alias=None, file=None, record=None, **fields):
    post = Post(id=id, text=text or f"Post {id} says that the bridge is closed.", **fields)
    return Arrival(post, file=file, record=record, edited_at=edited_at, alias=alias)


def claim(text, verdict=Verdict.REFUTED, **fields):
    return Claim(
        claim_id=digest(text),
        text=text,
        verdict=verdict,
        confidence=0.7,
        probabilities={other: 0.7 if other is verdict else 0.1 for other in Verdict},
        evidence=(Citation(id="p1", text="The bridge opened in May.", relevance=0.9, weight=1.0),),
        **fields,
    )


def checked(post, *claims, verdict=Verdict.REFUTED, evidence="1", models="m1"):
    """With no claims given, the post's text is its claim."""
    return Result(
        post_id=post.id,
        text=post.text,
        language="en",
        status=Status.CHECKED,
        claim_score=0.9,
        claims=claims or (claim(post.text, verdict),),
        versions=Versions(profile="fast", models=models, evidence=evidence),
        timings_ms={"classify": 12.0, "total": 12.0},
    )


def no_claim(post):
    return Result(post_id=post.id, text=post.text, language="en", status=Status.NO_CLAIM)


def take(ledger, lane=Lane.LIVE, limit=32):
    batch = ledger.pick(lane, limit)
    return batch and ledger.lease(batch.numbers)


def drain(ledger, check=checked):
    for lane in Lane:
        while lease := take(ledger, lane):
            ledger.commit(lease, [check(post) for post in lease.posts])


def results(ledger):
    return {result.post_id: result for result in Results(ledger.database).stream()}


def states(ledger):
    return {status.value: count for status, count in ledger.status().states.items() if count}


def let_pass(ledger, *columns, **duration):
    """Move the times in these columns back, by default those of the posts' states."""
    with ledger.database.write() as transaction:
        for column in columns or (posts.c.due_at, posts.c.queued_at, posts.c.finished_at):
            for time in sorted(transaction.scalars(select(column).where(column.is_not(None)).distinct())):
                transaction.execute(
                    update(column.table).where(column == time).values({column: time - timedelta(**duration)})
                )


def count_rows(ledger, table):
    with ledger.database.read() as transaction:
        return transaction.scalar(select(func.count()).select_from(table))
