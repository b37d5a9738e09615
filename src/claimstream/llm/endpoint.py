"""One request to an OpenAI-compatible server.

The server's own words are never passed on in an error: they can quote the key or the post.
"""

import time
import weakref
from typing import Any

import httpx
from prometheus_client import Counter
from pydantic import BaseModel, Field, ValidationError

from claimstream.errors import UnavailableError, UsageError
from claimstream.formats.retry_after import retry_after
from claimstream.monitoring.metrics import REGISTRY
from claimstream.schemas.faults import Fault
from claimstream.schemas.values import Text
from claimstream.settings import Settings

# Each message's role and text.
Conversation = tuple[tuple[str, str], ...]

CALLS = Counter("claimstream_llm_calls", "Requests to the LLM server.", ["outcome"], registry=REGISTRY)
_ANSWERED, _RATE_LIMITED, _FAILED = map(CALLS.labels, ("answered", "rate_limited", "failed"))

_MAX_REPLY_BYTES = 2**20
_LEAST_PAUSE_SECONDS = 0.25
_ADVICE = {
    401: "Check CLAIMSTREAM_LLM_API_KEY.",
    403: "Check that CLAIMSTREAM_LLM_API_KEY may use CLAIMSTREAM_LLM_MODEL.",
    400: "Check CLAIMSTREAM_LLM_MODEL, CLAIMSTREAM_LLM_MAX_TOKENS and CLAIMSTREAM_LLM_OPTIONS.",
}
_CHECK_ADDRESS = "Check CLAIMSTREAM_LLM_URL, which usually ends in /v1, and CLAIMSTREAM_LLM_MODEL."


class BusyError(UnavailableError):
    """No prompt would have fared better."""


class _Message(BaseModel):
    content: Text | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class Endpoint:
    """Raises `UnavailableError` in an outage, and `UsageError` when the server refuses the settings."""

    def __init__(self, settings: Settings) -> None:
        if not (settings.llm_url and settings.llm_model):
            raise UsageError("No LLM is set. Set CLAIMSTREAM_LLM_URL and CLAIMSTREAM_LLM_MODEL.")
        url = httpx.URL(str(settings.llm_url.get_secret_value()))
        base = url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        key = settings.llm_api_key
        self._settings = settings
        self._url = url.copy_with(path=f"{base}/chat/completions")
        self._server = f"The LLM server at {url.netloc.decode()}"
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {key.get_secret_value()}"} if key else {},
            timeout=httpx.Timeout(settings.llm_timeout_seconds, pool=None),
            limits=httpx.Limits(max_connections=settings.llm_concurrency),
        )
        weakref.finalize(self, self._client.close)
        self._not_before = 0.0

    def send(self, conversation: Conversation) -> str | Fault:
        self._wait_for_turn()
        try:
            reply = self._request(conversation)
        except (UnavailableError, UsageError):
            (_RATE_LIMITED if self._not_before > time.monotonic() else _FAILED).inc()
            raise
        _ANSWERED.inc()
        return reply

    def _wait_for_turn(self) -> None:
        """One Retry-After holds back every thread. A long one is an outage, which the caller sits out."""
        while (wait := self._not_before - time.monotonic()) > 0:
            if wait > self._settings.llm_timeout_seconds:
                raise BusyError(f"{self._server} asks for a pause of {wait:.0f} s.")
            time.sleep(wait)

    def _request(self, conversation: Conversation) -> str | Fault:
        seconds = self._settings.llm_timeout_seconds
        deadline, body = time.monotonic() + seconds, bytearray()
        try:
            with self._client.stream("POST", self._url, json=self._fields(conversation)) as response:
                self._raise_for_status(response)
                for chunk in response.iter_bytes():
                    body += chunk
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("The reply trickles in.")
                    if len(body) > _MAX_REPLY_BYTES:
                        return Fault.CUT_OFF
            choice = _Completion.model_validate_json(body).choices[0]
        except httpx.ReadTimeout:
            advice = "If it is only slow, raise CLAIMSTREAM_LLM_TIMEOUT_SECONDS."
            raise UnavailableError(f"{self._server} gave no reply in {seconds:g} s. {advice}") from None
        except (httpx.ConnectError, httpx.ConnectTimeout):
            raise BusyError(
                f"{self._server} cannot be reached. Start it, or check CLAIMSTREAM_LLM_URL."
            ) from None
        except httpx.HTTPError:
            raise UnavailableError(f"{self._server} broke off its reply.") from None
        except ValidationError:
            raise UnavailableError(f"{self._server} sent no chat completion. {_CHECK_ADDRESS}") from None
        is_whole = choice.finish_reason not in ("length", "content_filter")
        return (choice.message.content or "") if is_whole else Fault.CUT_OFF

    def _fields(self, conversation: Conversation) -> dict[str, Any]:
        options = self._settings.llm_options
        # Some servers take the limit only under its newer name, and refuse the two together.
        limit = {} if "max_completion_tokens" in options else {"max_tokens": self._settings.llm_max_tokens}
        messages = [{"role": role, "content": text} for role, text in conversation]
        fixed = {"model": self._settings.llm_model, "messages": messages, "stream": False}
        return {"temperature": 0, **limit, **options, **fixed}

    def _raise_for_status(self, response: httpx.Response) -> None:
        if response.is_success:
            return
        status = response.status_code
        answered = f"{self._server} answered {status} {httpx.codes.get_reason_phrase(status)}."
        if status in (429, 502, 503):
            pause = retry_after(response.headers) or _LEAST_PAUSE_SECONDS * (status == 429)
            self._not_before = max(self._not_before, time.monotonic() + pause)
            raise BusyError(answered)
        if response.is_server_error or status == 408:
            raise UnavailableError(answered)
        raise UsageError(f"{answered} {_ADVICE.get(status, _CHECK_ADDRESS)}")
