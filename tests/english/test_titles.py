import pytest

from claimstream.english.titles import most_typical, reads_well


@pytest.mark.parametrize(
    "claim", ["The bridge is closed to traffic.", "Keel won.", "40 inmates escaped from Fort Hale"]
)
def test_a_plain_sentence_reads_well(claim):
    assert reads_well(claim)


@pytest.mark.parametrize(
    "claim",
    [
        "",
        "Closed.",
        "THE BRIDGE IS CLOSED",
        "the bridge is shut lol",
        "Is the bridge closed to traffic?",
        "The bridge is closed #scam",
        "The bridge is closed to traffic -",
        "They have closed the bridge.",
        "Also, the bridge is closed.",
        "The bridge is " + "very " * 30 + "closed.",
    ],
)
def test_a_scrap_of_a_post_does_not(claim):
    assert not reads_well(claim)


def test_the_most_typical_claim_has_the_words_that_the_others_use():
    claims = ["Police met at the bridge.", "The bridge has a crack.", "A crack has closed the old bridge."]
    assert most_typical(claims) == claims[1]
    assert most_typical(["It is.", "Fares rose.", "Rents fell."]) == "Fares rose."
