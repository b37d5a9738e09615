"""Keep a post's context, a claim's revision and searchable text, what an undo needs, and sign-outs."""

from collections.abc import Callable

import sqlalchemy as sa
from alembic import op

from claimstream.store.searching import hashtags, searchable

revision = "0003"
down_revision = "0002"

_WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_ROWS_A_STEP = 2000
# Postgres must keep no samples of these, which would outlive an erasure.
_POSTS_WORDS = {
    "posts": ("context", "context_id"),
    "post_claims": ("hashtags",),
    "claims": ("searchable", "typed_for"),
}


def upgrade() -> None:
    _upgrade_posts()
    _upgrade_mentions()
    _upgrade_claims()
    _upgrade_reviews()
    op.create_table(
        "sign_outs",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("ends_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_sign_outs"),
    )
    op.create_index("ix_sign_outs_ends_at", "sign_outs", ["ends_at"])
    if op.get_bind().dialect.name == "postgresql":
        for table, columns in _POSTS_WORDS.items():
            for column in columns:
                op.execute(f"ALTER TABLE {table} ALTER COLUMN {column} SET STATISTICS 0")


def _upgrade_posts() -> None:
    for name in ("context", "context_id", "parent", "context_key", "erased_key"):
        op.add_column("posts", sa.Column(name, sa.String(), nullable=True))
    for name in ("parent", "context_key", "erased_key"):
        where = sa.text(f"{name} IS NOT NULL")
        op.create_index(f"ix_posts_{name}", "posts", [name], postgresql_where=where, sqlite_where=where)


def _upgrade_mentions() -> None:
    op.drop_index("ix_post_claims_spread", "post_claims")
    op.add_column("post_claims", sa.Column("dated", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column(
        "post_claims", sa.Column("looked_up", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("post_claims", sa.Column("hashtags", sa.String(), nullable=True))
    of_posts = "UPDATE post_claims SET {} WHERE post IN (SELECT number FROM posts WHERE {})"
    op.execute(of_posts.format("dated = false", "created_at IS NULL"))
    op.execute(of_posts.format("looked_up = true", "live AND source = 'dashboard'"))
    _fill(
        "SELECT number, text FROM posts WHERE number > :after AND status = 'checked' AND text LIKE '%#%'",
        0,
        "UPDATE post_claims SET hashtags = :value WHERE post = :key",
        hashtags,
    )
    op.create_index(
        "ix_post_claims_spread",
        "post_claims",
        ["posted_at", "claim_id", "account", "post_stance", "looked_up", "dated"],
    )


def _upgrade_claims() -> None:
    op.add_column("claims", sa.Column("searchable", sa.String(), nullable=True))
    op.add_column("claims", sa.Column("typed_for", sa.String(), nullable=True))
    op.add_column("claims", sa.Column("revision", sa.Integer(), nullable=False, server_default="1"))
    # A text that none of the claim's posts has was typed for a split, or was left by a post that is gone.
    wordings = "SELECT wording FROM post_claims WHERE claim_id = claims.id AND wording IS NOT NULL"
    first = f"({wordings} ORDER BY post LIMIT 1)"
    unworded = f"EXISTS ({wordings}) AND NOT EXISTS ({wordings} AND wording = claims.text)"
    was_split = "EXISTS (SELECT 1 FROM reviews WHERE action = 'split' AND other_claim_id = claims.id)"
    op.execute(f"UPDATE claims SET typed_for = {first} WHERE {was_split} AND {unworded}")
    op.execute(f"UPDATE claims SET text = {first}, vector = NULL WHERE typed_for IS NULL AND {unworded}")
    _fill(
        "SELECT id, text FROM claims WHERE id > :after AND text IS NOT NULL",
        "",
        "UPDATE claims SET searchable = :value WHERE id = :key",
        searchable,
    )


def _upgrade_reviews() -> None:
    op.add_column("reviews", sa.Column("revision", sa.Integer(), nullable=True))
    op.add_column("reviews", sa.Column("undoes", _WHOLE, nullable=True))
    op.add_column("reviews", sa.Column("undone", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("reviews", sa.Column("before", sa.JSON(none_as_null=True), nullable=True))
    op.create_table(
        "merged_mentions",
        sa.Column("post", _WHOLE, nullable=False),
        sa.Column("review", _WHOLE, nullable=False),
        sa.Column("dropped", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("post", "review", name="pk_merged_mentions"),
        sa.ForeignKeyConstraint(["post"], ["posts.number"], "fk_merged_mentions_post", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["review"], ["reviews.id"], "fk_merged_mentions_review", ondelete="CASCADE"),
    )
    op.create_index("ix_merged_mentions_review", "merged_mentions", ["review"])


def _fill(texts: str, after: int | str, update: str, value_of: Callable[[str], str | None]) -> None:
    """`texts` selects a key and a text. Each is read once, a page at a time."""
    connection, page = op.get_bind(), sa.text(f"{texts} ORDER BY 1 LIMIT {_ROWS_A_STEP}")
    while rows := connection.execute(page, {"after": after}).all():
        connection.execute(sa.text(update), [{"key": key, "value": value_of(text)} for key, text in rows])
        after = rows[-1][0]
