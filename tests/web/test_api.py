import csv
import io
import json
import threading
from urllib.parse import quote

import pytest

from claimstream.schemas.results import Result, Verdict
from scripts.servers import wait_for
from tests.store.scenes import drain, states
from tests.web.rumours import BRIDGE, WATER, spread

JSON = {"Content-Type": "application/json"}


def every_page(site, path, **query):
    page = site.get(path, params=query).json()
    return page["items"] + (
        every_page(site, path, **query | {"cursor": page["next"]}) if page["next"] else []
    )


def test_sending_posts_twice_stores_them_once(site):
    posts = [{"id": 1790000000000000001, "text": BRIDGE, "likes": 3}, {"id": "at://a/b?c", "text": WATER}]
    first, again = site.post("/v1/posts", json=posts), site.post("/v1/posts", json=posts)
    assert (first.status_code, first.json()) == (202, {"accepted": 2, "duplicates": 0})
    assert (again.status_code, again.json()) == (202, {"accepted": 0, "duplicates": 2})
    assert site.get("/v1/posts/1790000000000000001").json()["status"] == "pending"
    drain(site.ledger)
    result = Result.model_validate(site.get(f"/v1/posts/{quote('at://a/b?c', safe='')}").json())
    assert (result.source, result.claims[0].text) == ("api", WATER)
    assert site.get("/v1/posts/unknown").status_code == 404
    assert site.get("/v1/status").json()["checked"] == 2


def test_a_bad_post_is_named_by_its_field_and_none_is_accepted(visit):
    site = visit(max_post_characters=50)
    for post, field in [
        ({"id": "2"}, "[1].text"),
        ({"id": "2", "text": " "}, "[1].text"),
        ({"id": 1.5e18, "text": WATER}, "[1].id"),
        ({"id": "2", "text": WATER, "created_at": "soon"}, "[1].created_at"),
        ({"id": "2", "text": "x" * 51}, "[1].text"),
    ]:
        answer = site.post("/v1/posts", json=[{"id": "1", "text": BRIDGE}, post])
        assert (answer.status_code, answer.json()["faults"][0]["field"]) == (422, field)
    assert "CLAIMSTREAM_MAX_POST_CHARACTERS" in answer.json()["error"]
    assert states(site.ledger) == {}


def test_an_unusable_body_is_told_why(visit):
    site = visit(max_request_posts=2)
    for body, headers, status, why in [
        (b"[{}, {}, {}]", JSON, 413, "CLAIMSTREAM_MAX_REQUEST_POSTS"),
        (b'[{"id": ', JSON, 400, "not valid JSON"),
        (b"[" * 100_000, JSON, 400, "CLAIMSTREAM_MAX_RECORD_DEPTH"),
        (b'["\xe9"]', JSON, 400, "UTF-8"),
        (b'{"id": "1", "text": "a"}', JSON, 422, "body: Input should be a valid list"),
        (b"[]", {}, 415, "Content-Type"),
    ]:
        answer = site.post("/v1/posts", content=body, headers=headers)
        assert (answer.status_code, why in answer.json()["error"]) == (status, True), answer.text


def test_unstorable_characters_are_replaced_in_posts_and_in_queries(either_site):
    site = either_site
    assert site.post(
        "/v1/posts", content=rb'[{"id": "1", "text": "a\u0000b\ud800"}]', headers=JSON
    ).is_success
    assert site.get("/v1/posts/1").json()["text"] == "a\ufffdb\ufffd"
    nul = dict.fromkeys(["q", "source", "claim_id", "claim", "last"], "\0")
    for path in ("/v1/posts", "/v1/claims", "/v1/evidence", "/v1/reviews", "/claims", "/review", "/evidence"):
        assert site.get(path, params=nul).status_code == 200, path


def test_a_check_waits_for_its_result_or_says_where_it_will_be(site):
    def work():
        wait_for(lambda: states(site.ledger).get("pending"), "the post")
        drain(site.ledger)

    worker = threading.Thread(target=work)
    worker.start()
    answer = site.post("/v1/check", json={"text": BRIDGE})
    worker.join()
    assert (answer.status_code, answer.json()["claims"][0]["verdict"]) == (200, "refuted")

    late = site.post("/v1/check?wait=0", json={"id": "a/b", "text": WATER})
    assert (late.status_code, late.json()["status"]) == (202, "pending")
    assert site.get(late.headers["Location"]).json()["text"] == WATER


def test_paging_gives_every_claim_and_result_once(site):
    for accounts in range(1, 6):
        spread(site.ledger, f"Claim {accounts}.", accounts)
    assert [claim["spread"] for claim in every_page(site, "/v1/claims", limit=2)] == [5, 4, 3, 2, 1]
    assert len({result["post_id"] for result in every_page(site, "/v1/posts", limit=5)}) == 15
    assert site.get("/v1/claims?cursor=x").json()["faults"][0]["field"] == "cursor"


@pytest.mark.parametrize("query", ["q=WATER+lead", "verdict=conflicting&verdict=supported", "source=forum"])
def test_a_filter_chooses_the_same_claims_for_the_list_the_export_and_the_page(site, query):
    spread(site.ledger, BRIDGE, 2)
    spread(site.ledger, f"={WATER}", 1, Verdict.CONFLICTING, source="forum")
    assert [claim["text"] for claim in site.get(f"/v1/claims?{query}").json()["items"]] == [f"={WATER}"]
    table = site.get(f"/v1/claims/export?format=csv&{query}").content.decode("utf-8-sig")
    assert [row["text"] for row in csv.DictReader(io.StringIO(table))] == [f"'={WATER}"]
    page = site.get(f"/claims?{query}&reviewed=").text
    assert (WATER in page, BRIDGE in page) == (True, False)


def test_a_claim_that_cites_nothing_has_an_empty_cell_for_its_evidence(site):
    spread(site.ledger, BRIDGE, cites={"evidence": ()})
    [row] = csv.DictReader(io.StringIO(site.get("/v1/claims/export?format=csv").text))
    assert row["evidence"] == ""


def test_results_export_as_a_file(site):
    claim_id = spread(site.ledger, BRIDGE, 2)
    spread(site.ledger, WATER)
    answer = site.get("/v1/export", params={"claim_id": claim_id})
    assert "posts.jsonl" in answer.headers["Content-Disposition"]
    assert [json.loads(line)["post_id"] for line in answer.text.splitlines()] == [
        f"{BRIDGE} 0",
        f"{BRIDGE} 1",
    ]


def test_evidence_is_added_found_and_removed(either_site):
    site = either_site
    rows = [{"id": "p1", "text": "Fares rose 5% in May."}, {"text": ""}, {"claim": WATER, "rating": "False"}]
    added = site.post("/v1/evidence?origin=desk", json=rows).json()
    assert (added["passages"], added["fact_checks"], added["faults"][0]["field"]) == (1, 1, "[1]")
    assert site.post("/v1/evidence?origin=desk", json=rows).json()["known"] == 2
    assert len(every_page(site, "/v1/evidence", limit=1)) == 2
    assert [item["id"] for item in every_page(site, "/v1/evidence", q="FARES %")] == ["p1"]
    assert [origin["name"] for origin in site.get("/v1/evidence/origins").json()] == ["desk"]
    assert site.delete("/v1/evidence").status_code == 422
    assert site.delete("/v1/evidence?id=p1").json() == {"removed": 1}
    assert site.delete("/v1/evidence?origin=desk").json() == {"removed": 1}
    assert site.delete("/v1/evidence?origin=desk").status_code == 404
