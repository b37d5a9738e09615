"""`model.json`: what a folder of trained weights says about itself."""

from enum import StrEnum
from typing import Any, Literal

from pydantic import Field

from claimstream.schemas.values import Value


class Stage(StrEnum):
    SKIMMING = "skimming"
    DETECTION = "detection"
    EXTRACTION = "extraction"
    STANCE = "stance"
    NORMALIZATION = "normalization"
    EMBEDDING = "embedding"
    MATCHING = "matching"
    RERANKING = "reranking"
    TAGGING = "tagging"
    VERDICTS = "verdicts"


class Pooling(StrEnum):
    MAX = "max"
    LOGSUMEXP = "logsumexp"
    ATTENTION = "attention"
    # The baseline: all passages in one input, so there is nothing to pool.
    CONCATENATION = "concatenation"


class Calibration(Value):
    """A linear map from a bag's features to the four verdicts' logits, fitted on held-out claims."""

    coefficients: tuple[tuple[float, ...], ...]
    intercepts: tuple[float, ...]
    # How many times better the odds of `refuted` must be than those of another verdict, before it is given.
    refuted_odds: float = 1


class Manifest(Value):
    """The defaults describe a hub model used as it is."""

    format: Literal[1] = 1
    stage: Stage
    base: str
    base_revision: str | None = None
    # How many of the base's lowest layers a detector, extractor or tagger keeps, if not all.
    layers: int | None = Field(None, gt=0)
    max_tokens: int = 256
    # The least score that counts: a claim score, a relevance, a confidence or a probability, by stage.
    threshold: float | None = None
    # What a normalizer rewrites: the whole post, the excerpt that holds the claim, or the post with its
    # stance and the post that it answers.
    reads: Literal["post", "excerpt", "thread"] = "post"
    # Whether a classifier learnt to read how figures and dates compare.
    reads_notes: bool = False
    # As a screen, a classifier drops evidence with this chance, or more, of being irrelevant or neutral.
    plainly_neutral: float = 0.98
    pooling: Pooling = Pooling.LOGSUMEXP
    calibration: Calibration | None = None
    recipe: dict[str, Any] = Field(default_factory=dict)
    data: dict[str, str] = Field(default_factory=dict)
    held_out_scores: dict[str, float] = Field(default_factory=dict)

    def as_json(self, indent: int | None = None) -> str:
        """Versions are digests of this, so a model with all its layers leaves that field out."""
        return self.model_dump_json(indent=indent, exclude=None if self.layers else {"layers"})
