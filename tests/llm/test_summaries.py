import pytest

from claimstream.errors import UsageError
from claimstream.llm.summaries import summarize_evidence
from claimstream.settings import Settings
from tests.fixtures.llm import Reply

PASSAGES = ["The ministry published its report in Dunmore.", "It counted 12 closed schools."]
SUMMARY = "The ministry counted 12 closed schools."


def test_only_a_whole_summary_of_what_the_evidence_says_is_given(llm):
    replies = {
        "sound": f"Summary: {SUMMARY}",
        "invented": SUMMARY.replace("12", "40"),
        "cut off": Reply(SUMMARY, finish_reason="length"),
        "refused": "I am unable to assist.",
        "empty": "",
    }
    llm.answer = lambda call: replies[call.tagged("claim")]
    claims = [*((claim, PASSAGES) for claim in replies), ("no evidence", [])]
    assert summarize_evidence(claims, llm.settings()) == [SUMMARY, None, None, None, None, None]
    assert {call.tagged("evidence") for call in llm.calls} == {"\n".join(PASSAGES)}


def test_summaries_need_a_server():
    with pytest.raises(UsageError, match="CLAIMSTREAM_LLM_URL"):
        summarize_evidence([("A claim", PASSAGES)], Settings())
