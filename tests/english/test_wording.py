"""The rules that read a post's words: keys, days and obstacles."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimstream.english.days import spell_out_days, with_dates_for_days
from claimstream.english.obstacles import has_no_subject, is_about_media
from claimstream.english.particulars import may_be_same
from claimstream.english.spelling import claim_key, text_key
from claimstream.pipeline.clean import Cleaner
from claimstream.pipeline.stopwatch import Stopwatch
from claimstream.schemas.posts import Post
from claimstream.settings import Settings

DAY = date(2026, 1, 1)
RUMOUR = "Tap water in Orvale is toxic."


def test_case_punctuation_and_an_opening_shout_do_not_change_a_key():
    assert claim_key("BREAKING: Orvale’s dam has BURST!", None) == claim_key("Orvale's dam has burst.", None)


@pytest.mark.parametrize(
    "other", ["It fell to -1.5%", "It fell to 15%", "It fell to $1.5", "It fell to 1.5%?"]
)
def test_signs_that_change_the_meaning_change_the_key(other):
    assert claim_key(other, None) != claim_key("It fell to 1.5%", None)


def test_the_comma_after_no_changes_the_key():
    assert claim_key("No, masks work.", None) != claim_key("No masks work.", None)
    assert not may_be_same("No, masks work.", "No masks work.")


def test_only_a_text_that_names_a_relative_day_has_another_key_on_another_day():
    def keys(text):
        return len({text_key(text, day, "") for day in (DAY, date(2026, 1, 2))})

    assert [keys("It shut today"), keys("It shut 2 days ago"), keys("It shut in May")] == [2, 2, 1]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("It shut today.", "It shut on 1 January 2026."),
        ("Last night it shut.", "on 31 December 2025 it shut."),
        ("It shut last month.", "It shut in December 2025."),
        ("It shuts next year.", "It shuts in 2027."),
        ("It shut this week.", "It shut in week of 29 December 2025."),
        ("Farming Today says that it shut.", "Farming Today says that it shut."),
        ("USA Today says that it shut in the last year.", "USA Today says that it shut in the last year."),
    ],
)
def test_a_relative_day_means_the_posts_day(text, meaning):
    assert with_dates_for_days(spell_out_days(text, DAY)) == meaning


@pytest.mark.parametrize(
    ("claim", "lacks"),
    [
        ("She earns 90,000 pounds a year.", True),
        ("They have doubled the rent.", True),
        ("It was closed in 2019.", True),
        ("They have closed the Orvale pool.", False),
        ("It is illegal to record phone calls.", False),
        ("Hens lay fewer eggs in winter.", False),
    ],
)
def test_a_claim_about_an_unnamed_someone_has_no_subject(claim, lacks):
    assert has_no_subject(claim) is lacks


@pytest.mark.parametrize(
    ("text", "is_unseen"),
    [
        ("This video shows the Orvale dam bursting.", True),
        ("Photo of the queue at Orvale airport.", True),
        ("Leaked footage shows guards asleep.", True),
        ("This video game sold 3 million copies.", False),
        ("Recording of calls is illegal in Orvale.", False),
        ("Orvale banned taking photos of the police.", False),
    ],
)
def test_a_claim_about_a_picture_is_told_from_one_that_mentions_pictures(text, is_unseen):
    assert is_about_media(text) is is_unseen


@pytest.mark.parametrize(
    ("text", "is_cut"),
    [
        ("RT @ida: The council has voted to close all of the…", True),
        ("RT @ida: The council has voted to close all of the sch...", True),
        ("The council has voted to close all of the… https://t.co/abc", True),
        ("The council has voted to close all of the... See more", True),
        ("RT @ida: The council has closed the pool. https://t.co/ab…", False),
        ("RT @ida: The council has closed the pool. …", False),
        ("The council has closed the pool...", False),
    ],
)
def test_a_cut_by_the_network_is_told_from_a_pause(text, is_cut):
    assert Cleaner(Settings()).clean([Post(id="1", text=text)], Stopwatch())[0].is_cut_short is is_cut


PIECES = [
    "today",
    "last year",
    "ſ",
    "İ",
    "(",
    ")",
    "5",
    "%",
    "not",
    "false",
    ":",
    "?",
    ".",
    "Ida",
    "from",
    "'s",
    " ",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map(" ".join), st.dates())
def test_any_text_may_be_the_same_as_itself(text, day):
    claim = spell_out_days(text, day)

    assert may_be_same(claim, claim)
