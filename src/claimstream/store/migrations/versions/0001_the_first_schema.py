"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "backfills",
        sa.Column("number", WHOLE, nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("file", sa.String(), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_backfills")),
        sa.UniqueConstraint("key", name=op.f("uq_backfills_key")),
    )
    op.create_table(
        "buckets",
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("start", WHOLE, nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("value", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint("width", "start", "name", name=op.f("pk_buckets")),
    )
    op.create_table(
        "changes",
        sa.Column("number", WHOLE, autoincrement=False, nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_changes")),
    )
    op.create_index(op.f("ix_changes_kind_number"), "changes", ["kind", "number"], unique=False)
    op.create_table(
        "claims",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=True),
        sa.Column("vector", sa.LargeBinary(), nullable=True),
        sa.Column("context", sa.String(), nullable=True),
        sa.Column("obstacle", sa.String(), nullable=True),
        sa.Column("seen_through", WHOLE, nullable=True),
        sa.Column("merged_into", sa.String(), nullable=True),
        sa.Column("verdict_id", WHOLE, nullable=True),
        sa.Column("first_seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("last_seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_claims")),
    )
    op.create_index(
        "ix_claims_emptied",
        "claims",
        ["last_seen_at"],
        unique=False,
        sqlite_where=sa.text("text IS NULL"),
        postgresql_where=sa.text("text IS NULL"),
    )
    op.create_index(op.f("ix_claims_last_seen_at"), "claims", ["last_seen_at"], unique=False)
    op.create_index(
        "ix_claims_merged_into",
        "claims",
        ["merged_into"],
        unique=False,
        sqlite_where=sa.text("merged_into IS NOT NULL"),
        postgresql_where=sa.text("merged_into IS NOT NULL"),
    )
    op.create_index(
        "ix_claims_seen_through",
        "claims",
        ["seen_through"],
        unique=False,
        sqlite_where=sa.text("seen_through IS NOT NULL"),
        postgresql_where=sa.text("seen_through IS NOT NULL"),
    )
    op.create_table(
        "counters",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("value", WHOLE, nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_counters")),
    )
    op.create_table(
        "cursors",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("position", sa.String(), nullable=False),
        sa.Column("moved_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_cursors")),
    )
    op.create_table(
        "deployment",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_deployment")),
    )
    op.create_table(
        "evidence_holdings",
        sa.Column("origin", sa.String(), nullable=False),
        sa.Column("item", WHOLE, nullable=False),
        sa.Column("run", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("origin", "item", name=op.f("pk_evidence_holdings")),
    )
    op.create_index(op.f("ix_evidence_holdings_item"), "evidence_holdings", ["item"], unique=False)
    op.create_table(
        "evidence_items",
        sa.Column("key", WHOLE, nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("url", sa.String(), nullable=True),
        sa.Column("publisher", sa.String(), nullable=True),
        sa.Column("published_at", sa.Date(), nullable=True),
        sa.Column("rating", sa.String(), nullable=True),
        sa.Column("title", sa.String(), nullable=True),
        sa.Column("vector", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_evidence_items")),
        sa.UniqueConstraint("digest", name=op.f("uq_evidence_items_digest")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_evidence_items_unembedded",
        "evidence_items",
        ["key"],
        unique=False,
        sqlite_where=sa.text("vector IS NULL"),
        postgresql_where=sa.text("vector IS NULL"),
    )
    op.create_table(
        "evidence_origins",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("parent", sa.String(), nullable=True),
        sa.Column("added_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("etag", sa.String(), nullable=True),
        sa.Column("modified", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_evidence_origins")),
    )
    op.create_index(op.f("ix_evidence_origins_parent"), "evidence_origins", ["parent"], unique=False)
    op.create_table(
        "follows",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("url", sa.String(), nullable=False),
        sa.Column("checked_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("error", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_follows")),
    )
    op.create_table(
        "heartbeats",
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("role", "name", name=op.f("pk_heartbeats")),
    )
    op.create_table(
        "posts",
        sa.Column("number", WHOLE, nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("alias", sa.String(), nullable=True),
        sa.Column("platform", sa.String(), nullable=True),
        sa.Column("post_id", sa.String(), nullable=False),
        sa.Column("source", sa.String(), nullable=True),
        sa.Column("text", sa.String(), nullable=True),
        sa.Column("author", sa.String(), nullable=True),
        sa.Column("account", sa.String(), nullable=True),
        sa.Column("url", sa.String(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("edited_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("as_of", sa.Date(), nullable=True),
        sa.Column("accepted_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("live", sa.Boolean(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("lane", sa.String(), nullable=True),
        sa.Column("queued_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("token", sa.String(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("attempts_alone", sa.Integer(), nullable=False),
        sa.Column("error", sa.String(), nullable=True),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("language", sa.String(), nullable=True),
        sa.Column("claim_score", sa.Float(), nullable=True),
        sa.Column("fallback", sa.String(), nullable=True),
        sa.Column("versions_key", sa.String(), nullable=True),
        sa.Column("timings_ms", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_posts")),
        sa.UniqueConstraint("key", name=op.f("uq_posts_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_posts_account",
        "posts",
        ["account"],
        unique=False,
        sqlite_where=sa.text("account IS NOT NULL"),
        postgresql_where=sa.text("account IS NOT NULL"),
    )
    op.create_index(
        "ix_posts_alias",
        "posts",
        ["alias"],
        unique=False,
        sqlite_where=sa.text("alias IS NOT NULL"),
        postgresql_where=sa.text("alias IS NOT NULL"),
    )
    op.create_index("ix_posts_post_id", "posts", ["post_id"], unique=False, postgresql_using="hash")
    op.create_index(
        "ix_posts_prunable",
        "posts",
        ["status", "finished_at"],
        unique=False,
        sqlite_where=sa.text("live AND finished_at IS NOT NULL"),
        postgresql_where=sa.text("live AND finished_at IS NOT NULL"),
    )
    op.create_index(
        "ix_posts_sent",
        "posts",
        ["lane", "due_at"],
        unique=False,
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_index(
        "ix_posts_source",
        "posts",
        ["source", "number"],
        unique=False,
        sqlite_where=sa.text("length(source) <= 200"),
        postgresql_where=sa.text("length(source) <= 200"),
    )
    op.create_index("ix_posts_time", "posts", ["created_at", "accepted_at", "number"], unique=False)
    op.create_index(op.f("ix_posts_status_number"), "posts", ["status", "number"], unique=False)
    op.create_index(
        "ix_posts_streaming",
        "posts",
        ["lane"],
        unique=False,
        sqlite_where=sa.text("live AND lane IS NOT NULL"),
        postgresql_where=sa.text("live AND lane IS NOT NULL"),
    )
    op.create_index(
        "ix_posts_waiting",
        "posts",
        ["lane", "queued_at", "number"],
        unique=False,
        sqlite_where=sa.text("lane IS NOT NULL AND due_at IS NULL"),
        postgresql_where=sa.text("lane IS NOT NULL AND due_at IS NULL"),
    )
    op.create_table(
        "rejects",
        sa.Column("number", WHOLE, nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("origin", sa.String(), nullable=False),
        sa.Column("line", WHOLE, nullable=True),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_rejects")),
        sa.UniqueConstraint("key", name=op.f("uq_rejects_key")),
    )
    op.create_index(op.f("ix_rejects_created_at"), "rejects", ["created_at"], unique=False)
    op.create_table(
        "tombstones",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_tombstones")),
    )
    op.create_index(op.f("ix_tombstones_created_at"), "tombstones", ["created_at"], unique=False)
    op.create_table(
        "versions",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("versions", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_versions")),
    )
    op.create_table(
        "alert_deliveries",
        sa.Column("claim_id", sa.String(), nullable=False),
        sa.Column("rule", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("delivered_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("error", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["claim_id"], ["claims.id"], name=op.f("fk_alert_deliveries_claim_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("claim_id", "rule", name=op.f("pk_alert_deliveries")),
    )
    op.create_index(op.f("ix_alert_deliveries_due_at"), "alert_deliveries", ["due_at"], unique=False)
    op.create_table(
        "post_claims",
        sa.Column("post", WHOLE, nullable=False),
        sa.Column("claim_id", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("asserts", sa.Boolean(), nullable=False),
        sa.Column("wording", sa.String(), nullable=True),
        sa.Column("fallback", sa.String(), nullable=True),
        sa.Column("text_key", sa.String(), nullable=True),
        sa.Column("sentence_key", sa.String(), nullable=True),
        sa.Column("account", sa.String(), nullable=False),
        sa.Column("posted_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("verdict_id", WHOLE, nullable=True),
        sa.ForeignKeyConstraint(["claim_id"], ["claims.id"], name=op.f("fk_post_claims_claim_id")),
        sa.ForeignKeyConstraint(
            ["post"], ["posts.number"], name=op.f("fk_post_claims_post"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("post", "claim_id", name=op.f("pk_post_claims")),
    )
    op.create_index(
        op.f("ix_post_claims_claim_id_posted_at"), "post_claims", ["claim_id", "posted_at"], unique=False
    )
    op.create_index(
        op.f("ix_post_claims_sentence_key_post"), "post_claims", ["sentence_key", "post"], unique=False
    )
    op.create_index(
        "ix_post_claims_spread", "post_claims", ["posted_at", "claim_id", "account", "asserts"], unique=False
    )
    op.create_index(op.f("ix_post_claims_text_key_post"), "post_claims", ["text_key", "post"], unique=False)
    op.create_table(
        "records",
        sa.Column("backfill", WHOLE, nullable=False),
        sa.Column("record", WHOLE, nullable=False),
        sa.Column("post", WHOLE, nullable=False),
        sa.ForeignKeyConstraint(["backfill"], ["backfills.number"], name=op.f("fk_records_backfill")),
        sa.ForeignKeyConstraint(["post"], ["posts.number"], name=op.f("fk_records_post"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("backfill", "record", "post", name=op.f("pk_records")),
    )
    op.create_index(op.f("ix_records_post"), "records", ["post"], unique=False)
    op.create_table(
        "reposts",
        sa.Column("post", WHOLE, nullable=False),
        sa.Column("account", sa.String(), nullable=False),
        sa.Column("posted_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["post"], ["posts.number"], name=op.f("fk_reposts_post"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("post", "account", name=op.f("pk_reposts")),
    )
    op.create_index(op.f("ix_reposts_account"), "reposts", ["account"], unique=False)
    op.create_index(op.f("ix_reposts_posted_at"), "reposts", ["posted_at"], unique=False)
    op.create_table(
        "verdicts",
        sa.Column("id", WHOLE, nullable=False),
        sa.Column("claim_id", sa.String(), nullable=False),
        sa.Column("verdict", sa.String(), nullable=False),
        sa.Column("confidence", sa.Float(), nullable=False),
        sa.Column("probabilities", sa.JSON(), nullable=False),
        sa.Column("basis", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=True),
        sa.Column("evidence", sa.JSON(), nullable=False),
        sa.Column("fact_checks", sa.JSON(), nullable=False),
        sa.Column("profile", sa.String(), nullable=True),
        sa.Column("models", sa.String(), nullable=True),
        sa.Column("evidence_version", sa.String(), nullable=True),
        sa.Column("retrieved", sa.String(), nullable=True),
        sa.Column("holds_through", WHOLE, nullable=True),
        sa.Column("as_of", sa.Date(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["claim_id"], ["claims.id"], name=op.f("fk_verdicts_claim_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_verdicts")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_verdicts_claim_id_id"), "verdicts", ["claim_id", "id"], unique=False)
    op.create_index(
        "ix_verdicts_reviewed",
        "verdicts",
        ["id"],
        unique=False,
        sqlite_where=sa.text("basis = 'review'"),
        postgresql_where=sa.text("basis = 'review'"),
    )
    op.create_table(
        "reviews",
        sa.Column("id", WHOLE, nullable=False),
        sa.Column("claim_id", sa.String(), nullable=False),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("verdict_id", WHOLE, nullable=True),
        sa.Column("other_claim_id", sa.String(), nullable=True),
        sa.Column("reviewer", sa.String(), nullable=False),
        sa.Column("note", sa.String(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["claim_id"], ["claims.id"], name=op.f("fk_reviews_claim_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["other_claim_id"], ["claims.id"], name=op.f("fk_reviews_other_claim_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["verdict_id"], ["verdicts.id"], name=op.f("fk_reviews_verdict_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_reviews")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_reviews_claim_id"), "reviews", ["claim_id"], unique=False)
    op.create_index(op.f("ix_reviews_other_claim_id"), "reviews", ["other_claim_id"], unique=False)
    op.create_index(op.f("ix_reviews_verdict_id"), "reviews", ["verdict_id"], unique=False)
    if op.get_bind().dialect.name == "postgresql":
        # The planner's statistics keep sample values, which would outlive an erasure.
        op.execute(
            "ALTER TABLE posts ALTER text SET STATISTICS 0, ALTER author SET STATISTICS 0, "
            "ALTER url SET STATISTICS 0"
        )
        op.execute("ALTER TABLE post_claims ALTER wording SET STATISTICS 0")
        op.execute("ALTER TABLE claims ALTER text SET STATISTICS 0")
        # Finished posts leave dead entries at the head of the queue's indexes, however large the table is.
        op.execute(
            "ALTER TABLE posts SET (autovacuum_vacuum_scale_factor = 0.01, "
            "autovacuum_vacuum_threshold = 20000, vacuum_index_cleanup = on)"
        )
