"""Teach the classifier by multi-instance learning: a bag of passages has one label."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from claimstream.evaluation.datasets import LabelledClaim
from claimstream.models.mil import ABSENT, NOT_ENOUGH, VERDICTS, pool
from claimstream.pipeline.verify.classifier import classifier_inputs
from claimstream.schemas.manifest import Pooling
from claimstream.schemas.results import Verdict
from claimstream.settings import Settings
from claimstream.training.bags import LabelledBag, read_claims_and_corpus, retrieve_bags
from claimstream.training.calibration import calibrate
from claimstream.training.generated.pairs import generate_bags
from claimstream.training.recipe import Recipe
from claimstream.training.task import Task, run_pairs

_UNKNOWN = -100
_STANCE_WEIGHT = 0.5
# A three-way label teaches which verdict is likeliest, and only a little that the passages suffice.
_SUFFICIENCY_WEIGHT = 0.1


@dataclass(frozen=True)
class Example:
    bag: LabelledBag
    encodings: list[Any]


class VerdictsTask(Task[Example]):
    defaults = Recipe(
        base="cross-encoder/nli-deberta-v3-xsmall",
        lora_rank=32,
        batch_size=64,
        learning_rate=7e-4,
        checks_per_epoch=2,
        generated=16_000,
    )

    def prepare(self, files: Sequence[Path]) -> tuple[list[Example], list[Example]]:
        claims, self._held_out, self._corpus = read_claims_and_corpus(self, files)
        generated = generate_bags(self.recipe.generated, claims, random.Random(self.recipe.seed))
        return self._encode([*self._retrieve(claims), *generated]), self._encode(
            self._retrieve(self.checked(self._held_out))
        )

    def length(self, example: Example) -> int:
        return max(map(len, example.encodings))

    def loss(self, network: nn.Module, batch: list[Example]) -> Tensor:
        outputs = run_pairs(network, [pair for example in batch for pair in example.encodings])
        bags = pad_sequence(outputs.split([len(example.encodings) for example in batch]), True, ABSENT)
        logits, _ = pool(bags, self.recipe.pooling, torch)

        labels = _labels([example.bag.verdict for example in batch], logits)
        losses = nn.functional.cross_entropy(logits, labels, reduction="none")
        if self.recipe.augment:
            three_way = logits.new_tensor([example.bag.three_way for example in batch]).bool()
            among_three = nn.functional.cross_entropy(
                logits[:, :NOT_ENOUGH], labels.masked_fill(~three_way, _UNKNOWN), reduction="none"
            )
            sufficiency = 0.0 if self.recipe.partial_labels else _SUFFICIENCY_WEIGHT
            losses = torch.where(three_way, torch.lerp(among_three, losses, sufficiency), losses)
        loss: Tensor = (losses * logits.new_tensor([example.bag.weight for example in batch])).mean()
        if not self.recipe.augment or self.recipe.pooling is Pooling.CONCATENATION:
            return loss
        stances = _labels([stance for example in batch for stance in example.bag.stances], logits)
        stance_losses = nn.functional.cross_entropy(outputs[:, :-1], stances, reduction="none")
        return loss + _STANCE_WEIGHT * stance_losses.mean()

    def manifest_fields(self) -> dict[str, Any]:
        return {"pooling": self.recipe.pooling}

    def finish(self, trained: Settings) -> dict[str, Any]:
        return calibrate(self._held_out, self._corpus, trained.model_copy(update={"decider": False}))

    def _retrieve(self, claims: list[LabelledClaim]) -> list[LabelledBag]:
        return retrieve_bags(claims, self._corpus, self.settings, self.recipe)

    def _encode(self, bags: list[LabelledBag]) -> list[Example]:
        inputs = [classifier_inputs(bag.claim, bag.passages, self.recipe.pooling) for bag in bags]
        encodings = iter(self.tokenizer.encode_batch([pair for pairs in inputs for pair in pairs]))
        return [
            Example(bag, [next(encodings) for _ in pairs]) for bag, pairs in zip(bags, inputs, strict=True)
        ]


def _labels(verdicts: Sequence[Verdict | None], like: Tensor) -> Tensor:
    return torch.tensor(
        [VERDICTS.index(verdict) if verdict else _UNKNOWN for verdict in verdicts], device=like.device
    )
