import pytest

from claimstream.pipeline.match.matcher import Matcher
from claimstream.settings import Settings


def test_the_warm_up_finds_a_broken_ranker_before_there_is_a_fact_check(monkeypatch):
    def load(weights, runtime):
        raise OSError("the model is damaged")

    monkeypatch.setattr("claimstream.pipeline.match.ranker.Encoder", load)

    with pytest.raises(OSError, match="damaged"):
        Matcher(Settings()).warm_up("The bridge was closed on Monday.")
