"""Add jobs, second opinions, and the indexes of the stored claims' words and citations."""

from collections.abc import Callable, Iterable
from typing import Any

import sqlalchemy as sa
from alembic import op

from claimstream.store.searching import source_key, word_keys

revision = "0005"
down_revision = "0004"

_WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_TIME = sa.DateTime(timezone=True)
_ROWS_A_STEP = 2000


def upgrade() -> None:
    _add_jobs()
    _add_claim_words()
    _add_citations()
    op.add_column("claims", sa.Column("disputed_by", _WHOLE, nullable=True))
    for name in ("explanation", "explained_by", "opinion"):
        op.add_column("verdicts", sa.Column(name, sa.String(), nullable=True))
    # Only evidence that comes from now on can send a reviewed claim back to the queue.
    op.execute(
        "UPDATE verdicts SET holds_through = "
        "(SELECT max(number) FROM changes WHERE kind IN ('passage', 'fact_check')) WHERE basis = 'review'"
    )
    if op.get_bind().dialect.name == "postgresql":
        # Postgres must keep no samples of these, which would outlive an erasure.
        op.execute("ALTER TABLE verdicts ALTER COLUMN explanation SET STATISTICS 0")


def _add_jobs() -> None:
    op.create_table(
        "jobs",
        sa.Column("number", _WHOLE, nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("asked", sa.Boolean(), nullable=False),
        sa.Column("spread", _WHOLE, nullable=False),
        sa.Column("queued_at", _TIME, nullable=False),
        sa.Column("due_at", _TIME, nullable=True),
        sa.Column("token", sa.String(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("attempts_alone", sa.Integer(), nullable=False),
        sa.Column("error", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("number", name="pk_jobs"),
        sa.UniqueConstraint("kind", "subject", name="uq_jobs_kind_subject"),
        sqlite_autoincrement=True,
    )
    for name, columns, condition in (
        ("untried", ["kind", "asked", "spread", "number"], "due_at IS NULL AND error IS NULL"),
        ("due", ["kind", "due_at"], "due_at IS NOT NULL"),
    ):
        where = sa.text(condition)
        op.create_index(f"ix_jobs_{name}", "jobs", columns, postgresql_where=where, sqlite_where=where)


def _add_claim_words() -> None:
    table = _create_index_table(
        "claim_words",
        sa.Column("word", sa.Integer(), nullable=False),
        sa.Column("added", _WHOLE, nullable=False),
    )
    claims = sa.table("claims", sa.column("id"), sa.column("text"), sa.column("last_seen_at", _TIME))
    _fill(
        table,
        claims,
        lambda claim: (
            {"claim_id": claim.id, "word": word, "added": int(claim.last_seen_at.timestamp())}
            for word in word_keys(claim.text or "")
        ),
    )
    op.create_index("ix_claim_words_word_added_claim_id", "claim_words", ["word", "added", "claim_id"])


def _add_citations() -> None:
    table = _create_index_table("citations", sa.Column("source", sa.String(), nullable=False))
    cited = sa.column("evidence", sa.JSON()), sa.column("fact_checks", sa.JSON())
    _fill(
        table,
        sa.table("verdicts", sa.column("id"), sa.column("claim_id"), *cited),
        lambda verdict: (
            {
                "claim_id": verdict.claim_id,
                "source": source_key(one["id"], one.get("text") or one.get("claim", "")),
            }
            for one in (*verdict.evidence, *verdict.fact_checks)
        ),
    )
    op.create_index("ix_citations_source", "citations", ["source"])


def _create_index_table(name: str, key: sa.Column[Any], *others: sa.Column[Any]) -> sa.Table:
    return op.create_table(
        name,
        sa.Column("claim_id", sa.String(), nullable=False),
        key,
        *others,
        sa.PrimaryKeyConstraint("claim_id", key.name, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["claim_id"], ["claims.id"], f"fk_{name}_claim_id", ondelete="CASCADE"),
        sqlite_with_rowid=False,
    )


def _fill(
    table: sa.Table, source: sa.TableClause, rows_of: Callable[[sa.Row[Any]], Iterable[dict[str, Any]]]
) -> None:
    names = table.c.keys()
    insert = sa.text(
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)}) ON CONFLICT DO NOTHING"
    )
    page = first = sa.select(source).order_by(source.c.id).limit(_ROWS_A_STEP)
    while found := op.get_bind().execute(page).all():
        if rows := [row for one in found for row in rows_of(one)]:
            op.get_bind().execute(insert, rows)
        page = first.where(source.c.id > found[-1].id)
