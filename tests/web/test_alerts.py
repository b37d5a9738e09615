import base64
import hmac
import json
import threading

import pytest

from claimstream.errors import UsageError
from claimstream.schemas.results import Verdict
from claimstream.settings import Settings
from claimstream.store.claims.merging import merge_claims
from claimstream.store.tables import alert_deliveries
from claimstream.web.alerts import RETRY_SECONDS, Watch, alerting
from scripts.servers import wait_for
from tests.store.scenes import let_pass
from tests.web.receiving import KEY, make_round
from tests.web.rumours import BRIDGE, WATER, spread


def claims_told(receiver):
    return [json.loads(body)["data"]["claim"]["text"] for _, body in receiver.requests]


def test_an_alert_fires_once_when_a_claim_passes_the_threshold(watched, receiver, database_url):
    site = watched(database_url)
    spread(site.ledger, WATER, 5, Verdict.SUPPORTED)
    spread(site.ledger, BRIDGE, 2)
    make_round(site)
    assert claims_told(receiver) == []
    for first in (2, 3):
        spread(site.ledger, BRIDGE, first=first)
        rivals = [threading.Thread(target=make_round, args=[site]) for _ in range(3)]
        for step in (threading.Thread.start, threading.Thread.join):
            list(map(step, rivals))
        assert claims_told(receiver) == [BRIDGE]


def test_a_receiver_can_verify_the_signature(watched, receiver):
    site = watched()
    claim_id = spread(site.ledger, BRIDGE, 3, Verdict.NOT_ENOUGH_EVIDENCE)
    with alerting(site.ledger.database):
        [(headers, body)] = wait_for(lambda: receiver.requests, "the alert")
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    assert (
        headers["webhook-signature"] == f"v1,{base64.b64encode(hmac.digest(KEY, signed, 'sha256')).decode()}"
    )
    assert json.loads(body)["data"]["url"] == f"https://facts.test/claims/{claim_id}"


def test_a_refused_alert_is_retried_then_shown_and_can_be_sent_again(watched, receiver):
    site, receiver.status = watched(), 500
    spread(site.ledger, BRIDGE, 3)
    make_round(site)
    make_round(site)
    assert len(receiver.requests) == 1
    for _ in range(len(RETRY_SECONDS) + 1):
        let_pass(site.ledger, alert_deliveries.c.due_at, days=1)
        make_round(site)
    assert len(receiver.requests) == len(RETRY_SECONDS) + 1
    page = site.get("/failures").text
    assert ("answered 500" in page, "Given up" in page, "hush" in page) == (True, True, False)

    receiver.status = 200
    site.post("/failures/resend")
    make_round(site)
    assert len(receiver.requests) == len(RETRY_SECONDS) + 2
    assert len({headers["webhook-id"] for headers, _ in receiver.requests}) == 1
    assert "Undelivered" not in site.get("/failures").text


def test_a_waiting_alert_is_dropped_once_a_reviewer_finds_the_claim_true(watched, receiver):
    site = watched()
    claim_id = spread(site.ledger, BRIDGE, 3)
    Watch(site.ledger.database, "desk").look()
    site.post(f"/v1/claims/{claim_id}/reviews", json={"verdict": "supported", "note": "It is."})
    make_round(site)
    assert receiver.requests == []


def test_merging_does_not_fire_the_rule_again(watched, receiver):
    site = watched()
    bridge, twin = spread(site.ledger, BRIDGE, 3), spread(site.ledger, "The bridge is shut.")
    make_round(site)
    merge_claims(site.ledger.database, bridge, twin, reviewer="Ana")
    make_round(site)
    assert claims_told(receiver) == [BRIDGE]


def test_slack_gets_the_claim_only_as_plain_text(watched, receiver):
    site, text = watched(format="slack", secret=None), "<!channel> *The bridge* is closed."
    spread(site.ledger, text, 3)
    make_round(site)
    message = json.loads(receiver.requests[0][1])
    assert message["text"] == "Refuted (machine verdict): 3 accounts in 1 d"
    holding = [block["text"] for block in message["blocks"] if "channel" in block["text"]["text"]]
    assert holding == [{"type": "plain_text", "text": text, "emoji": False}]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ('{"desk": {"url": "http://127.0.0.1/hush"}}', "desk: give it a secret"),
        ('{"desk": {"url": "hush", "secret": "s"}}', "desk.url"),
        ('{"desk": {"url": "http://127.0.0.1/hush", "secret": "s", "sprad": 5}}', "desk.sprad"),
        ('[{"url": "http://127.0.0.1/hush"}]', r"\[alerts.desk\]"),
        ("http://127.0.0.1/hush", "CLAIMSTREAM_ALERTS"),
    ],
)
def test_a_mistaken_rule_is_named_and_its_address_is_not(monkeypatch, rules, message):
    monkeypatch.setenv("CLAIMSTREAM_ALERTS", rules)
    with pytest.raises(UsageError, match=message) as raised:
        Settings()
    assert "hush" not in str(raised.value)
