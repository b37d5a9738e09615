import json
import logging
import threading
import time
import traceback
from email.utils import formatdate

import pytest

from claimstream.errors import UnavailableError, UsageError
from claimstream.llm.chat import Chat, NoReplyError
from claimstream.monitoring.metrics import REGISTRY
from claimstream.schemas.faults import Fault
from scripts.servers import free_port
from tests.fixtures.llm import Reply

KEY = "sk-very-secret"


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    monkeypatch.setattr("claimstream.llm.chat._PAUSES_SECONDS", (0, 0))


def ask(chat, text="Hello"):
    return chat.reply((("user", text),))


def calls(outcome):
    return REGISTRY.get_sample_value("claimstream_llm_calls_total", {"outcome": outcome})


@pytest.mark.parametrize("path", ["", "/v1", "/v1/", "/v1/chat/completions"])
def test_a_request_is_a_chat_completion_however_the_address_is_typed(llm, path):
    llm.replies = ["Hi"]
    chat = Chat(llm.settings(llm_url=llm.url.removesuffix("/v1") + path, llm_api_key=f"{KEY}\n"))
    assert ask(chat) == "Hi"
    [call] = llm.calls
    assert (call.path, call.authorization) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert (call.fields["model"], call.fields["temperature"], call.turns) == ("stand-in", 0, ["Hello"])


def test_options_suit_the_request_to_the_server(llm):
    ask(Chat(llm.settings(llm_options={"temperature": 1, "max_completion_tokens": 9})))
    [call] = llm.calls
    assert (call.fields["temperature"], call.fields["max_completion_tokens"]) == (1, 9)
    assert "max_tokens" not in call.fields
    assert call.authorization is None


def test_calls_run_together_up_to_the_limit(llm):
    together, running, most = threading.Barrier(3, timeout=60), [], []

    def answer(call):
        running.append(call)
        most.append(len(running))
        together.wait()
        running.remove(call)
        return call.prompt.upper()

    llm.answer, chat = answer, Chat(llm.settings(llm_concurrency=3))
    assert chat.map(lambda text: ask(chat, text), list("abcdefghia")) == list("ABCDEFGHIA")
    assert (max(most), len(llm.calls)) == (3, 9)


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_is_waited_out(llm, status):
    llm.replies, before = [Reply(status=status, headers={"Retry-After": "0.4"}), "Hi"], calls("rate_limited")
    assert ask(Chat(llm.settings())) == "Hi"
    assert llm.calls[1].at - llm.calls[0].at >= 0.4
    assert calls("rate_limited") == before + 1


@pytest.mark.parametrize("spell", [str, lambda seconds: formatdate(time.time() + seconds, usegmt=True)])
def test_a_long_retry_after_is_an_outage_in_which_the_server_is_left_alone(llm, spell):
    llm.replies = [Reply(status=429, headers={"Retry-After": spell(3000)})]
    chat = Chat(llm.settings())
    for text in "ab":
        with pytest.raises(UnavailableError, match="asks for a pause"):
            ask(chat, text)
    assert len(llm.calls) == 1


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply(status=500), "answered 500"),
        (Reply(status=503), "answered 503"),
        (Reply(hangs=True), "CLAIMSTREAM_LLM_TIMEOUT_SECONDS"),
        (Reply(trickles=True), "CLAIMSTREAM_LLM_TIMEOUT_SECONDS"),
        (Reply(body=b"<html>Welcome</html>"), "no chat completion"),
        (Reply(body=b'{"choices": []}'), "no chat completion"),
        (Reply(headers={"Content-Length": "9999"}), "broke off"),
    ],
)
def test_a_server_that_fails_everything_is_an_outage(llm, reply, message):
    llm.answer = lambda _: reply
    with pytest.raises(UnavailableError, match=message):
        ask(Chat(llm.settings(llm_timeout_seconds=0.3 if reply.hangs or reply.trickles else 60)))


def test_a_server_that_is_not_there_is_an_outage(llm):
    with pytest.raises(UnavailableError, match="cannot be reached"):
        ask(Chat(llm.settings(llm_url=f"http://127.0.0.1:{free_port()}")))


def test_a_passing_error_costs_no_reply(llm):
    llm.replies = [Reply(status=500), "OK", "Hi"]
    assert ask(Chat(llm.settings())) == "Hi"


@pytest.mark.parametrize("status", [400, 413, 500])
def test_one_prompt_that_always_fails_is_no_outage(llm, status):
    llm.answer = lambda call: Reply(status=status) if call.prompt == "poison" else "OK"
    with pytest.raises(NoReplyError) as raised:
        ask(Chat(llm.settings()), "poison")
    assert raised.value.fault is Fault.NO_REPLY


def test_an_outage_stops_the_batch_and_keeps_its_replies(llm):
    llm.replies, llm.answer = ["A", "B"], lambda _: Reply(status=503)
    chat = Chat(llm.settings(llm_concurrency=1))
    with pytest.raises(UnavailableError):
        chat.map(lambda text: ask(chat, text), "abcd")
    assert {call.prompt for call in llm.calls} == set("abc")

    llm.answer = lambda call: f"late {call.prompt}"
    assert chat.map(lambda text: ask(chat, text), "abcd") == ["A", "B", "late c", "late d"]


@pytest.mark.parametrize(("status", "setting"), [(401, "LLM_API_KEY"), (404, "LLM_URL"), (400, "LLM_MODEL")])
def test_refused_settings_are_named_and_no_earlier_reply_hides_them(llm, status, setting):
    chat = Chat(llm.settings())
    ask(chat, "known good")
    llm.answer = lambda _: Reply(status=status)
    for text in ("a post", "known good"):
        with pytest.raises(UsageError, match=setting):
            ask(chat, text)


@pytest.mark.parametrize("status", [200, 401, 500])
def test_a_key_that_the_server_echoes_reaches_no_log_or_error(llm, caplog, status):
    llm.answer = lambda call: Reply(status=status, body=f"Bad key {call.authorization}".encode())
    settings = llm.settings(llm_api_key=KEY)
    with caplog.at_level(logging.DEBUG), pytest.raises((UsageError, UnavailableError)) as raised:
        ask(Chat(settings))
    shown = "".join(traceback.format_exception(raised.value))
    assert KEY not in shown + caplog.text + repr(settings) + settings.model_dump_json()


def test_a_key_that_cannot_be_sent_is_refused_unquoted(llm):
    with pytest.raises(UsageError, match="CLAIMSTREAM_LLM_API_KEY") as raised:
        llm.settings(llm_api_key=f"{KEY}\nmore")
    assert KEY not in str(raised.value)


def refusal(status, **error):
    return Reply(status=status, body=json.dumps({"error": error}).encode())


@pytest.mark.parametrize(
    "reply",
    [
        refusal(429, type="insufficient_quota", code="credit_balance_exhausted"),
        refusal(429, code="insufficient_quota"),
        Reply(status=402),
    ],
)
def test_a_used_up_quota_is_not_waited_for(llm, reply):
    llm.answer = lambda _: reply
    with pytest.raises(UsageError, match="quota or credit is used up"):
        ask(Chat(llm.settings()))


def as_a_reasoning_model(call):
    if "max_tokens" in call.fields:
        return refusal(400, param="max_tokens", code="unsupported_parameter")
    if call.fields.get("temperature", 1) != 1:
        return refusal(400, message="Unsupported value: 'temperature' must be 1.")
    return "Hi"


def test_fields_that_a_model_refuses_are_changed_once(llm):
    llm.answer, chat = as_a_reasoning_model, Chat(llm.settings(llm_max_tokens=77))

    assert [ask(chat, text) for text in "ab"] == ["Hi", "Hi"]
    assert [call.prompt for call in llm.calls] == list("aaab")
    assert llm.calls[-1].fields["max_completion_tokens"] == 77


def test_a_refused_field_that_the_user_chose_is_an_error(llm):
    llm.answer = as_a_reasoning_model
    with pytest.raises(UsageError, match="CLAIMSTREAM_LLM_OPTIONS"):
        ask(Chat(llm.settings(llm_options={"temperature": 0.5})))


def test_a_post_quoted_in_a_refusal_changes_no_later_request(llm):
    llm.answer = lambda call: refusal(400, message=call.prompt) if "support" in call.prompt else "OK"
    chat = Chat(llm.settings())
    with pytest.raises(NoReplyError):
        ask(chat, "I support max_tokens at any temperature")

    ask(chat)
    assert llm.calls[-1].fields.keys() >= {"max_tokens", "temperature"}


@pytest.mark.parametrize(
    ("message", "warnings"),
    [
        ({"content": "", "reasoning": "Let me see"}, 1),
        ({"content": "The dam", "reasoning_content": "Let me see"}, 1),
        ({"content": "<think>Let me see"}, 1),
        ({"content": None}, 1),
        ({"content": "The dam"}, 0),
    ],
)
def test_the_remedy_is_named_once_when_thinking_uses_up_the_reply(llm, caplog, message, warnings):
    body = json.dumps({"choices": [{"message": message, "finish_reason": "length"}]}).encode()
    llm.answer, chat = lambda _: Reply(body=body), Chat(llm.settings())
    for text in "ab":
        with pytest.raises(NoReplyError) as raised:
            ask(chat, text)
        assert raised.value.fault is Fault.CUT_OFF

    assert caplog.text.count("reasoning_effort") == warnings
