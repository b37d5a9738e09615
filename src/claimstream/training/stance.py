"""Teach the stance model whether a post asserts a claim, denies it, asks about it, or makes none."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from claimstream.english.cleaning import clean
from claimstream.evaluation.posts import LabelledPost, read_labelled_posts
from claimstream.models.stance import STANCES, stance_input
from claimstream.training.detection import vary
from claimstream.training.generated.stances import framed_posts
from claimstream.training.recipe import Recipe
from claimstream.training.task import Task, class_weights, tensors


@dataclass(frozen=True)
class Example:
    encoding: Any
    stance: int
    weight: float


class StanceTask(Task[Example]):
    defaults = Recipe(base="cross-encoder/nli-deberta-v3-xsmall", max_tokens=128, learning_rate=1e-3)

    def prepare(self, files: Sequence[Path]) -> tuple[list[Example], list[Example]]:
        posts, held_out = self.read(files, read_labelled_posts, lambda post: post.subject)
        chance = random.Random(self.recipe.seed)
        framed = framed_posts(self.recipe.generated, posts, chance)
        varied = [replace(post, text=vary(post.text, chance)) for post in posts]
        return self._encode([*varied, *framed]), self._encode(self.checked(held_out))

    def length(self, example: Example) -> int:
        return len(example.encoding)

    def loss(self, network: nn.Module, batch: list[Example]) -> Tensor:
        logits = network(**tensors(network, [example.encoding for example in batch])).float()
        stances = logits.new_tensor([example.stance for example in batch]).long()
        losses = nn.functional.cross_entropy(logits, stances, reduction="none")
        return torch.mean(losses * logits.new_tensor([example.weight for example in batch]))

    def _encode(self, posts: list[LabelledPost]) -> list[Example]:
        encodings = self.tokenizer.encode_batch(
            [stance_input(clean(p.text), clean(p.context)) for p in posts]
        )
        # Most real replies are mere comments. Unweighted, they teach that a reply never takes a side.
        weights = class_weights([(post.file, post.stance) for post in posts if post.context])
        return [
            Example(one, STANCES.index(post.stance), weights[post.file, post.stance] if post.context else 1)
            for one, post in zip(encodings, posts, strict=True)
        ]
