"""Which posts the skimmer and the quick detector spare the detector, with the real models."""

import pytest

from claimstream import Post, Settings
from claimstream.english.language import ENGLISH
from claimstream.models.detector import Detector
from claimstream.pipeline.find.gate import Gate
from claimstream.pipeline.values import CleanPost

SMALL_TALK, CLAIM = "happy birthday to my best friend, love you!!", "Orvale has closed three schools."


def passes_skimmer(monkeypatch, text, context="", **settings):
    gate, read = Gate(Settings(**settings)), []
    score = gate.detector.score_against
    monkeypatch.setattr(gate.detector, "score_against", lambda *asked: read.extend(asked[0]) or score(*asked))
    post = CleanPost(Post(id="1", text=text), 0, text, ENGLISH, context=context)
    scores, stances = gate.read([post])
    assert post in stances or scores[post] < gate.detector.threshold
    return text in read


def test_small_talk_never_reaches_a_detector_and_a_claim_does(monkeypatch):
    assert not passes_skimmer(monkeypatch, SMALL_TALK)
    assert passes_skimmer(monkeypatch, CLAIM)


@pytest.mark.parametrize(
    "change",
    [{"context": CLAIM}, {"min_claim_score": 0}, {"detection_model": "shipped:detection"}],
    ids=["in a reply", "with no least score", "with one's own detector"],
)
def test_even_small_talk_gets_past_the_skimmer(monkeypatch, change):
    assert passes_skimmer(monkeypatch, SMALL_TALK, **change)


def test_the_quick_detector_s_score_stands_unless_it_is_a_close_call():
    detector = Detector(Settings())
    [_, quick], [_, full] = (
        detector.score_against([SMALL_TALK, CLAIM], 0.2),
        detector.score([SMALL_TALK, CLAIM]),
    )

    assert quick != full
    assert detector.score_against([SMALL_TALK, CLAIM], quick)[1] == full


def test_one_s_own_detector_gives_every_score():
    detector = Detector(Settings(detection_model="shipped:detection"))

    assert detector.score_against([SMALL_TALK, CLAIM], 0.2) == detector.score([SMALL_TALK, CLAIM])
