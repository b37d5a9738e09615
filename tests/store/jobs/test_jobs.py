"""The rules of jobs, with written verdicts in place of a checker's."""

from datetime import timedelta

import pytest

from claimstream.evidence import library
from claimstream.schemas.claims import ClaimFilter, Order
from claimstream.schemas.events import Lane
from claimstream.schemas.jobs import JobKind
from claimstream.schemas.ledger import Selection
from claimstream.schemas.results import Basis, Verdict
from claimstream.schemas.reviews import Ruling
from claimstream.settings import Settings
from claimstream.store.claims.history import read_history
from claimstream.store.claims.indexes import claims_sharing_words
from claimstream.store.claims.reviews import record_ruling
from claimstream.store.claims.undoing import undo_act
from claimstream.store.database import open_database
from claimstream.store.deployment import require_deployment
from claimstream.store.evidence.items import switch_embedder
from claimstream.store.jobs.leases import Jobs
from claimstream.store.jobs.queueing import ask_for, shorten_searches
from claimstream.store.ledger.erasure import erase_selection
from claimstream.store.reports.ranking import Ranking
from claimstream.store.tables import claim_words
from claimstream.store.tables import jobs as job_rows
from tests.store.jobs.scenes import OPENED, add_evidence, backlog, embed, find, finish, version
from tests.store.scenes import arrival, checked, count_rows, let_pass, take
from tests.web.rumours import BRIDGE, WATER, spread

RECHECK = JobKind.RECHECK
QUEUE = ClaimFilter(reviewed=False, order=Order.DOUBT)


@pytest.fixture
def jobs(database):
    return Jobs(database)


def test_a_request_goes_first_and_then_the_widest_spread(ledger, jobs):
    small, wide, middle = (spread(ledger, f"It cost {n} euros.", n) for n in (1, 5, 3))
    find(jobs, small, wide, middle)
    ask_for(ledger.database, RECHECK, small)

    assert [jobs.take(RECHECK, size).subjects for size in (9, 1, 1)] == [(small,), (wide,), (middle,)]
    assert (jobs.take(RECHECK, 1), jobs.is_due(RECHECK)) == (None, False)


def test_a_silent_worker_loses_its_job_and_its_late_verdict_is_refused(ledger, jobs):
    find(jobs, bridge := spread(ledger, BRIDGE))
    silent = jobs.take(RECHECK, 1)
    let_pass(ledger, job_rows.c.due_at, minutes=2)
    second = jobs.take(RECHECK, 1)

    assert finish(ledger.database, silent, Verdict.CONFLICTING) == 0
    assert [finish(ledger.database, second, Verdict.SUPPORTED) for _ in range(2)] == [1, 0]
    assert [past.verdict for past in read_history(ledger.database, bridge)] == ["supported", "refuted"]
    assert backlog(ledger) == {}


def test_a_poison_job_fails_alone_a_refund_costs_nothing_and_retry_starts_afresh(ledger, jobs):
    poison, *others = (spread(ledger, f"It cost {n} euros.") for n in range(4))
    find(jobs, poison, *others)
    for _ in range(5):
        jobs.refund(jobs.take(RECHECK, 1))
    sizes = []
    while lease := jobs.take(RECHECK, 4):
        if poison in lease.subjects:
            sizes.append(len(lease.subjects))
            jobs.fail(lease, "ValueError")
        else:
            finish(ledger.database, lease, Verdict.SUPPORTED)

    assert (sizes, backlog(ledger)) == ([4, 1, 1, 1], {RECHECK: (0, 1)})
    assert (jobs.retry(), jobs.take(RECHECK, 4).subjects) == (1, (poison,))


def test_a_job_that_is_queued_again_counts_its_earlier_wait_unless_it_had_failed(ledger, jobs):
    def lag_when_queued_a_day_later():
        let_pass(ledger, job_rows.c.queued_at, days=1)
        find(jobs, bridge)
        return timedelta(seconds=ledger.status().jobs[RECHECK].lag_seconds).days

    find(jobs, bridge := spread(ledger, BRIDGE))
    assert lag_when_queued_a_day_later() == 1

    while lease := jobs.take(RECHECK, 1):
        jobs.fail(lease, "ValueError")
    assert lag_when_queued_a_day_later() == 0


def test_evidence_that_comes_during_a_check_or_a_recheck_is_not_missed(ledger, jobs):
    ledger.accept([arrival("1", BRIDGE)], Lane.LIVE)
    lease = take(ledger)
    add_evidence(ledger.database, OPENED)
    assert backlog(ledger) == {}, "there is no claim to search for yet"
    ledger.commit(lease, [checked(lease.posts[0], evidence="0")])

    overtaken = jobs.take(RECHECK, 1)
    find(jobs, *overtaken.subjects)
    assert (finish(ledger.database, overtaken, Verdict.SUPPORTED), backlog(ledger)) == (0, {RECHECK: (1, 0)})


def test_removed_evidence_queues_the_claims_that_cited_it(ledger, jobs):
    add_evidence(ledger.database, OPENED)
    bridge = spread(ledger, BRIDGE)
    spread(ledger, WATER, cites={"evidence": ()})
    library.remove(ledger.database, "p1")

    assert jobs.take(RECHECK, 9).subjects == (bridge,)


def test_another_embedder_or_the_setting_turned_off_queues_nothing(ledger, database_url):
    require_deployment(ledger.database)
    add_evidence(ledger.database, OPENED)
    spread(ledger, BRIDGE)
    with open_database(Settings(database_url=database_url, embedding_model="other/embedder")) as other:
        switch_embedder(other)
        embed(other)
    with open_database(other.settings.model_copy(update={"auto_recheck": False})) as off:
        add_evidence(off, {"text": "The bridge is open."})
        library.remove(off, "p1")

    assert (version(ledger.database) > 3, backlog(ledger)) == (True, {})


def test_more_new_evidence_than_claims_is_not_searched_from(ledger):
    spread(ledger, BRIDGE)
    add_evidence(ledger.database, *({"text": f"Passage number {n}."} for n in range(200)))
    shorten_searches(ledger.database)

    assert backlog(ledger) == {RECHECK: (1, 0)}


def test_a_review_stands_and_only_new_evidence_against_it_returns_it_to_the_queue(ledger, jobs):
    database, ranking = ledger.database, Ranking(ledger.database)
    bridge, water = spread(ledger, BRIDGE), spread(ledger, WATER, 50, Verdict.CONFLICTING)
    ruling = Ruling(verdict=Verdict.SUPPORTED, reviewer="Ana", note="I was there.")
    record_ruling(database, bridge, ruling)

    def queue_after(verdict, citing):
        find(jobs, bridge)
        finish(database, jobs.take(RECHECK, 1), verdict, citing)
        return [one.claim_id for one in ranking.page(QUEUE).claims]

    assert queue_after(Verdict.REFUTED, "p1") == [water], "the reviewer has seen that passage"
    assert queue_after(Verdict.REFUTED, "new") == queue_after(Verdict.REFUTED, "new") == [bridge, water]
    assert (ranking.one(bridge).basis, ranking.one(bridge).disputed) == (Basis.REVIEW, True)
    assert [past.current for past in read_history(database, bridge)] == [False, True, False]
    assert queue_after(Verdict.NOT_ENOUGH_EVIDENCE, "p1") == [water], "the passage was removed again"
    assert queue_after(Verdict.REFUTED, "new") == [bridge, water]
    record_ruling(database, bridge, ruling)
    assert queue_after(Verdict.REFUTED, "new") == [water]


def test_an_undone_review_leaves_no_verdict_from_older_evidence(ledger, jobs):
    bridge = spread(ledger, BRIDGE)
    act = record_ruling(ledger.database, bridge, Ruling(verdict=Verdict.REFUTED, reviewer="Ana"))
    find(jobs)
    undo_act(ledger.database, bridge, act.id, reviewer="Ana")

    assert jobs.take(RECHECK, 1).subjects == (bridge,)


def test_a_claim_is_found_by_its_rarer_words_until_it_is_erased(ledger):
    ids = [
        spread(ledger, text)
        for text in ("The ferry is closed.", "The school is closed.", "Café prices rose.")
    ]
    with ledger.database.read() as transaction:
        assert claims_sharing_words(transaction, "The cafe has closed.", 9)[0] == ids[2]
    erase_selection(ledger.database, Selection(post_id="Café prices rose. 0"))

    assert count_rows(ledger, claim_words) == 4
