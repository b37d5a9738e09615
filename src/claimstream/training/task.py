"""What a stage gives the training loop."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

import torch
from torch import Tensor, nn

from claimstream.models.backends.protocols import pad
from claimstream.models.batching import plan_batches
from claimstream.models.networks import load_tokenizer
from claimstream.models.weights import Weights
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.training.recipe import Recipe

_CPU_TOKENS, _GPU_TOKENS = 768, 65_536
_BALANCE = 0.8

Example = TypeVar("Example")
Label = TypeVar("Label")
Row = TypeVar("Row")


class Task(ABC, Generic[Example]):
    defaults: ClassVar[Recipe]

    def __init__(self, recipe: Recipe, base: Weights, settings: Settings) -> None:
        self.recipe, self.settings = recipe, settings
        self.tokenizer = load_tokenizer(base)
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(recipe.max_tokens)

    @abstractmethod
    def prepare(self, files: Sequence[Path]) -> tuple[list[Example], list[Example]]:
        """The examples to learn from, and those held out."""

    @abstractmethod
    def length(self, example: Example) -> int:
        """In tokens. Examples of like length share a batch."""

    @abstractmethod
    def loss(self, network: nn.Module, batch: list[Example]) -> Tensor: ...

    def manifest_fields(self) -> dict[str, Any]:
        """What serving must know of how the network learnt to read."""
        return {}

    def finish(self, trained: Settings) -> dict[str, Any]:
        """Fields for the manifest, fitted on held-out data. `trained` loads the weights as serving will."""
        return {}

    def split(self, rows: Sequence[Row], subject: Callable[[Row], str]) -> tuple[list[Row], list[Row]]:
        """By a hash of the subject, so that its copies fall on one side, the same for every stage."""
        parts: tuple[list[Row], list[Row]] = [], []
        for row in rows:
            parts[int(digest(subject(row).lower()), 16) / 2**128 < self.recipe.held_out].append(row)
        return parts

    def read(
        self,
        files: Sequence[Path],
        reader: Callable[[Path, Settings], list[Row]],
        subject: Callable[[Row], str],
    ) -> tuple[list[Row], list[Row]]:
        """Each file's rows, split, with those to learn from cut down to the recipe's `rows`."""
        chance = random.Random(self.recipe.seed)
        parts: tuple[list[Row], list[Row]] = [], []
        for path in files:
            rows, held_out = self.split(reader(path, self.settings), subject)
            most = self.recipe.rows.get(path.name, len(rows))
            parts[0].extend(chance.sample(rows, most) if most < len(rows) else rows)
            parts[1].extend(held_out)
        return parts

    def checked(self, held_out: list[Row]) -> list[Row]:
        """As many held-out rows as the loss is to be taken on."""
        return random.Random(0).sample(held_out, min(len(held_out), self.recipe.most_checked))


def class_weights(labels: Sequence[tuple[str, Label]]) -> dict[tuple[str, Label], float]:
    """By file and label, so that a file's style does not predict a label. A file's weights average 1."""
    counts = Counter(labels)
    rows, mass = Counter[str](), dict.fromkeys((file for file, _ in counts), 0.0)
    for (file, _), count in counts.items():
        rows[file] += count
        mass[file] += count ** (1 - _BALANCE)
    return {
        (file, label): count**-_BALANCE * rows[file] / mass[file] for (file, label), count in counts.items()
    }


def tensors(network: nn.Module, encodings: Sequence[Any]) -> dict[str, Tensor]:
    device = next(network.parameters()).device
    # Few distinct shapes: on a CPU, torch builds and keeps a kernel for each.
    return {name: torch.from_numpy(array).to(device) for name, array in pad(encodings, multiple=8).items()}


def run_pairs(network: nn.Module, encodings: Sequence[Any]) -> Tensor:
    """A row for each pair. A bag's pairs differ in length, so a CPU reads them in groups of like length."""
    is_cuda = next(network.parameters()).is_cuda
    groups = list(plan_batches([*map(len, encodings)], _GPU_TOKENS if is_cuda else _CPU_TOKENS))
    outputs = torch.cat([network(**tensors(network, [encodings[row] for row in group])) for group in groups])
    return outputs[torch.tensor([row for group in groups for row in group]).argsort()].float()
