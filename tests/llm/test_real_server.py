"""Each method against `transformers serve`. Run with -s to see what the model wrote."""

import signal
import sys
from pathlib import Path

import httpx
import pytest

from claimstream.english.excerpts import Excerpt
from claimstream.english.guard import find_fault
from claimstream.llm.endpoint import Endpoint
from claimstream.llm.prompted import PromptedNormalizer
from claimstream.llm.summaries import summarize_evidence
from claimstream.llm.translator import Translator
from claimstream.pipeline.find.normalizers import ExtractiveNormalizer
from claimstream.schemas.faults import Fault
from claimstream.settings import Settings
from scripts.servers import Server

pytestmark = pytest.mark.long

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
EXCERPTS = ["The council closed 12 schools in Dunmore.", "Garlic does not cure the flu."]
DRAFTS = [Excerpt(f"Wow, share this! {excerpt}", excerpt) for excerpt in EXCERPTS]


class TransformersServer(Server):
    stop_signal = signal.SIGINT

    def _command(self):
        program = str(Path(sys.executable).with_name("transformers"))
        place = ["--host", "127.0.0.1", "--port", str(self.port), "--device", "cpu", "--dtype", "float32"]
        return ["env", "OMP_NUM_THREADS=1", program, "serve", MODEL, *place]

    def _answers(self):
        try:
            return httpx.get(f"http://127.0.0.1:{self.port}/health").is_success
        except httpx.TransportError:
            return False


@pytest.fixture(scope="module")
def settings_with():
    with TransformersServer() as server:
        usual = {"llm_url": f"http://127.0.0.1:{server.port}/v1", "llm_model": MODEL}
        usual |= {"llm_concurrency": 1, "llm_max_tokens": 40, "llm_timeout_seconds": 300}
        yield lambda **settings: Settings(**usual, **settings)


@pytest.fixture(autouse=True)
def replies(monkeypatch):
    send, seen = Endpoint.send, []

    def send_and_show(endpoint, conversation):
        seen.append(reply := send(endpoint, conversation))
        print(f"\n  reply: {reply!r}", end="")
        return reply

    monkeypatch.setattr(Endpoint, "send", send_and_show)
    return seen


@pytest.mark.parametrize(
    "choice",
    [
        {"normalizer": "zero_shot"},
        {"normalizer": "few_shot"},
        {"normalizer": "keyword_few_shot"},
        {"normalizer": "claimify"},
        {"normalizer": "subclaims"},
        {"normalizer": "multi_prompt"},
        {"normalizer": "zero_shot", "llm_reasoning": True, "llm_refine": True},
    ],
    ids=lambda choice: "+".join([choice["normalizer"], *list(choice)[1:]]),
)
def test_a_method_gives_a_sound_claim_or_says_why_not(settings_with, replies, choice):
    wordings = PromptedNormalizer(
        settings_with(**choice), ExtractiveNormalizer().normalize, "extractive"
    ).normalize(DRAFTS)
    print(f"\n{choice}: {wordings}")
    assert len(replies) >= len(DRAFTS)
    for draft, wording in zip(DRAFTS, wordings, strict=True):
        assert wording.fault is not Fault.NO_REPLY
        assert find_fault(wording.text, draft.post, paraphrased=True) is None


def test_translations_and_summaries_are_answered(settings_with, replies):
    [wording] = Translator(settings_with()).translate(["El gobierno cerró 12 escuelas."])
    summaries = summarize_evidence([("Schools were closed.", EXCERPTS[:1])], settings_with())
    print(f"\n{wording} {summaries}")
    assert wording.fault is not Fault.NO_REPLY
    assert len(replies) >= 2
