import re
from pathlib import Path

import pytest

from claimstream.errors import InputError
from claimstream.producer.watchlist import Watchlist
from claimstream.schemas.posts import Post


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "watch.toml").write_bytes(text.encode())
        return Watchlist.load(tmp_path / "watch.toml")

    return load


@pytest.mark.parametrize(
    ("keyword", "text", "wanted"),
    [
        ("flu", "The FLU is back.", True),
        ("flu", "An influencer said so", False),
        ("flu", "#flu season", True),
        ("bird flu", "Bird\nflu spreads", True),
        ("bird flu", "A bird has flu", False),
        ("mail-in ballot", "Mail in ballot lost", True),
        ("vaccin*", "Vaccination works", True),
        ("vaccin*", "A vaccine", True),
        ("vaccin*", "Unvaccinated", False),
        ("voting machine*", "Voting machines failed", True),
        ("straße", "STRASSE gesperrt", True),
        ("covid", "𝐂𝐎𝐕𝐈𝐃 is back", True),
        ("疫苗", "新的疫苗无效", True),
        ("टीका", "यह टीका है", True),
        ("टीका", "टीकाकरण", False),
        ("10,000 votes", "They found 10,000 votes", True),
        ("a.c", "abc", False),
    ],
)
def test_keywords_match_whole_words_in_any_case(load, keyword, text, wanted):
    assert load(f'keywords = ["{keyword}"]').wants([Post(id="1", text=text)]) == [wanted]


def test_any_keyword_hashtag_or_author_is_enough(load):
    watchlist = load('keywords = ["flood"]\nhashtags = ["#Dam"]\nauthors = ["@Ann@town.example"]')
    posts = [
        Post(id="1", text="A flood"),
        Post(id="2", text="Look #DAM!"),
        Post(id="3", text="Hello", author="ann@town.example"),
        Post(id="4", text="A dam, #damage and https://x.example/#dam", author="bob@town.example"),
    ]

    assert watchlist.wants(posts) == [True, True, True, False]


def test_languages_narrow_the_rest_and_come_from_the_text(load):
    texts = [
        "Das Wasser in Berlin ist heute sehr kalt",
        "The water in Berlin is very cold",
        "Es ist sehr kalt",
    ]
    posts = [Post(id="1", text=text) for text in texts]

    assert load('keywords = ["Berlin"]\nlanguages = ["de-AT"]').wants(posts) == [True, False, False]
    assert load('languages = ["DE"]').wants(posts) == [True, False, True]


@pytest.mark.parametrize(
    "text",
    [
        '\ufeffkeywords = ["bird flu"]\r\n',
        "Keywords = [' Bird  Flu ', '']",
        'keyword = "bird flu"',
        '[watchlist]\nkeywords = ["bird flu"]\nauthors = []',
    ],
)
def test_other_ways_of_typing_it_mean_the_same(load, text):
    assert load(text) == load('keywords = ["bird flu"]')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('kewords = ["flu"]', "Did you mean keywords?"),
        ('keywords = "flu, measles"', "Give each its own quotes"),
        ("keywords = [flu]", "line 1"),
        ("keywords = [true]", "must be a list of text"),
        ('keywords = ["*flu"]', "a * only at its end"),
        ('keywords = ["flu OR measles"]', "Give each its own quotes"),
        ('keywords = ["-flu"]', "cannot exclude"),
        ('hashtags = ["bird flu"]', "not a hashtag"),
        ('authors = ["https://town.example/@ann"]', "not by the address"),
        ('languages = ["English"]', "not a language code"),
        ('languages = ["jp"]', "Its language's is ja"),
        ('keywords = ["@who"]', "Put it under authors"),
        ("keywords = []", "lists nothing"),
    ],
)
def test_a_list_that_would_not_do_what_it_seems_to_is_refused(load, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(text)


def test_the_examples_load():
    examples = list((Path(__file__).parents[2] / "producer").glob("*.toml"))

    assert examples
    assert all(Watchlist.load(path).keywords for path in examples)
