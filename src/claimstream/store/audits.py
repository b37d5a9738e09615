"""The collection that an audit draws from, and the record of each sample."""

from collections.abc import Collection, Iterator
from dataclasses import asdict

from sqlalchemy import ColumnElement, case, select

from claimstream.schemas.audits import Drawn, Sample, Stratum
from claimstream.schemas.ledger import ResultFilter
from claimstream.schemas.results import PostStance, Status, Verdict
from claimstream.store.claims.lookup import in_chunks
from claimstream.store.counters import PRUNED, read_counters
from claimstream.store.database import Database, retried
from claimstream.store.reports.results import LINKED_VERDICTS, conditions
from claimstream.store.tables import audit_posts, audits, post_claims, posts, verdicts

_ROWS_A_READ = 10_000


def _has_claim(*where: ColumnElement[bool]) -> ColumnElement[bool]:
    theirs = post_claims.c.post == posts.c.number
    return select(post_claims.c.post).select_from(LINKED_VERDICTS).where(theirs, *where).exists()


_IS_STATED = post_claims.c.post_stance != PostStance.ASKS.value
_STRATUM = case(
    (posts.c.status == Status.NO_CLAIM.value, Stratum.NO_CLAIM.value),
    (posts.c.status != Status.CHECKED.value, Stratum.UNCHECKED.value),
    (_has_claim(_IS_STATED, verdicts.c.verdict == Verdict.REFUTED.value), Stratum.REFUTED.value),
    (_has_claim(verdicts.c.verdict != Verdict.SUPPORTED.value), Stratum.UNSETTLED.value),
    else_=Stratum.SUPPORTED.value,
)


def stream_collection(database: Database, only: ResultFilter) -> Iterator[tuple[int, str, Stratum]]:
    """Each post's number, key and stratum. A deleted post has no text to label, so it is left out."""
    query = (
        select(posts.c.number, posts.c.key, _STRATUM.label("stratum"))
        .where(posts.c.status != Status.DELETED.value, *conditions(only))
        .order_by(posts.c.number)
        .limit(_ROWS_A_READ)
    )
    after = 0
    while True:
        with database.read() as transaction:
            rows = transaction.execute(query.where(posts.c.number > after)).all()
        if not rows:
            return
        yield from ((row.number, row.key, Stratum(row.stratum)) for row in rows)
        after = rows[-1].number


def read_posts(database: Database, numbers: Collection[int]) -> dict[int, tuple[str, str]]:
    """The id and text of each post that is still stored."""
    query = select(posts.c.number, posts.c.post_id, posts.c.text)
    with database.read() as transaction:
        return {
            row.number: (row.post_id, row.text or "")
            for some in in_chunks(numbers)
            for row in transaction.execute(query.where(posts.c.number.in_(some)))
        }


def count_pruned(database: Database) -> int:
    with database.read() as transaction:
        return read_counters(transaction)[PRUNED]


@retried
def record_sample(database: Database, sample: Sample) -> None:
    filters = sample.only.model_dump(mode="json", exclude_none=True)
    with database.write() as transaction:
        number = transaction.execute(
            audits.insert().returning(audits.c.number),
            {"seed": sample.seed, "filters": filters, "sizes": dict(sample.sizes)},
        ).scalar_one()
        transaction.execute_many(
            audit_posts.insert(),
            [
                asdict(drawn) | {"audit": number, "position": position, "stratum": drawn.stratum.value}
                for position, drawn in enumerate(sample.drawn)
            ],
        )


def samples_with(database: Database, keys: Collection[str]) -> list[Sample]:
    """The samples that hold a post with one of these digests of an id or a text, newest first."""
    found: set[int] = set()
    with database.read() as transaction:
        for some in in_chunks(keys):
            holds = audit_posts.c.id_key.in_(some) | audit_posts.c.text_key.in_(some)
            found.update(transaction.scalars(select(audit_posts.c.audit).where(holds).distinct()))
        heads = select(audits).where(audits.c.number.in_(found)).order_by(audits.c.number.desc())
        rows = select(audit_posts).order_by(audit_posts.c.position)
        return [
            Sample(
                head.seed,
                ResultFilter(**head.filters),
                {Stratum(name): size for name, size in head.sizes.items()},
                tuple(
                    Drawn(row.post, Stratum(row.stratum), row.id_key, row.text_key)
                    for row in transaction.execute(rows.where(audit_posts.c.audit == head.number))
                ),
            )
            for head in transaction.execute(heads).all()
        ]
