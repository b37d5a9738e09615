"""How a stage is trained. A recipe file changes any of a stage's defaults."""

import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, ValidationError

from claimstream.errors import UsageError
from claimstream.schemas.manifest import Pooling
from claimstream.schemas.values import Value


class Recipe(Value):
    base: str = Field(description="The hub name or folder to start from.")
    start_from: str | None = Field(
        None, description="Trained weights to go on from, such as shipped:verdicts. Their adapters must fit."
    )
    layers: int | None = Field(
        None,
        gt=0,
        description="detection, extraction, tagging: how many of the base's lowest layers to keep. "
        "The default is all, or as many as `start_from` has.",
    )
    method: Literal["lora", "full", "head"] = "lora"
    lora_rank: int = Field(16, gt=0)
    frozen_layers: int = Field(0, ge=0, description="Lowest layers left without adapters, which saves time.")
    dropout: bool = Field(
        True, description="A run of one epoch gains nothing from it, and is faster without."
    )
    max_tokens: int = Field(256, ge=32, le=512, multiple_of=8)
    epochs: float = Field(3, gt=0)
    batch_size: int = Field(32, gt=0, description="Examples in a forward pass. A bag is one example.")
    accumulate: int = Field(1, gt=0, description="Forward passes in a step.")
    learning_rate: float = Field(5e-4, gt=0)
    warm_up: float = Field(0.1, ge=0, lt=1, description="The share of steps before the cosine decay.")
    checks_per_epoch: int = Field(
        1, gt=0, description="How often the held-out loss is taken and the run saved."
    )
    patience: int = Field(3, gt=0, description="Checks with no better held-out loss before training stops.")
    held_out: float = Field(
        0.1, gt=0, lt=1, description="The share of the data kept for stopping and thresholds."
    )
    bf16: bool = Field(
        True, description="Where the hardware has it. Intel CPUs without AMX are faster without."
    )
    compile: bool = False
    seed: int = 42
    generated: int = Field(0, ge=0, description="How many generated examples join the data.")

    rows: dict[str, int] = Field(
        default_factory=dict, description="By a data file's name, the most rows of it to learn from."
    )

    reads: Literal["post", "excerpt", "thread"] = Field(
        "thread", description="normalization: what the model rewrites. `thread` is a post with its context."
    )
    negatives: int = Field(4, gt=0, description="reranking: BM25 negatives for each gold passage.")
    far_negatives: int = Field(
        1, ge=0, description="reranking: random passages as well, like those a search finds in a small index."
    )
    clean_negatives: bool = Field(
        True, description="reranking: leave out negatives that are probably relevant."
    )
    summarize: bool = Field(False, description="reranking: learn from an LLM's summary of the gold evidence.")
    pooling: Pooling = Field(Pooling.LOGSUMEXP, description="verdicts: how a bag's passages combine.")
    teacher: str | None = Field(
        None, description="detection, extraction, reranking, verdicts: a model to learn from."
    )
    label_odds: float = Field(
        1,
        ge=1,
        description="reranking, with a teacher: how many times a passage's label multiplies its odds.",
    )
    rerank_bags: bool = Field(
        True, description="verdicts: without it, training bags keep the retriever's order."
    )
    augment: bool = Field(
        True, description="verdicts: add bags whose evidence is absent, and passages' own stances."
    )
    absent_share: float = Field(0.35, ge=0, le=1, description="verdicts: of claims that also get such a bag.")
    most_checked: int = Field(
        1000, gt=0, description="extraction, stance, tagging, reranking, verdicts: rows to take the loss on."
    )
    bag_size: int | None = Field(None, gt=0, description="verdicts: for training, if not the profile's.")
    partial_labels: bool = Field(
        False,
        description="verdicts: a three-way file teaches which verdict is likeliest, and not when to abstain.",
    )


def load_recipe(defaults: Recipe, path: Path | None, changes: dict[str, Any]) -> Recipe:
    try:
        written = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path else {}
        return Recipe.model_validate(defaults.model_dump() | written | changes)
    except ValidationError as error:
        faults = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
        raise UsageError(f"The recipe cannot be used. {faults}.") from None
    except (OSError, ValueError) as error:
        raise UsageError(f"Cannot read the recipe {path}: {error}") from error
