"""From a classifier's logits to a verdict and its citations, with no model."""

from datetime import date

import numpy as np
import pytest

from claimstream import Verdict
from claimstream.pipeline.verify.bags import Bag
from claimstream.pipeline.verify.citations import cite
from claimstream.pipeline.verify.classifier import classifier_inputs
from claimstream.pipeline.verify.decision import Rules
from claimstream.pipeline.verify.instances import Instance
from claimstream.pipeline.verify.parts import parts_of
from claimstream.pipeline.verify.reading import pool_reading
from claimstream.schemas.evidence import Passage, Place
from claimstream.schemas.manifest import Calibration, Pooling

SUPPORTS, REFUTES, NEUTRAL, LEANS_FALSE, LEANS_TRUE = (
    [5, 0, 0, 0],
    [0, 5, 0, 0],
    [0, 0, 0, 1],
    [0, 1.8, 0, 0],
    [1.8, 0, 0, 0],
)
# Seven features, as the first release's calibrations have.
WARY = Calibration(coefficients=(np.eye(4, 7) * 0.7).tolist(), intercepts=[0] * 4, refuted_odds=5)


def instance(text="The fire killed 12 people.", holds_rumour=False, **fields):
    return Instance(text, parts_of(Passage(id=text, text=text, **fields)), 0.9, holds_rumour)


def reading(*logits, instances=None):
    instances = instances or [instance(f"Passage {number}.") for number in range(len(logits))]
    bag = Bag("The fire killed 12 people.", tuple(instances))
    return pool_reading(bag, np.array([[*row, 0.0] for row in logits]), Pooling.LOGSUMEXP)


def judged(read, rules=None):
    verdict = (rules or Rules()).decide(read).verdict
    return verdict, [(citation.text, citation.stance) for citation in cite(read, verdict)]


def test_a_firm_verdict_cites_only_the_passages_that_take_its_side():
    assert judged(reading(NEUTRAL, REFUTES)) == (Verdict.REFUTED, [("Passage 1.", "refutes")])


def test_credible_passages_on_both_sides_conflict_unless_the_profile_is_the_papers():
    read = reading(SUPPORTS, SUPPORTS, REFUTES)
    verdict, cited = judged(read)

    assert (verdict, {stance for _, stance in cited}) == (Verdict.CONFLICTING, {"supports", "refutes"})
    assert sum(Rules().decide(read).probabilities.values()) == pytest.approx(1, abs=1e-3)
    assert Rules(finds_conflicts=False).decide(read).verdict is Verdict.SUPPORTED


@pytest.mark.parametrize(
    ("text", "day", "publisher", "verdict"),
    [
        ("The toll has risen to 31.", date(2026, 3, 2), "Herald", Verdict.REFUTED),
        ("The fire killed 31 people.", date(2026, 3, 2), "Courier", Verdict.REFUTED),
        ("The fire killed 31 people.", date(2026, 9, 1), "Herald", Verdict.REFUTED),
        ("The fire killed 31 people.", date(2026, 3, 2), "Herald", Verdict.CONFLICTING),
        ("The toll has risen to 31.", None, "Herald", Verdict.CONFLICTING),
    ],
)
def test_a_newer_report_speaks_for_the_present_and_the_older_is_cited_as_differing(
    text, day, publisher, verdict
):
    older = instance(published_at=date(2026, 3, 1), publisher="Courier")
    newer = instance(text, published_at=day, publisher=publisher)

    given, cited = judged(reading(SUPPORTS, REFUTES, instances=[older, newer]))

    assert (given, set(cited)) == (verdict, {(text, "refutes"), (older.text, "supports")})


def test_a_reported_rumour_can_be_refuted_and_never_supports():
    rumour = [instance("Posts say that the fire killed 12 people. Nobody died.", holds_rumour=True)]

    assert judged(reading(SUPPORTS, instances=rumour))[0] is Verdict.NOT_ENOUGH_EVIDENCE
    assert judged(reading(REFUTES, instances=rumour))[0] is Verdict.REFUTED


def test_a_documents_own_word_outranks_its_answer_to_a_rumour():
    both = [instance(place=Place("a", 0)), instance("Posts say 90 died. No.", True, place=Place("a", 3))]

    assert judged(reading(SUPPORTS, REFUTES, instances=both)) == (
        Verdict.SUPPORTED,
        [(both[0].text, "supports")],
    )


def test_the_quote_is_the_deciding_sentence_and_never_the_rumour():
    rumour, answer = "Posts say that the fire killed 12 people.", "Nobody died in the fire."
    text = f"The shop opened in May. {rumour} {answer}"

    [citation] = cite(reading(REFUTES, instances=[instance(text, True, reported=(rumour,))]), Verdict.REFUTED)

    assert citation.quote == answer


def test_raising_the_least_confidence_turns_a_doubtful_verdict_into_an_abstention():
    assert Rules(min_confidence=0.6).decide(reading(LEANS_FALSE)).verdict is Verdict.REFUTED
    abstention = Rules(min_confidence=0.8).decide(reading(LEANS_FALSE))
    assert abstention.verdict is Verdict.NOT_ENOUGH_EVIDENCE
    assert "lean to refuted" in abstention.reason


def test_refuted_has_more_to_prove_than_supported_and_so_has_a_denial_that_would_be_refuted():
    assert Rules(WARY).decide(reading(LEANS_FALSE)).verdict is Verdict.NOT_ENOUGH_EVIDENCE
    assert Rules(WARY).decide(reading(LEANS_TRUE)).verdict is Verdict.SUPPORTED
    assert Rules(WARY).decide(reading(LEANS_TRUE), denies=True).verdict is Verdict.NOT_ENOUGH_EVIDENCE


def test_passages_never_support_what_a_close_fact_check_rates_false():
    assert "fact-check" in Rules().decide(reading(SUPPORTS), may_be_rated_false=True).reason
    assert Rules().decide(reading(REFUTES), may_be_rated_false=True).verdict is Verdict.REFUTED


def test_a_classifier_of_the_first_release_is_still_told_how_figures_and_dates_compare():
    inputs = classifier_inputs("50 died in 2020.", ["15 died in 2020."], Pooling.MAX, notes=True)
    assert inputs == [("15 died in 2020.", "50 died in 2020. [figures different] [dates same]")]


def test_a_conflict_cites_both_sides_however_many_take_one():
    _, cited = judged(reading(SUPPORTS, SUPPORTS, SUPPORTS, [0, 4, 0, 0]))

    assert {stance for _, stance in cited} == {"supports", "refutes"}
