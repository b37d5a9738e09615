"""Give each mention a stance and a key for exact copies, and each passage its place in a document."""

import sqlalchemy as sa
from alembic import op

from claimstream.schemas.values import digest

revision = "0002"
down_revision = "0001"

_POSTS_A_STEP = 2000


def upgrade() -> None:
    _upgrade_mentions()
    _upgrade_evidence()


def _upgrade_mentions() -> None:
    op.add_column(
        "post_claims", sa.Column("post_stance", sa.String(), nullable=False, server_default="asserts")
    )
    op.add_column("post_claims", sa.Column("copy_key", sa.String(), nullable=True))
    op.execute("UPDATE post_claims SET post_stance = 'asks' WHERE NOT asserts")
    op.execute(
        "UPDATE post_claims SET post_stance = 'denies' WHERE substr(wording, 1, 21) = 'It is not true that: '"
    )
    op.drop_index("ix_post_claims_spread", "post_claims")
    op.drop_column("post_claims", "asserts")
    _fill_copy_keys()
    op.create_index(
        "ix_post_claims_spread", "post_claims", ["posted_at", "claim_id", "account", "post_stance"]
    )
    op.create_index("ix_post_claims_copy_key_claim_id_post", "post_claims", ["copy_key", "claim_id", "post"])


def _fill_copy_keys() -> None:
    connection, after = op.get_bind(), 0
    page = sa.text(
        "SELECT number, text FROM posts WHERE status = 'checked' AND number > :after "
        "ORDER BY number LIMIT :limit"
    )
    while posts := connection.execute(page, {"after": after, "limit": _POSTS_A_STEP}).all():
        connection.execute(
            sa.text("UPDATE post_claims SET copy_key = :key WHERE post = :post"),
            [{"key": digest("copy", text, ""), "post": number} for number, text in posts],
        )
        after = posts[-1].number


def _upgrade_evidence() -> None:
    op.add_column("evidence_items", sa.Column("section", sa.String(), nullable=True))
    op.add_column("evidence_items", sa.Column("document", sa.String(), nullable=True))
    op.add_column("evidence_items", sa.Column("place", sa.Integer(), nullable=True))
    op.add_column("evidence_items", sa.Column("reported", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("evidence_origins", sa.Column("reader", sa.Integer(), nullable=True))
    for name, columns, where in (
        ("ix_evidence_items_unmarked", ["key"], sa.text("reported IS NULL AND kind = 'passage'")),
        ("ix_evidence_items_place", ["document", "place"], sa.text("document IS NOT NULL")),
    ):
        op.create_index(name, "evidence_items", columns, postgresql_where=where, sqlite_where=where)
