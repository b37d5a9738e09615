import csv
import io
import json

import pyarrow.parquet
import pytest

from claimstream.schemas.results import Verdict
from claimstream.schemas.values import digest
from tests.narratives.stories import CLOSED, LEAD, OPEN, SHUT, tell, tell_of_the_bridge
from tests.web.receiving import make_round
from tests.web.rumours import MARKUP


def rows(answer):
    return list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))


def test_the_api_lists_pages_and_exports_narratives(either_site):
    site = either_site
    bridge, water = tell_of_the_bridge(site.ledger), tell(site.ledger, "=water()", "ann")
    first = site.get("/v1/narratives?limit=1").json()
    second = site.get("/v1/narratives", params={"cursor": first["next"]}).json()

    assert first["items"] == [site.get(f"/v1/narratives/{bridge}").json()]
    assert ([one["narrative_id"] for one in second["items"]], second["next"]) == ([water], None)
    assert site.get(f"/v1/claims/{digest(OPEN)}").json()["narrative_id"] == bridge
    assert len(site.get(f"/v1/posts?narrative_id={bridge}").json()["items"]) == 8
    assert site.get("/v1/narratives/none").status_code == 404

    exported = rows(site.get("/v1/narratives/export?format=csv"))
    assert [(row["title"], row["spread"], row["refuted"]) for row in exported] == [
        (CLOSED, "4", "3"),
        ("'=water()", "1", "1"),
    ]
    assert rows(site.get("/v1/export?format=csv&per=narrative")) == exported
    assert {row["narrative_id"] for row in rows(site.get("/v1/export?format=csv&per=claim"))} == {
        bridge,
        water,
    }
    table = pyarrow.parquet.read_table(
        io.BytesIO(site.get("/v1/export?format=parquet&per=narrative").content)
    )
    assert table["spread"].to_pylist() == [4, 1]
    for path in ("", f"/{bridge}", f"/{bridge}/merge", f"/{bridge}/move?claim_ids={digest(SHUT)}"):
        assert CLOSED in site.get(f"/narratives{path}").raise_for_status().text


def test_the_api_edits_narratives(site):
    def edit(id, act, **body):
        return site.post(f"/v1/narratives/{id}/{act}", json=body)

    bridge, water = tell_of_the_bridge(site.ledger), tell(site.ledger, LEAD, "ann")
    assert edit(bridge, "rename", title="Bridge", reviewer="Al").json()["title"] == "Bridge"
    site.post(f"/v1/claims/{digest(CLOSED)}/reviews", json={"verdict": "refuted"})
    assert edit(bridge, "apply", claim_id=digest(CLOSED), to={digest(OPEN): 99}).status_code == 409
    [review] = edit(bridge, "apply", claim_id=digest(CLOSED), to={digest(OPEN): None}).json()
    assert review["verdict"] == "supported"
    assert edit(bridge, "move", claim_ids=[digest(SHUT)], into=water).json()["spread"] == 2
    assert edit(water, "merge", into="none").status_code == 422
    assert edit(water, "merge", into=bridge).json()["posts"] == 9


@pytest.mark.parametrize("act", ["rename", "merge", "move", "apply"])
def test_a_token_that_only_reads_cannot_edit(visit, act):
    site = visit(read_tokens="ann:r3ad")
    site.headers["Authorization"] = "Bearer r3ad"
    path = f"/narratives/{tell_of_the_bridge(site.ledger)}"
    assert site.post(f"/v1{path}/{act}", json={}).status_code == 403
    assert site.post(f"{path}/{act}").status_code == 403
    assert f"/{act}" not in site.get(path).raise_for_status().text


def test_markup_stays_text_on_every_page(site):
    id = tell(site.ledger, f"bridge {MARKUP}", MARKUP)
    tell(site.ledger, f"{MARKUP} bridge", "ann")
    tell(site.ledger, f"water {MARKUP}", "ann")
    claim = digest(f"bridge {MARKUP}")
    site.post(f"/v1/claims/{claim}/reviews", json={"verdict": "refuted", "note": MARKUP})
    site.post(f"/v1/narratives/{id}/rename", json={"title": MARKUP, "reviewer": MARKUP})
    forms = ("", "/merge", f"/move?claim_ids={claim}", f"/apply?claim_id={claim}")
    for path in ("/", "/narratives", "/review", *(f"/narratives/{id}{form}" for form in forms)):
        page = site.get(path).raise_for_status().text
        assert ("&lt;img src=x" in page, "<img src=x" in page) == (True, False), path


@pytest.mark.parametrize("format", ["plain", "slack"])
def test_an_alert_fires_once_for_a_narrative_though_no_claim_is_past_the_threshold(watched, receiver, format):
    site = watched(watch="narratives", format=format)
    tell(site.ledger, LEAD, "ann", "bob", "cy", verdict=Verdict.SUPPORTED)
    tell(site.ledger, f"It is not true that: {LEAD}", "dee")
    tell(site.ledger, CLOSED, "ann", "bob")
    tell(site.ledger, OPEN, "eve", "fay")
    make_round(site)
    assert receiver.requests == []

    for authors in (["cy"], ["dee", "gus", "hal"]):
        id = tell(site.ledger, SHUT, *authors)
        make_round(site)
    [(_, body)] = receiver.requests
    assert CLOSED in body.decode()
    assert f"https://facts.test/narratives/{id}" in body.decode()
    assert json.loads(body).get("type", "narrative.spreading") == "narrative.spreading"
