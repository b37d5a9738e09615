"""An alert as a request: its body, plain or for Slack, and its signature by the Standard Webhooks scheme."""

import base64
import hmac
import json
import time
from typing import Any

from claimstream.printing import counted, duration
from claimstream.schemas.claims import RankedClaim
from claimstream.schemas.narratives import Narrative
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.claims.alerts import AlertDelivery
from claimstream.web import wording
from claimstream.web.site import public_url

Subject = RankedClaim | Narrative

_LONGEST_SLACK_TEXT = 2000


def webhook(settings: Settings, delivery: AlertDelivery, subject: Subject) -> tuple[bytes, dict[str, str]]:
    """The body and headers. Every attempt has the same id, by which a receiver can drop a repeat."""
    kind, subject_id = (
        ("narrative", subject.narrative_id) if isinstance(subject, Narrative) else ("claim", subject.claim_id)
    )
    rule, link = settings.alerts[delivery.rule], public_url(settings, f"/{kind}s/{subject_id}")
    plain = {
        "type": f"{kind}.spreading",
        "timestamp": delivery.created_at.isoformat(),
        "data": {"rule": delivery.rule, "url": link, kind: subject.model_dump(mode="json")},
    }
    body = json.dumps(_for_slack(subject, rule.hours, link) if rule.format == "slack" else plain).encode()
    id, now = f"msg_{digest(delivery.rule, delivery.claim_id)}", str(int(time.time()))
    headers = {"Content-Type": "application/json", "webhook-id": id, "webhook-timestamp": now}
    if rule.key:
        signature = hmac.digest(rule.key, f"{id}.{now}.".encode() + body, "sha256")
        headers["webhook-signature"] = f"v1,{base64.b64encode(signature).decode()}"
    return body, headers


def _for_slack(subject: Subject, hours: float, link: str | None) -> dict[str, Any]:
    """The text goes only where Slack reads no markup, so that it can neither link nor notify a channel."""
    if isinstance(subject, Narrative):
        tally = (
            f"{posts:,} {wording.term(name).lower()}" for name, posts in subject.verdicts.items() if posts
        )
        standing, text, more = f"Narrative (posts: {', '.join(tally)})", subject.title, "its claims"
    else:
        standing = f"{wording.term(subject.verdict)} ({wording.BASES[subject.basis].lower()})"
        text, more = subject.text, "the evidence"
    headline = f"{standing}: {counted(subject.spread, 'account')} in {duration(3600 * hours)}"
    sections = [
        {"type": "mrkdwn", "text": f"*{headline}*"},
        {"type": "plain_text", "text": text[:_LONGEST_SLACK_TEXT], "emoji": False},
        *([{"type": "mrkdwn", "text": f"<{link}|See {more}>"}] if link else []),
    ]
    return {"text": headline, "blocks": [{"type": "section", "text": text} for text in sections]}
