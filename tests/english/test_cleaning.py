import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimstream.english.cleaning import asides, clean
from claimstream.english.excerpts import MOST_WORDS, candidate_spans
from claimstream.english.language import detect_languages
from claimstream.english.sentences import split_sentences
from claimstream.english.words import words


@pytest.mark.parametrize(
    ("post", "cleaned"),
    [
        ("RT @someone: The dam has burst 😱 https://t.example/x #flood #help", "The dam has burst"),
        ("Crime ⬆️ 30% and wages ⬇️ since May", "Crime up 30% and wages down since May"),
        ("Fares: £2 → £3. Read this: ⬇️⬇️", "Fares: £2 to £3. Read this:"),
        ("Deaths from the storm: None", "Deaths from the storm: None"),
        ("@herald the pool cost 2 million.", "the pool cost 2 million."),
        ("Orvale has shut 4 pools @herald", "Orvale has shut 4 pools"),
        ("@herald raised its price.", "@herald raised its price."),
        ("The dam has burst. #flood #help", "The dam has burst."),
        ("Flooding has closed #HeathrowAirport", "Flooding has closed Heathrow Airport"),
        ("@ann @bob The vote was 7 to 2.", "The vote was 7 to 2."),
        ("@CityHall raised the tax.", "City Hall raised the tax."),
        ("Prices rose &amp; wages fell!!!", "Prices rose & wages fell!"),
        ("𝗧𝗵𝗲 𝗱𝗮𝗺 isn’t safe", "The dam isn't safe"),
        ("The dam burst. — A Reader (@reader) May 4, 2020", "The dam burst."),
        ("The dam has burst The dam has burst The dam has burst None", "The dam has burst"),
        ("The dam has burst\nThe dam has burst\nIt rained.", "The dam has burst\nIt rained."),
        ("The dam has\nburst again.\r\nIt rained.", "The dam has burst again.\nIt rained."),
        ("Rents fell (https://t.example/a). Wages rose.", "Rents fell. Wages rose."),
        ("It is ranked #1 in sales.", "It is ranked #1 in sales."),
        ("🎉🎉 https://t.example", ""),
    ],
)
def test_cleaning_keeps_only_the_wording(post, cleaned):
    assert clean(post) == cleaned


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("The U.S. Senate met. It voted.", ["The U.S. Senate met.", "It voted."]),
        (
            "Dr. Lee of J. P. Foods spoke at 5 p.m. Monday.",
            ["Dr. Lee of J. P. Foods spoke at 5 p.m. Monday."],
        ),
        (
            "It is No. 1. They said no. It cost 1.2 million.",
            ["It is No. 1.", "They said no.", "It cost 1.2 million."],
        ),
        ("A heading\nThen a sentence.", ["A heading", "Then a sentence."]),
    ],
)
def test_abbreviations_end_no_sentence(text, sentences):
    assert split_sentences(text) == sentences


@pytest.mark.parametrize(
    "marked",
    [
        'He said "it is shut."| Is it?!| (Yes.)| Go',
        "She didn't.| It opened in 2021.| Then it shut.",
        "Wait... it shut on the 3. day of the storm.",
        "Look at example.org/a?b=1 now!|(It is gone)",
    ],
)
def test_a_sentence_ends_at_a_stop_and_keeps_its_closing_marks(marked):
    assert split_sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_a_sentence_that_points_back_may_take_the_one_before_along():
    post = "The council met on Monday to discuss the old bridge. It will be closed for repairs until spring."
    assert post in [post[start:end] for start, end in candidate_spans(post)]


@given(
    st.lists(st.sampled_from(["word", "Name", "12", ",", ".", "\n", "—", "U.S.", "!"]), max_size=300).map(
        " ".join
    )
)
def test_excerpts_are_short_and_leave_out_no_word(post):
    excerpts = [words(post[start:end]) for start, end in candidate_spans(post)]
    assert all(0 < len(excerpt) <= MOST_WORDS for excerpt in excerpts)
    assert sum(map(len, excerpts)) >= len(words(post))


def test_language_comes_from_the_text_and_close_calls_go_to_english():
    texts = [
        "TAXES ROSE BY 5% IN MAY",
        "lol ok",
        "Los impuestos subieron en mayo",
        "Die Steuern sind gestiegen",
        "12 34",
    ]
    assert detect_languages(texts) == ["en", "en", "es", "de", None]


def test_asides_are_the_tags_and_the_signature_that_cleaning_drops():
    post = "The #MillDam burst. #FloodWatch https://t.example/#top — A Reader (@reader) May 4, 2020"
    assert asides(post, clean(post)) == "Flood Watch A Reader May 4, 2020"
