"""Verdicts follow the evidence by themselves, with real models and servers."""

import json

import httpx
import pytest

from claimstream.claim_checker import ClaimChecker
from claimstream.cli.embedded import embedded_runner
from claimstream.monitoring.metrics import REGISTRY
from claimstream.pipeline.verify.verifier import Verifier
from claimstream.queues.crew import Crew
from claimstream.schemas.events import Lane
from claimstream.schemas.evidence import Passage
from claimstream.schemas.jobs import JobKind
from claimstream.settings import Settings
from claimstream.store.claims.history import read_history
from claimstream.store.database import open_database
from claimstream.store.jobs.backlog import failed_jobs
from claimstream.store.jobs.leases import Jobs
from claimstream.store.jobs.queueing import ask_for
from claimstream.store.ledger.ledger import Ledger
from claimstream.workers.rechecking import Rechecking
from claimstream.workers.shift import Shift
from claimstream.workers.watchdog import Watchdog
from scripts.deployment import Deployment
from scripts.servers import wait_for
from tests.evidence.samples import review
from tests.store.scenes import arrival, drain, results
from tests.web.rumours import BRIDGE, WATER, spread
from tests.web.serving import dashboard_address

RUMOUR = "The Orvale council closed 12 public libraries in 2024."
JOBLESS = "Unemployment in Tarnby rose to 14 percent in March 2025."
DEBUNK = {
    "id": "p1",
    "text": "The Orvale council did not close any public libraries in 2024. All remain open.",
}


@pytest.fixture
def ledger():
    with open_database(Settings()) as database:
        yield Ledger(database)


@pytest.mark.parametrize("mode", ["serve alone", "workers"])
def test_a_verdict_follows_evidence_that_comes_and_goes_with_no_post_and_no_command(mode, tmp_path, request):
    servers = {"database_url": "postgres_url", "redis_url": "redis_url"} if mode == "workers" else {}
    urls = {name: request.getfixturevalue(fixture) for name, fixture in servers.items()}
    with Deployment(tmp_path, threads=1, decider=False, **urls) as deployment:
        processes = [deployment.start("serve", "--port", 0)]
        processes += [deployment.start(name) for name in ("dispatch", "worker") if servers]
        site = httpx.Client(base_url=dashboard_address(deployment, processes[0]), timeout=60)

        def await_verdict(post, verdict):
            def is_given():
                deployment.require_running(*processes)
                return [one["verdict"] for one in site.get(f"/v1/posts/{post}").json()["claims"]] == [verdict]

            wait_for(is_given, verdict, 600, pause=0.25)

        site.post("/v1/posts", json=[{"id": 1, "text": RUMOUR}, {"id": 2, "text": JOBLESS}])
        for post in (1, 2):
            await_verdict(post, "not_enough_evidence")
        site.post("/v1/evidence", json=[DEBUNK]).raise_for_status()
        await_verdict(1, "refuted")
        site.post("/v1/evidence", json=[review(JOBLESS)]).raise_for_status()
        await_verdict(2, "refuted")
        site.delete("/v1/evidence", params={"id": "p1"}).raise_for_status()
        await_verdict(1, "not_enough_evidence")

        stream = site.get("/v1/verdicts/stream?after=0&follow=false").text
        assert stream.count("event: verdict") == 5
        assert 'claimstream_backlog_jobs{kind="recheck"} 0.0' in site.get("/metrics").text


def test_evidence_add_rechecks_only_what_it_bears_on_or_says_what_is_left(ledger, claimstream, tmp_path):
    rumour, other = (
        spread(ledger, text, verdict="supported", cites={"evidence": ()}) for text in (RUMOUR, JOBLESS)
    )
    (file := tmp_path / "debunk.jsonl").write_text(json.dumps(DEBUNK))

    assert "Verdicts changed: 1." in claimstream("evidence", "add", file).stderr
    assert read_history(ledger.database, rumour)[0].verdict == "refuted"
    assert len(read_history(ledger.database, other)) == 1, "its models are outdated, and that is no reason"

    removal = claimstream("evidence", "remove", "p1", env={"CLAIMSTREAM_FINISH_SECONDS": "0"})
    assert "Left to do: 1 claim to recheck." in removal.stderr
    elsewhere = claimstream("evidence", "add", file, env={"CLAIMSTREAM_PROFILE": "accurate"}).stderr
    assert ("cannot be rechecked here" in elsewhere, "Left to do: 1 new item" in elsewhere) == (True, True)
    assert "recheck " in claimstream("status").stdout
    claimstream("recheck")
    assert ledger.status().jobs[JobKind.RECHECK].pending == 0


def test_a_passage_sets_off_no_recheck_of_a_claim_that_only_shares_its_subject():
    claims = [RUMOUR, "The Orvale council closed two swimming pools in 2024.", JOBLESS]
    assert Verifier(Settings()).may_take_a_side(Passage(**DEBUNK), claims) == [True, False, False]


def test_jobs_wait_for_live_posts(ledger):
    with open_database(Settings(backfill_share=0)) as database, ClaimChecker() as checker, Crew(0) as crew:
        shift = Shift(Jobs(database), crew, checker.warm_up)
        rechecking = Rechecking(Ledger(database), checker, shift, crew, Watchdog(60))
        ask_for(database, JobKind.RECHECK, spread(ledger, BRIDGE))
        ledger.accept([arrival("live")], Lane.LIVE)
        assert not rechecking.do_a_batch()

        drain(ledger)
        ledger.accept([arrival("archived")], Lane.BACKFILL)
        assert [rechecking.do_a_batch(), rechecking.do_a_batch()] == [True, False]


def test_a_job_that_raises_fails_alone_and_posts_go_on(ledger, monkeypatch):
    poison, sound = spread(ledger, BRIDGE), spread(ledger, WATER)
    recheck = ClaimChecker.recheck

    def faulty(checker, database, ids, everything):
        if poison in ids:
            raise ValueError(BRIDGE)
        return recheck(checker, database, ids, everything)

    monkeypatch.setattr(ClaimChecker, "recheck", faulty)
    finished = REGISTRY.get_sample_value("claimstream_finished_jobs_total", {"kind": "recheck"})
    for claim_id in (poison, sound):
        ask_for(ledger.database, JobKind.RECHECK, claim_id)
    with embedded_runner(Settings()):
        wait_for(lambda: not ledger.status().jobs[JobKind.RECHECK].pending, "the jobs to end", 300)
        ledger.accept([arrival("later", RUMOUR)], Lane.BACKFILL)
        wait_for(lambda: not ledger.status().pending, "the post", 300)

    [failed] = failed_jobs(ledger.database, 9)
    assert (failed.subject, "ValueError" in failed.error, BRIDGE in failed.error) == (poison, True, False)
    assert REGISTRY.get_sample_value("claimstream_finished_jobs_total", {"kind": "recheck"}) == finished + 1
    assert results(ledger)["later"].status == "checked"
