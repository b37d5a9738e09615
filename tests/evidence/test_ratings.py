import pytest

from claimstream.evidence.ratings import verdict_of
from claimstream.settings import Settings


@pytest.mark.parametrize(
    ("rating", "verdict"),
    [
        ("Pants on Fire!", "refuted"),
        ("YANLIŞ", "refuted"),
        ("False. The photo is from 2014.", "refuted"),
        ("Not true", "refuted"),
        ("Mostly-True", "supported"),
        ("half true", "conflicting"),
        ("ENGANOSO", "conflicting"),
        ("Unproven", "not_enough_evidence"),
        ("True. But only in 2014.", None),
        ("True?", None),
        ("Not false", None),
        ("1/5", None),
        ("", None),
    ],
)
def test_rating_words_map_to_verdicts_and_unknown_ones_to_none(rating, verdict):
    assert verdict_of(rating, Settings()) == verdict


def test_the_users_table_extends_and_overrules_the_built_in_one(monkeypatch):
    monkeypatch.setenv("CLAIMSTREAM_RATINGS", '{"Three crows": "refuted", "satire": "unmapped"}')
    assert [verdict_of(rating, Settings()) for rating in ("THREE CROWS", "Satire")] == ["refuted", None]
