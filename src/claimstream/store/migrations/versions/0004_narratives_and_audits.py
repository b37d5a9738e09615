"""Add narratives, which workers then join the stored claims into, and the samples of audits."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    _add_narratives()
    _index_for_counting()
    _add_audits()


def _add_narratives() -> None:
    op.create_table(
        "narratives",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("merged_into", sa.String(), nullable=True),
        sa.Column("changed", _WHOLE, nullable=False),
        sa.Column("title", sa.String(), nullable=True),
        sa.Column("edited_by", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_narratives"),
    )
    for name in ("merged_into", "changed"):
        op.create_index(f"ix_narratives_{name}", "narratives", [name])
    for name in ("narrative_id", "founds"):
        op.add_column("claims", sa.Column(name, sa.String(), nullable=True))
    for name, columns, condition in (
        ("narrative", ["narrative_id", "id", "verdict_id"], "narrative_id IS NOT NULL"),
        ("founds", ["founds"], "founds IS NOT NULL"),
        (
            "unjoined",
            ["first_seen_at", "id"],
            "narrative_id IS NULL AND merged_into IS NULL AND text IS NOT NULL",
        ),
    ):
        where = sa.text(condition)
        op.create_index(f"ix_claims_{name}", "claims", columns, postgresql_where=where, sqlite_where=where)


def _index_for_counting() -> None:
    op.drop_index("ix_post_claims_claim_id_posted_at", "post_claims")
    op.create_index(
        "ix_post_claims_of_claim",
        "post_claims",
        ["claim_id", "posted_at", "post", "account", "post_stance", "looked_up", "dated", "verdict_id"],
    )
    where = sa.text("NOT live")
    op.create_index("ix_posts_backfilled", "posts", ["number"], postgresql_where=where, sqlite_where=where)


def _add_audits() -> None:
    op.create_table(
        "audits",
        sa.Column("number", _WHOLE, nullable=False),
        sa.Column("seed", _WHOLE, nullable=False),
        sa.Column("filters", sa.JSON(), nullable=False),
        sa.Column("sizes", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_audits"),
    )
    op.create_table(
        "audit_posts",
        sa.Column("audit", _WHOLE, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("post", _WHOLE, nullable=False),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("stratum", "id_key", "text_key")),
        sa.PrimaryKeyConstraint("audit", "position", name="pk_audit_posts"),
        sa.ForeignKeyConstraint(["audit"], ["audits.number"], "fk_audit_posts_audit"),
    )
    for name in ("id_key", "text_key"):
        op.create_index(f"ix_audit_posts_{name}", "audit_posts", [name])
