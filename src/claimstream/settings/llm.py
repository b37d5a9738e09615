from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, HttpUrl, JsonValue, Secret, SecretStr, field_validator, model_validator

LOCAL_NORMALIZERS = ("t5", "extractive")

NormalizerName = Literal[
    "t5", "extractive", "zero_shot", "few_shot", "keyword_few_shot", "claimify", "subclaims", "multi_prompt"
]


class LlmSettings(BaseModel):
    """Normalizers and LLMs"""

    normalizer: NormalizerName = Field(
        "t5",
        description="What writes a post's claim: `t5` (a local model) or `extractive` (its own sentence). "
        "`docs/llm.md` lists the methods that use an LLM.",
    )
    llm_url: Secret[HttpUrl] | None = Field(
        None, description="An OpenAI-compatible server, such as `http://localhost:8080/v1`."
    )
    llm_model: str | None = Field(None, description="The model's name on that server.")
    llm_api_key: SecretStr | None = Field(None, description="Sent to that server as a bearer token.")
    llm_reasoning: bool = Field(False, description="Ask the LLM to reason step by step before each claim.")
    llm_refine: bool = Field(False, description="Have the LLM score its claim and revise it, once.")
    llm_examples: Path | None = Field(
        None, description="A file with `post` and `claim` columns, in place of the built-in examples."
    )
    llm_translate: bool = Field(
        False, description="Have the LLM put posts in other languages into English, and check them."
    )
    second_opinions: bool = Field(
        False,
        description="Have the LLM read the evidence on claims that spread, or that a reviewer asks about.",
    )
    second_opinion_spread: int = Field(
        10, gt=0, description="A claim gets a second opinion once this many accounts have spread it."
    )
    second_opinion_daily_calls: int = Field(
        100, ge=0, description="The most calls for second opinions in a day (UTC), by all workers together."
    )
    llm_concurrency: int = Field(4, gt=0, le=256, description="The most calls that a process makes at once.")
    llm_timeout_seconds: float = Field(60, gt=0, le=3600, description="The time limit for one reply.")
    llm_max_tokens: int = Field(
        1024,
        gt=0,
        description="A longer reply is cut off, and not used. A model's thinking counts toward it.",
    )
    llm_max_characters: int = Field(
        4000, ge=500, description="The most of a post, or of a claim's evidence, that goes into one prompt."
    )
    llm_options: dict[str, JsonValue] = Field(
        default_factory=dict, description='More fields for each request, such as `{"temperature": 1}`.'
    )

    @field_validator("llm_api_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        # The HTTP client's own complaint would quote the key.
        text = key.get_secret_value().strip() if key else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("it holds a line break or a character that is not ASCII. Copy the key again.")
        return SecretStr(text) if text else None

    @model_validator(mode="after")
    def _has_a_server(self) -> Self:
        if not (self.llm_url and self.llm_model):
            needs = "needs an LLM. Set CLAIMSTREAM_LLM_URL and CLAIMSTREAM_LLM_MODEL."
            if self.normalizer not in LOCAL_NORMALIZERS:
                raise ValueError(f"CLAIMSTREAM_NORMALIZER={self.normalizer} {needs}")
            if self.llm_translate:
                raise ValueError(f"CLAIMSTREAM_LLM_TRANSLATE {needs}")
            if self.second_opinions:
                raise ValueError(f"CLAIMSTREAM_SECOND_OPINIONS {needs}")
        return self

    @property
    def uses_llm(self) -> bool:
        return self.llm_translate or self.normalizer not in LOCAL_NORMALIZERS
