"""Claims, their verdicts and what people did about them."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON, Index, false, true
from sqlmodel import Field

from claimstream.store.tables.base import (
    NEVER_REUSE_NUMBERS,
    WHOLE,
    Row,
    partial_index,
    post_reference,
    serial,
)


class ClaimRow(Row, table=True):
    __tablename__ = "claims"
    __table_args__ = (
        partial_index("ix_claims_merged_into", "merged_into", where="merged_into IS NOT NULL"),
        partial_index("ix_claims_seen_through", "seen_through", where="seen_through IS NOT NULL"),
        partial_index("ix_claims_emptied", "last_seen_at", where="text IS NULL"),
        partial_index(
            "ix_claims_narrative", "narrative_id", "id", "verdict_id", where="narrative_id IS NOT NULL"
        ),
        partial_index("ix_claims_founds", "founds", where="founds IS NOT NULL"),
        partial_index(
            "ix_claims_unjoined",
            "first_seen_at",
            "id",
            where="narrative_id IS NULL AND merged_into IS NULL AND text IS NOT NULL",
        ),
    )

    id: str = Field(primary_key=True)  # the digest of its exact text, so two workers create one row
    text: str | None  # None once no post makes the claim
    searchable: str | None  # `text` without case and accents
    typed_for: str | None  # if a reviewer typed `text`: the post's wording that it replaces, and goes with
    revision: int = Field(sa_column_kwargs={"server_default": "1"})
    vector: bytes | None
    context: str | None  # `StoredClaim.unsaid`
    obstacle: str | None  # why passages cannot settle it: it is about unseen media, or was cut short
    seen_through: int | None = Field(sa_type=WHOLE)  # set until it is compared with the claims that raced it
    merged_into: str | None  # a merged claim stays, as an alias
    verdict_id: int | None = Field(sa_type=WHOLE)  # the current one
    disputed_by: int | None = Field(sa_type=WHOLE)  # the verdict that puts it first in the review queue
    narrative_id: str | None  # None until a worker has joined it
    founds: str | None  # the cluster that new claims join by being like this one
    first_seen_at: datetime
    last_seen_at: datetime = Field(index=True)


class PostClaimRow(Row, table=True):
    """Repeats the post's account and time, so that spread is counted without reading posts."""

    __tablename__ = "post_claims"
    __table_args__ = (
        Index(
            "ix_post_claims_of_claim",
            *("claim_id", "posted_at", "post", "account", "post_stance", "looked_up", "dated", "verdict_id"),
        ),
        Index(None, "copy_key", "claim_id", "post"),
        Index(None, "text_key", "post"),
        Index(None, "sentence_key", "post"),
        Index(
            "ix_post_claims_spread", "posted_at", "claim_id", "account", "post_stance", "looked_up", "dated"
        ),
    )

    post: int = post_reference()
    claim_id: str = Field(primary_key=True, foreign_key="claims.id")
    position: int  # 0 is the main claim
    post_stance: str = Field(sa_column_kwargs={"server_default": "asserts"})
    wording: str | None  # the post's own words for the claim, for when a reviewer splits it off
    fallback: str | None  # why the normalizer's wording was not used
    copy_key: str | None  # exact copies, near copies and copies of the sentence find the claim by these three
    text_key: str | None
    sentence_key: str | None
    account: str  # the post's own key if it has no author
    posted_at: datetime
    dated: bool = Field(sa_column_kwargs={"server_default": true()})  # if not, `posted_at` is its arrival
    looked_up: bool = Field(sa_column_kwargs={"server_default": false()})  # it was pasted into /check
    hashtags: str | None  # the post's, as `searching.hashtags` writes them
    verdict_id: int | None = Field(sa_type=WHOLE)  # as of a date: stands in for the current verdict


class VerdictRow(Row, table=True):
    """A verdict is never changed, only followed by another. Citations are copied in, to outlive passages."""

    __tablename__ = "verdicts"
    __table_args__ = (
        Index(None, "claim_id", "id"),
        partial_index("ix_verdicts_reviewed", "id", where="basis = 'review'"),
        NEVER_REUSE_NUMBERS,
    )

    id: int = serial()
    claim_id: str = Field(foreign_key="claims.id", ondelete="CASCADE")
    verdict: str
    confidence: float
    probabilities: dict[str, float] = Field(sa_type=JSON)
    basis: str
    reason: str | None
    explanation: str | None  # it may repeat the claim's words, so it is erased with them
    explained_by: str | None
    opinion: str | None  # the `Outcome` of asking for a second opinion while this verdict stood
    evidence: list[dict[str, Any]] = Field(sa_type=JSON)
    fact_checks: list[dict[str, Any]] = Field(sa_type=JSON)
    profile: str | None  # these three are None for a review
    models: str | None
    evidence_version: str | None
    retrieved: str | None  # the digest of what the searches found
    holds_through: int | None = Field(sa_type=WHOLE)  # the newest evidence version that left it standing
    as_of: date | None
    created_at: datetime


class ReviewRow(Row, table=True):
    __tablename__ = "reviews"
    __table_args__ = (NEVER_REUSE_NUMBERS,)

    id: int = serial()
    claim_id: str = Field(foreign_key="claims.id", ondelete="CASCADE", index=True)
    action: str  # confirm, correct, split, merge or undo
    verdict_id: int | None = Field(sa_type=WHOLE, foreign_key="verdicts.id", ondelete="SET NULL", index=True)
    other_claim_id: str | None = Field(foreign_key="claims.id", ondelete="SET NULL", index=True)
    reviewer: str
    note: str | None
    created_at: datetime
    revision: int | None  # of the claim, after this act
    undoes: int | None = Field(sa_type=WHOLE)  # for an undo, the act that it took back
    undone: bool = Field(sa_column_kwargs={"server_default": false()})
    before: dict[str, Any] | None = Field(sa_type=JSON(none_as_null=True))  # ids that an undo needs; no text


class MergedMentionRow(Row, table=True):
    """A post that a merge moved, so that an undo can move it back."""

    __tablename__ = "merged_mentions"

    post: int = post_reference()
    review: int = Field(
        primary_key=True, sa_type=WHOLE, foreign_key="reviews.id", ondelete="CASCADE", index=True
    )
    # A post that made both claims keeps one mention. This is the other.
    dropped: dict[str, Any] | None = Field(sa_type=JSON(none_as_null=True))


class AlertDeliveryRow(Row, table=True):
    """One row for each claim and rule, so that an alert fires once."""

    __tablename__ = "alert_deliveries"

    claim_id: str = Field(primary_key=True, foreign_key="claims.id", ondelete="CASCADE")
    rule: str = Field(primary_key=True)
    created_at: datetime
    attempts: int
    due_at: datetime | None = Field(index=True)  # None once delivered or given up
    delivered_at: datetime | None
    error: str | None
