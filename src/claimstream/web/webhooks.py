"""An alert as a request: its body, plain or for Slack, and its signature by the Standard Webhooks scheme."""

import base64
import hmac
import json
import time
from typing import Any

from claimstream.printing import counted, duration
from claimstream.schemas.claims import RankedClaim
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.claims.alerts import AlertDelivery
from claimstream.web import wording
from claimstream.web.site import claim_url

_LONGEST_SLACK_TEXT = 2000


def webhook(settings: Settings, delivery: AlertDelivery, claim: RankedClaim) -> tuple[bytes, dict[str, str]]:
    """The body and headers. Every attempt has the same id, by which a receiver can drop a repeat."""
    rule, link = settings.alerts[delivery.rule], claim_url(settings, claim.claim_id)
    plain = {
        "type": "claim.spreading",
        "timestamp": delivery.created_at.isoformat(),
        "data": {"rule": delivery.rule, "url": link, "claim": claim.model_dump(mode="json")},
    }
    body = json.dumps(_for_slack(claim, rule.hours, link) if rule.format == "slack" else plain).encode()
    id, now = f"msg_{digest(delivery.rule, delivery.claim_id)}", str(int(time.time()))
    headers = {"Content-Type": "application/json", "webhook-id": id, "webhook-timestamp": now}
    if rule.key:
        signature = hmac.digest(rule.key, f"{id}.{now}.".encode() + body, "sha256")
        headers["webhook-signature"] = f"v1,{base64.b64encode(signature).decode()}"
    return body, headers


def _for_slack(claim: RankedClaim, hours: float, link: str | None) -> dict[str, Any]:
    """The claim goes only where Slack reads no markup, so that it can neither link nor notify a channel."""
    verdict = f"{wording.term(claim.verdict)} ({wording.BASES[claim.basis].lower()})"
    headline = f"{verdict}: {counted(claim.spread, 'account')} in {duration(3600 * hours)}"
    sections = [
        {"type": "mrkdwn", "text": f"*{headline}*"},
        {"type": "plain_text", "text": claim.text[:_LONGEST_SLACK_TEXT], "emoji": False},
        *([{"type": "mrkdwn", "text": f"<{link}|See the evidence>"}] if link else []),
    ]
    return {"text": headline, "blocks": [{"type": "section", "text": text} for text in sections]}
