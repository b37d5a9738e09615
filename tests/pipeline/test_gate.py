"""Which posts the skimmer spares the detector, with the real models."""

import pytest

from claimstream import Post, Settings
from claimstream.english.language import ENGLISH
from claimstream.pipeline.find.gate import Gate
from claimstream.pipeline.values import CleanPost

SMALL_TALK, CLAIM = "happy birthday to my best friend, love you!!", "Orvale has closed three schools."


def read_by_detector(monkeypatch, text, context="", **settings):
    gate, read = Gate(Settings(**settings)), []
    score = gate.detector.score
    monkeypatch.setattr(gate.detector, "score", lambda texts: read.extend(texts) or score(texts))
    post = CleanPost(Post(id="1", text=text), 0, text, ENGLISH, context=context)
    scores, stances = gate.read([post])
    assert post in stances or scores[post] < gate.detector.threshold
    return text in read


def test_small_talk_never_reaches_the_detector_and_a_claim_does(monkeypatch):
    assert not read_by_detector(monkeypatch, SMALL_TALK)
    assert read_by_detector(monkeypatch, CLAIM)


@pytest.mark.parametrize(
    "change",
    [{"context": CLAIM}, {"min_claim_score": 0}, {"detection_model": "shipped:detection"}],
    ids=["in a reply", "with no least score", "with one's own detector"],
)
def test_even_small_talk_is_read_closely(monkeypatch, change):
    assert read_by_detector(monkeypatch, SMALL_TALK, **change)
