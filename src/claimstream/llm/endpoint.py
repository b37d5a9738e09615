"""One request to an OpenAI-compatible server.

The server's own words are never passed on in an error: they can quote the key or the post.
"""

import time
import weakref
from typing import Any

import httpx
from prometheus_client import Counter
from pydantic import ValidationError

from claimstream.errors import UnavailableError, UsageError
from claimstream.formats.retry_after import retry_after
from claimstream.llm.wire import Complaint, Completion, read_complaint
from claimstream.monitoring.logs import get_logger
from claimstream.monitoring.metrics import REGISTRY
from claimstream.schemas.faults import Fault
from claimstream.settings import Settings

log = get_logger(__name__)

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
_THINKING = (
    "The LLM used up its reply on thinking, so its answer was cut off. Raise CLAIMSTREAM_LLM_MAX_TOKENS, "
    """or turn thinking off with CLAIMSTREAM_LLM_OPTIONS='{"reasoning_effort": "none"}'."""
)


class BusyError(UnavailableError):
    """The server is away or overloaded, whatever the prompt."""


class _RefusedError(UsageError):
    def __init__(self, message: str, complaint: Complaint) -> None:
        super().__init__(message)
        self.complaint = complaint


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
        self._defaults: dict[str, Any] = {"temperature": 0, "max_tokens": settings.llm_max_tokens}
        # Some servers refuse the limit under its two names together.
        if "max_completion_tokens" in settings.llm_options:
            del self._defaults["max_tokens"]
        self._has_warned_of_thinking = False

    def send(self, conversation: Conversation) -> str | Fault:
        self._wait_for_turn()
        try:
            reply = self._request_adapting(conversation)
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

    def _request_adapting(self, conversation: Conversation) -> str | Fault:
        """Reasoning models take neither `max_tokens` nor a temperature of 0, and say so one at a time."""
        defaults = first_tried = self._defaults
        while True:
            try:
                reply = self._request(self._fields(conversation, defaults))
            except _RefusedError as error:
                adapted = _adapted(defaults, error.complaint)
                if adapted == defaults:
                    raise UsageError(str(error)) from None
                defaults = adapted
            else:
                # Kept only once it has worked, since a complaint may merely quote a post.
                if defaults != first_tried:
                    self._defaults = defaults
                return reply

    def _request(self, fields: dict[str, Any]) -> str | Fault:
        seconds = self._settings.llm_timeout_seconds
        deadline, body = time.monotonic() + seconds, bytearray()
        try:
            with self._client.stream("POST", self._url, json=fields) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("The reply trickles in.")
                    if len(body) > _MAX_REPLY_BYTES:
                        break
            if not response.is_success:
                raise self._refusal(response, read_complaint(bytes(body)))
            if len(body) > _MAX_REPLY_BYTES:
                return Fault.CUT_OFF
            choice = Completion.model_validate_json(body).choices[0]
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
        if choice.ran_out_thinking and not self._has_warned_of_thinking:
            self._has_warned_of_thinking = True
            log.warning(_THINKING)
        return Fault.CUT_OFF if choice.whole_text is None else choice.whole_text

    def _fields(self, conversation: Conversation, defaults: dict[str, Any]) -> dict[str, Any]:
        messages = [{"role": role, "content": text} for role, text in conversation]
        fixed = {"model": self._settings.llm_model, "messages": messages, "stream": False}
        return {**defaults, **self._settings.llm_options, **fixed}

    def _refusal(self, response: httpx.Response, complaint: Complaint) -> Exception:
        status = response.status_code
        answered = f"{self._server} answered {status} {httpx.codes.get_reason_phrase(status)}."
        if status == 402 or complaint.is_out_of_quota:
            return UsageError(
                f"{self._server} says that your quota or credit is used up, and waiting cannot help. "
                "Add credit, or change CLAIMSTREAM_LLM_API_KEY."
            )
        if status in (429, 502, 503):
            pause = retry_after(response.headers) or _LEAST_PAUSE_SECONDS * (status == 429)
            self._not_before = max(self._not_before, time.monotonic() + pause)
            return BusyError(answered)
        if response.is_server_error or status == 408:
            return UnavailableError(answered)
        return _RefusedError(f"{answered} {_ADVICE.get(status, _CHECK_ADDRESS)}", complaint)


def _adapted(defaults: dict[str, Any], complaint: Complaint) -> dict[str, Any]:
    adapted = dict(defaults)
    if "max_tokens" in adapted and complaint.refuses("max_tokens"):
        adapted["max_completion_tokens"] = adapted.pop("max_tokens")
    if complaint.refuses("temperature"):
        adapted.pop("temperature", None)
    return adapted
