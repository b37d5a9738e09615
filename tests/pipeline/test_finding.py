"""From posts as people write them to claims and stances, with the real models."""

import re

import pytest

from claimstream import Checker, Post, Settings
from claimstream.english.obstacles import REASONS
from claimstream.schemas.claims import DENIAL, Obstacle

RUMOUR = "Tap water in Orvale is toxic."
PARENT = "Mayor Ida Brandt has frozen the pay of Orvale's nurses."


@pytest.fixture(scope="module")
def claims_of():
    with Checker(Settings(), evidence=[]) as checker:
        yield lambda text, id="1", **fields: checker.check([Post(id=id, text=text, **fields)])[0].claims


@pytest.mark.parametrize(
    ("post", "stance"),
    [
        ("It is not true that tap water in Orvale is toxic.", "denies"),
        ("Fact check: the claim that tap water in Orvale is toxic is false.", "denies"),
        ("Don't believe the rumour that tap water in Orvale is toxic!", "denies"),
        ("Tap water in Orvale is toxic. That is completely false.", "denies"),
        ("imagine believing tap water in orvale is toxic 😂", "denies"),
        ("Is it true that tap water in Orvale is toxic?", "asks"),
        ("heard tap water in orvale is toxic, anyone know if thats legit", "asks"),
        ("EXPOSED: Tap water in Orvale is toxic.", "asserts"),
        ("Tap water in Orvale is toxic. Fake news media won't report it.", "asserts"),
        ("Did you know that tap water in Orvale is toxic?", "asserts"),
        ("tap water in orvale is toxic, wake up ppl", "asserts"),
    ],
)
def test_a_post_gives_its_rumour_and_its_stance_on_it(claims_of, post, stance):
    claim = claims_of(post)[0]

    assert claim.post_stance == stance
    assert claim.text.startswith(DENIAL) is (stance == "denies")
    assert claim.text.lower().endswith(RUMOUR.lower())


@pytest.mark.parametrize(
    "post",
    [
        "honestly the Orvale council is the most useless bunch i have ever seen",
        "Tarnby are going to win the cup next year, mark my words",
        "finally finished my 10k, legs are jelly 😭",
    ],
)
def test_an_opinion_a_prediction_or_personal_news_is_no_claim(claims_of, post):
    assert claims_of(post) == ()


def test_a_reply_takes_its_subject_from_the_post_that_it_answers(claims_of):
    [claim] = claims_of("She earns 90,000 pounds a year.", context=PARENT)

    assert re.search("Ida Brandt earn.* 90,000 pounds", claim.text)


def test_a_quoted_posts_claim_is_not_the_quoters_though_it_can_be_denied(claims_of):
    assert claims_of("wow, so sad", context=PARENT) == ()
    assert claims_of("This never happened, stop spreading lies", context=PARENT)[0].post_stance == "denies"


def test_a_claim_with_no_subject_says_so_and_joins_no_other(desk):
    text = "She earns 90,000 pounds a year."
    claims = [result.claims[0] for result in [*desk.post(text, text), *desk.post(text)]]

    assert len({claim.claim_id for claim in claims}) == 3
    assert {claim.reason for claim in claims} == {REASONS[Obstacle.NO_SUBJECT]}


@pytest.mark.parametrize("filler", ["word " * 19_000, "\ufdfa" * 4000, "x" * 90_000])
def test_only_the_start_of_a_huge_post_is_read_and_the_result_says_so(filler):
    with Checker(Settings(min_claim_score=0), evidence=[]) as checker:
        [result] = checker.check([f"The Orvale council closed 12 libraries in 2024 {filler}"])

    assert result.fallback == "not_all_read"
    assert all(len(claim.text) < 700 for claim in result.claims)


def test_a_threads_numbering_is_dropped_and_a_number_in_a_name_is_not(claims_of):
    assert claims_of("2/5 The Orvale council closed 12 libraries.")[0].text.startswith("The Orvale")
    assert claims_of("24/7 Fitness has closed 12 gyms in Orvale.")[0].text.startswith("24/7 Fitness")


@pytest.mark.parametrize(
    "sentence",
    [
        "The Orvale council has shut the pool, and it will not reopen it before May.",
        "Orvale council shut the pool, the library and the day centre last year, then gave its own leader "
        "a pay rise of 12% on top of a new car!",
    ],
)
def test_a_plain_or_a_long_sentence_is_kept_as_it_stands(claims_of, sentence):
    assert claims_of(f"omg\n\n{sentence}\n\nunbelievable!!")[0].text.count(sentence) == 1


def test_a_sentence_is_rewritten_in_a_short_post_and_kept_in_a_long_one(desk):
    sentence = "Orvale council has CLOSED 12 libraries since May!"
    chatter = "Honestly I am so tired. I really do not know what to say any more. What a week it has been."

    assert desk.claim(sentence).text != sentence
    [result] = desk.checker.check([f"{chatter}\n\n{sentence.replace('12', '14')}"])
    assert result.claims[0].text == sentence.replace("12", "14")
