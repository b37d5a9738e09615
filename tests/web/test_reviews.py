import json

import pytest

from claimstream.evaluation.datasets import read_labelled_claims
from claimstream.evidence.ratings import verdict_of
from claimstream.formats.claimreview import reviews_in
from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import Selection
from claimstream.schemas.results import Verdict
from claimstream.store.ledger.erasure import erase_selection
from tests.store.scenes import arrival, checked, claim, drain
from tests.web.rumours import BRIDGE, WATER, spread

CITED = "The bridge opened in May."


def review(site, claim_id, verdict, **fields):
    return site.post(f"/v1/claims/{claim_id}/reviews", json={"verdict": verdict, **fields})


def training_rows(site):
    return [json.loads(line) for line in site.get("/v1/reviews/export?format=training").text.splitlines()]


def test_a_correction_covers_earlier_and_later_posts_and_outranks_newer_evidence(either_site):
    site = either_site
    claim_id = spread(site.ledger, BRIDGE)
    made = review(site, claim_id, "supported", note="It shut again.", reviewer="Ana")
    assert (made.status_code, made.json()["action"], made.json()["reviewer"]) == (201, "correct", "Ana")
    site.ledger.accept([arrival("later")], Lane.LIVE)
    drain(site.ledger, lambda post: checked(post, claim(BRIDGE), evidence="99", models="m2"))
    shown = [result["claims"][0] for result in site.get("/v1/posts").json()["items"]]
    assert [(one["verdict"], one["basis"]) for one in shown] == [("supported", "review")] * 2
    assert [past["basis"] for past in site.get(f"/v1/claims/{claim_id}/history").json()] == [
        "review",
        "evidence",
    ]
    assert site.get("/v1/reviews", params={"claim_id": claim_id}).json()["items"] == [made.json()]
    assert site.get("/v1/claims?reviewed=false").json()["items"] == []


def test_confirming_a_verdict_that_has_since_changed_is_not_taken_for_confirming_the_new_one(site):
    claim_id = spread(site.ledger, BRIDGE)
    assert review(site, claim_id, "refuted").json()["action"] == "confirm"
    review(site, claim_id, "supported", note="It shut again.")
    stale = review(site, claim_id, "refuted", note=" ")
    assert (stale.status_code, stale.json()["faults"][0]["field"]) == (422, "note")
    assert site.get(f"/v1/claims/{claim_id}").json()["verdict"] == "supported"


def test_training_data_holds_the_passages_that_the_reviewer_stood_by(site, tmp_path):
    bridge, water = spread(site.ledger, BRIDGE), spread(site.ledger, WATER)
    review(site, bridge, "refuted")
    review(site, bridge, "conflicting", note="In part.", passages=[{"text": "One lane is shut."}])
    review(site, water, "supported", note="I rang the utility.", omit=["p1"])
    assert training_rows(site) == [
        {"id": bridge, "claim": BRIDGE, "label": "conflicting", "evidence": ["One lane is shut.", CITED]}
    ]
    (file := tmp_path / "reviews.jsonl").write_bytes(site.get("/v1/reviews/export?format=training").content)
    [example] = read_labelled_claims(file, site.ledger.database.settings)
    assert (example.text, example.verdict) == (BRIDGE, Verdict.CONFLICTING)
    cited = {id: site.get(f"/v1/claims/{id}").json()["evidence"] for id in (bridge, water)}
    assert sum(passage["weight"] for passage in cited[bridge]) == pytest.approx(1)
    assert [passage["text"] for passage in cited[water]] == ["I rang the utility."]


def test_a_reviewers_source_must_be_a_web_address(site):
    passages = [{"text": "Shut.", "url": "javascript:alert(1)"}]
    answer = review(site, spread(site.ledger, BRIDGE), "refuted", passages=passages)
    assert answer.json()["faults"][0]["field"] == "passages[0].url"


def test_exported_claimreviews_read_back_as_the_same_verdicts(visit):
    site = visit(public_url="https://facts.test", organization="The Desk")
    assert site.get("/v1/reviews/export").json() == []
    ids = {verdict: spread(site.ledger, f"It is {verdict}.") for verdict in Verdict}
    for verdict, claim_id in ids.items():
        review(site, claim_id, verdict, note="Checked.")
    read = list(reviews_in(site.get("/v1/reviews/export").json()))
    settings = site.ledger.database.settings
    assert {
        (verdict_of(row["rating"], settings), row["claim"], row["url"], row["publisher"]) for row in read
    } == {
        (verdict, f"It is {verdict}.", f"https://facts.test/claims/{id}", "The Desk")
        for verdict, id in ids.items()
    }


def test_an_erased_claim_leaves_the_exports_and_the_pages(site):
    claim_id = spread(site.ledger, BRIDGE, source="gone")
    review(site, claim_id, "refuted")
    erase_selection(site.ledger.database, Selection(source="gone"))
    assert training_rows(site) == site.get("/v1/reviews/export").json() == []
    assert review(site, claim_id, "refuted").status_code == site.get(f"/claims/{claim_id}").status_code == 404


def test_a_search_finds_a_claim_that_is_too_old_to_be_suggested_for_a_merge(either_site, monkeypatch):
    site = either_site
    monkeypatch.setattr("claimstream.web.pages.regrouping._SUGGESTED_FROM", 1)
    spread(site.ledger, BRIDGE)
    twin = spread(site.ledger, "The bridge is shut.", first=5)
    spread(site.ledger, WATER, first=9)
    assert BRIDGE not in site.get(f"/claims/{twin}/merge").text
    assert BRIDGE in site.get(f"/claims/{twin}/merge", params={"q": "bridge"}).text


def test_a_merged_claims_id_and_reviews_lead_to_the_claim_that_stays(either_site):
    site = either_site
    bridge, twin = spread(site.ledger, BRIDGE, 2), spread(site.ledger, "The bridge is shut.", 1, first=5)
    spread(site.ledger, WATER)
    suggestions = site.get(f"/claims/{twin}/merge").text
    assert (BRIDGE in suggestions, WATER in suggestions) == (True, False)
    review(site, twin, "refuted")
    merged = site.post(f"/v1/claims/{twin}/merge", json={"into": bridge}).json()
    assert (merged["claim_id"], merged["spread"]) == (bridge, 3)
    assert review(site, twin, "refuted").json()["claim_id"] == bridge
    acts = site.get("/v1/reviews", params={"claim_id": bridge}).json()["items"]
    assert [act["action"] for act in acts] == ["confirm", "merge", "confirm"]
    assert [row["id"] for row in training_rows(site)] == [bridge]


def test_a_split_moves_the_named_posts(site):
    path = f"/v1/claims/{spread(site.ledger, BRIDGE, 3)}/split"
    assert (
        site.post(path, json={"post_ids": [f"{BRIDGE} 1", "x"]}).json()["faults"][0]["field"] == "post_ids[1]"
    )
    new = site.post(path, json={"post_ids": [f"{BRIDGE} 1"], "text": WATER}).json()
    moved = site.get("/v1/posts", params={"claim_id": new["claim_id"]}).json()["items"]
    assert [(result["post_id"], result["claims"][0]["text"]) for result in moved] == [(f"{BRIDGE} 1", WATER)]
