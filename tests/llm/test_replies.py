import pytest

from claimstream.llm.replies import read_claim, read_scored

CLAIM = "The council's bridge closed on Monday."


@pytest.mark.parametrize(
    "form",
    [
        "{}",
        '"{}"',
        "Claim: {}",
        "**Normalized claim:** {}",
        "The main claim is: {}",
        "The main claim is {}",
        'The main claim of the post is "{}"',
        "The main claim that this post makes is that {}",
        "The post claims that {}",
        "Sure! Here is the claim:\n\n{}",
        "Certainly, here's the normalized claim: “{}”",
        "After reading it, I would put it like this:\n- {}",
        "{}\n\nNote: I left out the opinion.",
        '```json\n{{"normalized_claim": "{}"}}\n```',
        '{{"reasoning": "It is about a bridge.", "claim": "{}"}}',
        "<think>\nClaim: something else?\n</think>\n{}",
        "<claim>\n{}\n</claim>",
        "1. It is about a bridge.\n2. The day must stay.\nFinal claim: {}",
    ],
)
def test_a_preamble_is_stripped(form):
    assert read_claim(form.format(CLAIM)) == CLAIM


@pytest.mark.parametrize(
    "claim",
    [
        "The post office closed 12 branches.",
        "The sentence is the longest ever given for fraud.",
        "Police: nobody was hurt.",
        '"Taxes" were called "theft"',
        "iPhones track their owners.",
        "5.2 million people moved.",
    ],
)
def test_a_claim_that_only_looks_wrapped_is_kept(claim):
    assert read_claim(claim) == claim


def test_a_claim_gets_its_capital_back():
    assert read_claim("The main claim is that the bridge closed.") == "The bridge closed."


def test_reasoning_without_a_label_ends_with_the_claim():
    assert read_claim(f"It is about a bridge.\n{CLAIM}", reasoned=True) == CLAIM


@pytest.mark.parametrize("reply", ["", "Claim:", "<think>Let me see", "Here is the claim:"])
def test_a_reply_with_no_claim_is_empty(reply):
    assert read_claim(reply) == ""


def test_scores_are_read_as_models_write_them():
    reply = "Claims:\n1. A fell. (score: 8)\n- B rose - 10/10\n* C left. Score: 3\nD scored 7"
    assert read_scored(reply) == [("A fell.", 8), ("B rose", 10), ("C left.", 3), ("D scored 7", None)]
