from claimstream.schemas.jobs import JobKind
from claimstream.schemas.results import Verdict
from claimstream.store.jobs.backlog import jobs_on
from claimstream.store.jobs.leases import Jobs
from claimstream.store.reports.search import find_evidence
from tests.store.jobs.scenes import OPENED, add_evidence, find, finish
from tests.web.rumours import BRIDGE, spread


def test_a_reviewer_asks_for_a_recheck_and_sees_it_wait_fail_and_be_retried(visit):
    site = visit(api_token="a" * 24, read_tokens=f"wall:{'b' * 24}")
    bridge, jobs = spread(site.ledger, BRIDGE), Jobs(site.ledger.database)
    site.headers["Authorization"] = f"Bearer {'b' * 24}"
    assert [site.post(f"{at}/claims/{bridge}/recheck").status_code for at in ("", "/v1")] == [403, 403]

    site.headers["Authorization"] = f"Bearer {'a' * 24}"
    assert "A recheck is waiting" in site.post(f"/claims/{bridge}/recheck").text
    assert site.post(f"/v1/claims/{bridge}/recheck").status_code == 202
    assert site.get("/v1/status").json()["jobs"]["recheck"]["pending"] == 1

    while lease := jobs.take(JobKind.RECHECK, 1):
        jobs.fail(lease, "The job raised <b>ValueError")
    for page in ("/failures", f"/claims/{bridge}"):
        assert "raised &lt;b&gt;ValueError" in site.get(page).text
    assert "ValueError" not in site.post("/failures/jobs").text


def test_removing_one_passage_on_the_dashboard_queues_the_claims_that_cited_it(site):
    database = site.ledger.database
    add_evidence(database, OPENED)
    bridge, [key] = spread(site.ledger, BRIDGE), find_evidence(database, "", after=None, limit=9)

    site.post("/evidence/remove-one", data={"key": key})

    assert list(jobs_on(database, bridge)) == [JobKind.RECHECK]


def test_a_reviewed_claim_is_back_in_the_queue_with_the_evidence_against_it(site):
    bridge, jobs = spread(site.ledger, BRIDGE), Jobs(site.ledger.database)
    site.post(f"/v1/claims/{bridge}/reviews", json={"verdict": "refuted"}).raise_for_status()
    assert "Every claim is reviewed" in site.get("/review").text

    find(jobs, bridge)
    finish(site.ledger.database, jobs.take(JobKind.RECHECK, 1), Verdict.SUPPORTED, citing="new")

    for page in ("/review", f"/claims/{bridge}"):
        assert "New evidence points the other way" in site.get(page).text
    assert site.get(f"/v1/claims/{bridge}").json().items() >= {"verdict": "refuted", "disputed": True}.items()

    site.post(f"/v1/claims/{bridge}/reviews", json={"verdict": "supported", "note": "So it is."})
    assert [cited["id"] for cited in site.get(f"/v1/claims/{bridge}").json()["evidence"]] == ["new"]
