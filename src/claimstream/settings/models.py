from dataclasses import fields, replace
from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path
from pydantic import BaseModel, Field

from claimstream.schemas.manifest import Pooling
from claimstream.settings.profiles import PROFILES, Profile, ProfileName

_REPLACES = "A hub name or a folder, in place of the profile's"


class ModelSettings(BaseModel):
    """Models"""

    profile: ProfileName = Field("fast", description="The set of models and depths.")
    device: str = Field(
        "auto", pattern=r"^(auto|cpu|cuda(:\d+)?)$", description="`auto`, `cpu`, `cuda` or `cuda:N`."
    )
    threads: int | None = Field(
        None, gt=0, description="CPU threads for the models. The default is every core."
    )
    backend: Literal["auto", "torch"] = Field(
        "auto", description="`torch` runs the models on a CPU as they are, without converting them to int8."
    )
    model_cache: Path = Field(
        default_factory=lambda: user_cache_path("claimstream"),
        description="Holds converted models. The default is the user's cache folder.",
    )

    skimming_model: str | None = Field(None, description="A folder from `train skimming`.")
    detection_model: str | None = Field(
        None,
        description="A folder from `train detection`. It turns the shipped skimmer and quick detector off.",
    )
    extraction_model: str | None = Field(None, description="A folder from `train extraction`.")
    stance_model: str | None = Field(None, description="A folder from `train stance`.")
    tagging_model: str | None = Field(None, description="A folder from `train tagging`.")
    normalization_model: str | None = Field(None, description=f"{_REPLACES} FLAN-T5.")
    embedding_model: str | None = Field(
        None, description=f"{_REPLACES} embedder. Run `evidence reindex` after."
    )
    reranking_model: str | None = Field(
        None, description=f"{_REPLACES} reranker. It turns the quick reranker off."
    )
    verdicts_model: str | None = Field(
        None,
        description=f"{_REPLACES} small NLI classifier. It then decides alone, unless `DECIDER` is true.",
    )
    decider_model: str | None = Field(None, description=f"{_REPLACES} large NLI classifier.")
    decider: bool | None = Field(
        None,
        description="Whether the large classifier decides. If false, the small one does: faster, and less "
        "often right. It is on in `fast` and `accurate`.",
    )

    retrieve_depth: int | None = Field(
        None, gt=0, description="Passages that each retriever finds for a claim."
    )
    rerank_depth: int | None = Field(None, gt=0, description="How many of those the reranker reads.")
    bag_size: int | None = Field(
        None, gt=0, description="How many documents, or rows that stand alone, the classifier reads."
    )
    pooling: Pooling | None = Field(
        None,
        description="How a bag's passages combine. The default is the one that the classifier learnt with.",
    )
    min_claim_score: float | None = Field(
        None,
        ge=0,
        le=1,
        description="A post that scores less has no claim. The default comes with the detector.",
    )
    min_confidence: float | None = Field(
        None,
        ge=0,
        le=1,
        description="A less likely verdict becomes `not_enough_evidence`. Raise it for fewer, surer "
        "verdicts. The default comes with the classifier.",
    )

    @property
    def models(self) -> Profile:
        """The profile, with the settings that replace parts of it."""
        chosen = {field.name: getattr(self, field.name, None) for field in fields(Profile)}
        profile = replace(PROFILES[self.profile], **{name: value for name, value in chosen.items() if value})
        if self.detection_model:
            profile = replace(profile, skimming_model=self.skimming_model, quick_detection_model=None)
        if self.reranking_model:
            profile = replace(profile, quick_reranking_model=None)
        if self.decider is None:
            decides_alone = self.verdicts_model and not self.decider_model
            return replace(profile, decider_model=None) if decides_alone else profile
        decider = profile.decider_model or PROFILES["fast"].decider_model
        return replace(profile, decider_model=decider if self.decider else None)

    @property
    def embedder_name(self) -> str:
        return self.models.embedding_model
