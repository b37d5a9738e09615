"""The one record that the library, `check --json`, `export` and the API all give."""

from enum import StrEnum

from pydantic import Field

from claimstream.schemas.evidence import FactCheck, Passage
from claimstream.schemas.faults import Fault
from claimstream.schemas.values import Text, Time, Value


class Verdict(StrEnum):
    SUPPORTED = "supported"
    REFUTED = "refuted"
    CONFLICTING = "conflicting"
    NOT_ENOUGH_EVIDENCE = "not_enough_evidence"


class Status(StrEnum):
    PENDING = "pending"
    CHECKED = "checked"
    NO_CLAIM = "no_claim"
    UNSUPPORTED_LANGUAGE = "unsupported_language"
    FAILED = "failed"
    DELETED = "deleted"


class Basis(StrEnum):
    EVIDENCE = "evidence"
    FACT_CHECK = "fact_check"
    REVIEW = "review"


class Stance(StrEnum):
    """What one passage, read alone, says of the claim."""

    SUPPORTS = "supports"
    REFUTES = "refutes"
    NEUTRAL = "neutral"


class PostStance(StrEnum):
    """Whether a post asserts a claim, debunks or mocks a rumour, or only asks if it is true."""

    ASSERTS = "asserts"
    DENIES = "denies"
    ASKS = "asks"


class Citation(Passage):
    """A passage as it stood when a verdict rested on it."""

    relevance: float = Field(description="The reranker's score, from 0 to 1.")
    weight: float = Field(description="The passage's share in the verdict. A claim's weights add up to 1.")
    stance: Stance = Stance.NEUTRAL
    quote: Text | None = Field(None, description="The stretch of `text` that decides.")


class FactCheckMatch(FactCheck):
    score: float = Field(description="How likely it is that the fact-check is about this claim, from 0 to 1.")


class Claim(Value):
    """One checkable sentence, with its current verdict."""

    claim_id: str
    text: Text
    post_stance: PostStance = Field(
        PostStance.ASSERTS,
        description='A denial is a claim of its own, whose text is "It is not true that: " and the rumour.',
    )
    verdict: Verdict
    confidence: float
    probabilities: dict[Verdict, float]
    basis: Basis = Basis.EVIDENCE
    reason: str | None = Field(None, description="Why the verdict is `not_enough_evidence`.")
    explanation: Text | None = Field(None, description="A sentence or two from a second opinion.")
    explained_by: Text | None = Field(None, description="The LLM that gave the second opinion.")
    evidence: tuple[Citation, ...] = ()
    fact_checks: tuple[FactCheckMatch, ...] = ()


class Versions(Value):
    profile: str
    models: str
    evidence: str

    @property
    def evidence_number(self) -> int:
        """The version of stored evidence is a position in the change log. Other evidence has 0."""
        return int(self.evidence) if self.evidence.isdecimal() else 0


class Result(Value):
    """What became of one post. `claims` is empty unless `status` is `checked`."""

    post_id: Text
    source: Text | None = None
    text: Text | None = Field(description="The post as received, or null once it is deleted.")
    created_at: Time | None = None
    author: Text | None = None
    url: Text | None = None
    language: str | None = None
    status: Status
    error: str | None = Field(None, description="Why the status is `failed`.")
    claim_score: float | None = None
    claims: tuple[Claim, ...] = ()
    fallback: Fault | None = Field(None, description="Why a model's wording or translation was not used.")
    versions: Versions | None = None
    timings_ms: dict[str, float] = Field(
        default_factory=dict, description="The post's share of each stage's time on its batch, and the total."
    )
