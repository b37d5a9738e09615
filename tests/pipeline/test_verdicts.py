"""Fact-checks, reuse and ageing, with real models."""

import json
from datetime import UTC, date, datetime

import pytest

from claimstream.checker import recheck
from claimstream.errors import InputError
from claimstream.evidence import library
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Basis, Stance, Verdict
from claimstream.schemas.reviews import Ruling
from claimstream.store.claims.history import read_history
from claimstream.store.claims.reviews import record_ruling
from tests.evidence.samples import review

RUMOUR = "The Orvale council closed 12 public libraries in 2024."
REFUTATION = {
    "id": "p1",
    "text": "The Orvale council did not close any public libraries in 2024. All of them remain open.",
    "published_at": "2026-05-01",
}


def rerun(desk, **options):
    steps = list(recheck(desk.database, **options))
    return sum(step.rerun for step in steps), [
        (one.previous, one.verdict) for step in steps for one in step.reversals
    ]


def test_a_rating_is_applied_to_the_same_claim_and_only_listed_for_others(desk):
    desk.add_evidence(review(RUMOUR, "Pants on Fire"))
    same = [RUMOUR, "Disgraceful. In 2024 the Orvale council shut down 12 public libraries."]
    changes = [("12", "3"), ("Orvale", "Tarnby"), ("closed", "opened"), ("closed", "never closed")]
    others = [
        *(RUMOUR.replace(*change) for change in changes),
        f"{RUMOUR} This is false.",
        f"The story that {RUMOUR[:-1]} is a hoax.",
    ]

    for text in same:
        [result] = desk.checker.check([text])
        assert (result.claims[0].verdict, result.claims[0].basis) == (Verdict.REFUTED, Basis.FACT_CHECK)
        assert "classify" not in result.timings_ms
    for result in desk.checker.check(others):
        [claim] = result.claims
        assert (claim.verdict, claim.fact_checks[0].rating) == (Verdict.NOT_ENOUGH_EVIDENCE, "Pants on Fire")
    assert desk.claim("Unemployment in Selm rose to 14 percent in March 2025.").fact_checks == ()


def test_a_rating_of_another_verb_is_not_applied(desk):
    desk.add_evidence(review("Ginger tea prevents asthma.", "False"))

    [result] = desk.checker.check(["Ginger tea treats asthma."], as_claims=True)

    assert result.claims[0].verdict is Verdict.NOT_ENOUGH_EVIDENCE


def test_passages_do_not_support_a_claim_that_a_listed_fact_check_rates_false(desk_with):
    desk = desk_with(apply_ratings=False)
    desk.add_evidence({"text": RUMOUR})
    assert desk.claim(RUMOUR).verdict is Verdict.SUPPORTED

    desk.add_evidence(review(RUMOUR, "False"))
    assert "fact-check" in desk.claim(RUMOUR).reason


def test_an_unmapped_rating_sets_nothing_until_the_user_maps_it(desk_with):
    desk = desk_with()
    desk.add_evidence(review(RUMOUR, "Three Bananas"))

    unmapped = desk.claim(RUMOUR)
    assert (unmapped.basis, len(unmapped.fact_checks)) == (Basis.EVIDENCE, 1)
    assert desk_with(ratings={"Three Bananas": "refuted"}).claim(RUMOUR).verdict is Verdict.REFUTED


def test_fact_checkers_who_disagree_give_conflicting(desk):
    desk.add_evidence(review(RUMOUR, "False"), review(RUMOUR, "True", url="https://other.example/1"))

    assert desk.claim(RUMOUR).verdict is Verdict.CONFLICTING


def test_a_debunk_is_supported_by_what_refutes_its_rumour(desk):
    desk.add_evidence(REFUTATION)

    claim = desk.claim(f"FALSE: {RUMOUR}")

    assert (claim.verdict, claim.evidence[0].stance) == (Verdict.SUPPORTED, Stance.SUPPORTS)
    assert claim.probabilities[Verdict.SUPPORTED] == claim.confidence


def test_recheck_follows_evidence_that_comes_and_goes_and_keeps_the_history(desk_with, database_url):
    desk = desk_with(database_url=database_url)
    claim = desk.claim(RUMOUR)
    assert rerun(desk) == (0, [])

    desk.add_evidence(REFUTATION)
    assert rerun(desk) == (1, [(Verdict.NOT_ENOUGH_EVIDENCE, Verdict.REFUTED)])
    assert rerun(desk) == (0, [])
    assert rerun(desk, everything=True) == (1, [])

    library.remove(desk.database, "p1")
    assert rerun(desk) == (1, [(Verdict.REFUTED, Verdict.NOT_ENOUGH_EVIDENCE)])
    history = read_history(desk.database, claim.claim_id)
    assert [[passage.id for passage in entry.evidence] for entry in history] == [[], ["p1"], []]


def test_a_stored_verdict_is_reused_until_evidence_that_bears_on_it_arrives(desk_with):
    desk = desk_with(rerank_depth=1)
    desk.add_evidence({"text": "The Orvale council runs the town's public libraries."})
    desk.post(RUMOUR)

    desk.add_evidence({"text": "Penguins huddle together during storms."})
    [untouched], [confirmed] = desk.post(RUMOUR), desk.post(RUMOUR)
    assert "rerank" not in untouched.timings_ms
    assert "retrieve" not in confirmed.timings_ms

    desk.add_evidence(REFUTATION)
    assert desk.claim(RUMOUR).verdict is Verdict.REFUTED


def test_recheck_reruns_a_claim_under_other_models_but_never_replaces_a_review(desk_with):
    desk = desk_with()
    reviewed, _ = (result.claims[0] for result in desk.post(RUMOUR, RUMOUR.replace("Orvale", "Tarnby")))
    record_ruling(
        desk.database, reviewed.claim_id, Ruling(verdict="supported", reviewer="Ana", note="I counted.")
    )

    other = desk_with(bag_size=2)
    assert rerun(other) == (1, [])
    assert other.checker.check([RUMOUR])[0].claims[0].basis is Basis.REVIEW


def test_as_of_hides_later_evidence_and_keeps_each_days_verdict(desk):
    desk.add_evidence(REFUTATION, review(RUMOUR, datePublished="2026-05-30"))
    post = Post(id="1", text=RUMOUR, created_at=datetime(2026, 5, 15, tzinfo=UTC))
    assert desk.claim(RUMOUR).basis is Basis.FACT_CHECK

    between = desk.checker.check([post], as_of="post")[0].claims[0]
    assert (between.verdict, between.fact_checks) == (Verdict.REFUTED, ())
    early = desk.lease(RUMOUR, as_of=date(2026, 4, 1))
    desk.ledger.commit(early, desk.checker.check(early.posts))
    assert desk.results(early)[0].claims[0].verdict is Verdict.NOT_ENOUGH_EVIDENCE

    desk.add_evidence(review(RUMOUR, "Half True", datePublished="2026-03-01", url="https://old.example/1"))
    rerun(desk)
    assert desk.results(early)[0].claims[0].verdict is Verdict.CONFLICTING
    with pytest.raises(InputError, match="has no time"):
        desk.checker.check([RUMOUR], as_of="post")


def test_the_search_service_is_asked_only_about_what_the_index_leaves_open(desk_with, website):
    found = {"url": f"{website.url}/gone", "content": REFUTATION["text"]}
    website.put("/search", json.dumps({"results": [found]}))
    desk = desk_with(
        search_url=website.url, trusted_hosts="127.0.0.1", fetch_pause_seconds=0, search_seconds=60
    )
    settled = "Unemployment in Selm rose to 14 percent in March 2025."
    desk.add_evidence(review(settled))

    claim, _ = (result.claims[0] for result in desk.post(RUMOUR, settled))

    assert (claim.verdict, claim.evidence[0].url) == (Verdict.REFUTED, found["url"])
    assert website.count("/search") == 1


def test_the_commands_show_a_verdict_change_and_its_history(desk, claimstream):
    desk.post(RUMOUR, f"RT @ida: {RUMOUR}")
    desk.add_evidence(REFUTATION)

    changed = json.loads(claimstream("recheck", "--json").stdout)
    ranked = json.loads(claimstream("claims", "--since", "1h", "--verdict", "Refuted", "--json").stdout)
    history = claimstream("claims", changed["claim_id"][:8]).stdout

    assert (changed["previous"], changed["verdict"]) == ("not_enough_evidence", "refuted")
    assert (ranked["claim_id"], ranked["spread"], ranked["growth"]) == (changed["claim_id"], 2, 2)
    assert history.index("refuted") < history.index("not enough")
    assert "No claim has an id" in claimstream("claims", "zzz", exit_code=2).stderr


def test_a_corrected_rule_reaches_stored_claims_by_recheck(desk, monkeypatch):
    claim = desk.claim(RUMOUR)
    monkeypatch.setattr("claimstream.english.VERSION", 1000)

    assert [rerun(desk), rerun(desk)] == [(1, []), (0, [])]
    assert "rules@1000" in read_history(desk.database, claim.claim_id)[0].versions.models
