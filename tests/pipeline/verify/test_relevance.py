from dataclasses import replace

import pytest

from claimstream import Settings
from claimstream.models.reranker import Reranker
from claimstream.pipeline.verify.instances import Instance
from claimstream.pipeline.verify.parts import Part
from claimstream.pipeline.verify.relevance import Relevance
from claimstream.schemas.evidence import Passage, Place
from claimstream.settings.profiles import PROFILES

CLAIM = "The Kestle tyre depot burnt down."
ABOUT, OTHER = "Fire destroyed the tyre depot in Kestle on Sunday.", "The choir meets in the hall at six."


def score(settings, text, place=None):
    key = Part(Passage(id="", text=text, place=place), 0, text), False
    return Relevance(settings).score([CLAIM], [{key: text}], [[key[0].passage]])[0][key]


def alone(name, text):
    return Reranker(Settings(), name).score([CLAIM], [[text]])[0][0]


@pytest.mark.parametrize(
    ("text", "place", "scorer"),
    [
        (ABOUT, Place("fire", 0), "shipped:reranking"),
        (OTHER, Place("fire", 0), "shipped:quick-reranking"),
        (ABOUT, None, "shipped:quick-reranking"),
    ],
)
def test_the_full_reranker_reads_only_the_likely_sentences_of_documents(text, place, scorer):
    assert score(Settings(), text, place) == alone(scorer, text)


@pytest.mark.parametrize(
    ("fourth", "settings", "scored"),
    [(OTHER, {}, 4), (ABOUT, {}, 5), (OTHER, {"reranking_model": "shipped:reranking"}, 5)],
)
def test_the_quick_reranker_gives_up_when_the_first_finds_are_all_irrelevant(fourth, settings, scored):
    found = [Passage(id=str(row), text=text) for row, text in enumerate([*[OTHER] * 3, fourth, ABOUT])]
    texts = {(Part(passage, 0, passage.text), False): passage.text for passage in found}
    [scores] = Relevance(Settings(**settings)).score([CLAIM], [texts], [found])
    assert [part.passage for part, _ in scores] == found[:scored]


@pytest.mark.parametrize(
    ("relevance", "place", "settings", "is_doubtful"),
    [
        (0.3, None, {}, True),
        (0.7, None, {}, False),
        (0.3, Place("fire", 0), {}, False),
        (0.3, None, {"reranking_model": "shipped:reranking"}, False),
    ],
)
def test_only_a_low_score_of_the_quick_reranker_is_doubtful(relevance, place, settings, is_doubtful):
    instance = Instance(ABOUT, (Part(Passage(id="", text=ABOUT, place=place), 0, ABOUT),), relevance)
    assert Relevance(Settings(**settings)).is_doubtful(instance) is is_doubtful


def test_a_users_own_reranker_reads_everything():
    assert score(Settings(reranking_model="shipped:reranking"), ABOUT) == alone("shipped:reranking", ABOUT)


def test_an_offline_machine_goes_without_the_quick_reranker(monkeypatch):
    def offline(*_, **__):
        raise OSError

    monkeypatch.setattr("huggingface_hub.snapshot_download", offline)
    monkeypatch.setitem(
        PROFILES, "fast", replace(PROFILES["fast"], quick_reranking_model="maker/small-model")
    )

    assert score(Settings(), ABOUT) == alone("shipped:reranking", ABOUT)
