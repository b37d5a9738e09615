"""What an OpenAI-compatible server sends back: a completion, or its reason for refusing."""

from typing import Any

from pydantic import BaseModel, Field, ValidationError

from claimstream.schemas.values import Text


class _Message(BaseModel):
    content: Text | None = None
    # Servers differ in where they put a model's thinking. Some hide it.
    reasoning: Any = None
    reasoning_content: Any = None


class Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None

    @property
    def whole_text(self) -> str | None:
        return None if self.finish_reason in ("length", "content_filter") else self.message.content or ""

    @property
    def ran_out_thinking(self) -> bool:
        text = (self.message.content or "").strip()
        thought = self.message.reasoning or self.message.reasoning_content or text.startswith("<think>")
        return self.finish_reason == "length" and bool(thought or not text)


class Completion(BaseModel):
    choices: list[Choice] = Field(min_length=1)


class Complaint(BaseModel):
    """Read to choose the next step, and never shown."""

    message: str | None = None
    type: Any = None
    code: Any = None
    param: Any = None

    @property
    def is_out_of_quota(self) -> bool:
        return "insufficient_quota" in (self.type, self.code)

    def refuses(self, field: str) -> bool:
        """Gateways often pass on the message alone."""
        words = f"{self.message} {self.code}".lower()
        return (self.param == field or field in words) and ("support" in words or "instead" in words)


class _Refusal(BaseModel):
    error: Complaint


def read_complaint(body: bytes) -> Complaint:
    """An empty one, if the body has another shape."""
    try:
        return _Refusal.model_validate_json(body).error
    except ValidationError:
        return Complaint()
