"""Give each mention its post's stance, and a key for exact copies of the post."""

import sqlalchemy as sa
from alembic import op

from claimstream.schemas.values import digest

revision = "0002"
down_revision = "0001"

_POSTS_A_STEP = 2000


def upgrade() -> None:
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
