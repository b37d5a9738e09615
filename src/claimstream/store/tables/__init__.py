"""The tables, declared with SQLModel and queried as SQLAlchemy tables: `select(posts.c.text)`."""

from sqlalchemy import exists, func, select, text

from claimstream.store.tables import (
    audit_rows,
    claim_rows,
    evidence_rows,
    job_rows,
    narrative_rows,
    operation_rows,
    post_rows,
)
from claimstream.store.tables.base import table_of

posts = table_of(post_rows.PostRow)
versions = table_of(post_rows.VersionsRow)
reposts = table_of(post_rows.RepostRow)
tombstones = table_of(post_rows.TombstoneRow)
backfills = table_of(post_rows.BackfillRow)
records = table_of(post_rows.RecordRow)
cursors = table_of(post_rows.CursorRow)
rejects = table_of(post_rows.RejectRow)

claims = table_of(claim_rows.ClaimRow)
post_claims = table_of(claim_rows.PostClaimRow)
verdicts = table_of(claim_rows.VerdictRow)
reviews = table_of(claim_rows.ReviewRow)
merged_mentions = table_of(claim_rows.MergedMentionRow)
alert_deliveries = table_of(claim_rows.AlertDeliveryRow)

jobs = table_of(job_rows.JobRow)
claim_words = table_of(job_rows.ClaimWordRow)
citations = table_of(job_rows.CitationRow)

narratives = table_of(narrative_rows.NarrativeRow)

audits = table_of(audit_rows.AuditRow)
audit_posts = table_of(audit_rows.AuditPostRow)

evidence_items = table_of(evidence_rows.EvidenceItemRow)
evidence_origins = table_of(evidence_rows.EvidenceOriginRow)
evidence_holdings = table_of(evidence_rows.EvidenceHoldingRow)
follows = table_of(evidence_rows.FollowRow)

changes = table_of(operation_rows.ChangeRow)
counters = table_of(operation_rows.CounterRow)
buckets = table_of(operation_rows.BucketRow)
heartbeats = table_of(operation_rows.HeartbeatRow)
deployment = table_of(operation_rows.DeploymentRow)
sign_outs = table_of(operation_rows.SignOutRow)

# Asking about a claim, or looking it up, adds nothing to its spread. A denial spreads a claim of its own.
SPREADS_CLAIM = (post_claims.c.post_stance != "asks") & ~post_claims.c.looked_up
# Denying a rumour adds nothing to the spread of its narrative.
SPREADS_NARRATIVE = (post_claims.c.post_stance == "asserts") & ~post_claims.c.looked_up
_LAST_BACKFILLED = select(func.max(posts.c.number)).where(text(post_rows.IS_BACKFILLED)).correlate(None)
# A stream's post was posted about when it arrived. Of a file's undated row, nothing is known.
HAS_TIME = (
    post_claims.c.dated
    # Any post after the last backfill is a stream's, so its own row need not be read.
    | (post_claims.c.post > func.coalesce(_LAST_BACKFILLED.scalar_subquery(), 0))
    | exists().where(posts.c.number == post_claims.c.post, posts.c.live).correlate(post_claims)
)
