import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimstream.english.excerpts import Excerpt
from claimstream.english.guard import closest_sentence, find_fault, is_own_statement, with_its_end
from claimstream.pipeline.find.normalizers import T5Normalizer
from claimstream.schemas.faults import Fault, Rewrite
from claimstream.schemas.results import PostStance
from claimstream.settings import Settings

CLAIM = "Officials in Dunmore closed 12 village schools on 3 May 2024 after the heavy winter floods."
POST = f"Wow, unbelievable! {CLAIM} Nobody told the parents. Please share."
either_limit = pytest.mark.parametrize("paraphrased", [False, True])


@either_limit
@pytest.mark.parametrize(
    "claim",
    [
        CLAIM,
        CLAIM.replace("12", "twelve"),
        CLAIM.replace("3 May 2024", "May 3, 2024"),
        CLAIM.replace("Officials", "Authorities"),
        "Dunmore officials closed 12 village schools on 3 May 2024.",
    ],
)
def test_a_faithful_claim_passes(claim, paraphrased):
    assert find_fault(claim, POST, paraphrased=paraphrased) is None


@either_limit
@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("12", "21", Fault.ADDS_NUMBER),
        ("12", "more than 12", Fault.ADDS_NUMBER),
        ("12", "thousands of", Fault.ADDS_NUMBER),
        ("2024", "2023", Fault.ADDS_NUMBER),
        ("May", "June", Fault.ADDS_NUMBER),
        ("Dunmore", "Dunmore, Ireland", Fault.ADDS_NAME),
        ("Officials", "Biden", Fault.ADDS_NAME),
        ("closed", "never closed", Fault.FLIPS_NEGATION),
        ("12 ", "", Fault.DROPS_FIGURE),
        (" on 3 May 2024", "", Fault.DROPS_DATE),
        ("on 3 May", "in", Fault.DROPS_DATE),
        (" in Dunmore", "", Fault.DROPS_NAME),
    ],
)
def test_a_changed_particular_is_named(old, new, fault, paraphrased):
    assert find_fault(CLAIM.replace(old, new), POST, paraphrased=paraphrased) is fault


@either_limit
def test_a_lost_negation_is_a_fault(paraphrased):
    post = "The vaccine wasn't tested on children."
    assert (
        find_fault("The vaccine was tested on children.", post, paraphrased=paraphrased)
        is Fault.FLIPS_NEGATION
    )
    assert find_fault("The vaccine was not tested on children.", post, paraphrased=paraphrased) is None


def test_a_headline_cannot_hide_a_new_name():
    assert find_fault(CLAIM.replace("Officials", "Biden Officials").title(), POST) is Fault.ADDS_NAME


def test_the_number_in_a_code_is_a_number():
    post = "The air force grounded every F-35 jet after the crash."
    assert find_fault(post.replace("35", "16"), post, paraphrased=True) is Fault.ADDS_NUMBER


@either_limit
@pytest.mark.parametrize(
    ("claim", "fault"),
    [
        (None, Fault.CUT_OFF),
        ("", Fault.EMPTY),
        ("It is so.", Fault.EMPTY),
        ("I am sorry, but I cannot help with that request.", Fault.UNRELATED),
    ],
)
def test_what_is_no_claim_of_the_post_is_refused(claim, fault, paraphrased):
    assert find_fault(claim, POST, paraphrased=paraphrased) is fault


def test_only_a_paraphrase_may_use_synonyms():
    claim = "Authorities in Dunmore shut 12 rural schools on 3 May 2024 after the floods."
    assert find_fault(claim, POST) is Fault.UNRELATED
    assert find_fault(claim, POST, paraphrased=True) is None


def test_a_paraphrase_may_not_ramble():
    assert find_fault(CLAIM * 4, POST, paraphrased=True) is Fault.TOO_LONG


def test_a_claim_answers_to_its_own_sentence_only():
    assert closest_sentence("Nobody told the parents.", POST) == "Nobody told the parents."
    assert find_fault("Nobody told the parents.", POST) is None


def test_a_faithful_rewording_of_a_casual_post_passes():
    post = "i cant even. govt spent abt 3 mil on the orvale uni pool n its still shut, nobody cares"
    assert find_fault("The government spent about 3 million on the Orvale university pool.", post) is None


def test_a_claim_may_take_its_subject_from_the_context_and_from_nowhere_else():
    claim, post = "Ida Brandt earns 90,000 a year.", "she earns 90,000 a year"
    assert find_fault(claim, post, "Ida Brandt wants a pay freeze") is None
    assert find_fault(claim, post) is not None


def test_only_a_rumour_may_leave_out_the_denial():
    claim, post = "The Orvale dam has burst.", "The Orvale dam has not burst."
    assert [find_fault(claim, post, is_rumour=flag) for flag in (False, True)] == [Fault.FLIPS_NEGATION, None]
    assert (
        find_fault("The moon landing was filmed.", "The moon landing was a filmed hoax.")
        is Fault.FLIPS_NEGATION
    )


@given(st.integers(0, 10**9).filter(lambda number: number != 12))
def test_no_other_number_passes(number):
    assert find_fault(CLAIM.replace("12", str(number)), POST, paraphrased=True) is Fault.ADDS_NUMBER


@pytest.mark.parametrize(
    ("written", "fault"),
    [
        ((CLAIM.replace("12", "21"), 0.9), Fault.ADDS_NUMBER),
        ((CLAIM, 0.01), Fault.UNSURE),
        ((None, 0.01), Fault.UNSURE),
        ((None, 0.9), Fault.CUT_OFF),
    ],
)
def test_t5_s_refused_rewrite_gives_way_to_the_post_s_sentence(monkeypatch, written, fault):
    normalizer, sentence = T5Normalizer(Settings()), f"OMG! {CLAIM}"
    monkeypatch.setattr(normalizer._rewriter, "rewrite", lambda *_: [written])
    assert normalizer.normalize([Excerpt(sentence, sentence)]) == [Rewrite(sentence, fault)]


def test_t5_s_rumour_is_written_to_its_end_however_unsure(monkeypatch):
    normalizer, post = T5Normalizer(Settings()), f"This is false: {CLAIM}"

    def rewrite(_, floors):
        return [(None if floor > 0.01 else CLAIM, 0.01) for floor in floors]

    monkeypatch.setattr(normalizer._rewriter, "rewrite", rewrite)
    assert normalizer.normalize([Excerpt(post, post, PostStance.DENIES)]) == [Rewrite(CLAIM)]


def test_a_debunks_own_correction_is_not_taken_for_its_rumour():
    assert is_own_statement("The water is safe.", "The water is safe. That notice is from 2016.")
    assert is_own_statement("The water is safe.", "No, the water is safe.")
    assert is_own_statement(
        "The story about the water is false.", "Relax. That story about the water is false."
    )
    assert is_own_statement("The leak is a hoax.", "The leak is a hoax. There is no oil on the beach.")
    assert not is_own_statement("The water is toxic.", "The water is toxic. That is completely false.")


def test_a_claim_that_is_half_of_a_plain_sentence_gets_the_whole():
    whole = "Fares in Orvale doubled, and the night bus was scrapped."
    assert with_its_end("Fares in Orvale doubled.", f"Unbelievable! {whole}") == whole
    assert (
        with_its_end("Fares in Orvale doubled.", "Fares in Orvale doubled, can you believe this mess")
        == "Fares in Orvale doubled."
    )


@pytest.mark.parametrize(
    "claim", ["October was Dunmore's wettest month.", "Dunmore's wettest month was October."]
)
@pytest.mark.parametrize(
    ("month", "fault"), [("april", Fault.ADDS_NUMBER), ("october", None), ("oct", None), ("OCTOBER", None)]
)
def test_a_month_that_stands_alone_must_be_the_posts(claim, month, fault):
    assert find_fault(claim, f"{month} was dunmore's wettest month") is fault
