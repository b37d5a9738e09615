"""Teach FLAN-T5 to write a claim."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from torch import Tensor

from claimstream.english.cleaning import clean
from claimstream.english.excerpts import is_chatty
from claimstream.english.guard import closest_sentence, find_fault
from claimstream.evaluation.datasets import NormalizedPost, read_normalized_posts
from claimstream.models.prompt import MAX_CLAIM_TOKENS, prompt
from claimstream.training.generated.chatter import with_chatter
from claimstream.training.recipe import Recipe
from claimstream.training.task import Task, tensors

_IGNORED = -100


@dataclass(frozen=True)
class Example:
    source: Any
    target: Any


class NormalizationTask(Task[Example]):
    defaults = Recipe(base="google/flan-t5-small", max_tokens=128, learning_rate=1e-3, generated=20_000)

    def prepare(self, files: Sequence[Path]) -> tuple[list[Example], list[Example]]:
        rows = [row for path in files for row in read_normalized_posts(path, self.settings)]
        rows, held_out = self.split(rows, lambda row: row.claim)
        share = self.recipe.held_out
        return self._examples(rows, self.recipe.generated), self._examples(
            held_out, int(self.recipe.generated * share)
        )

    def length(self, example: Example) -> int:
        return len(example.source)

    def loss(self, network: Any, batch: list[Example]) -> Tensor:
        inputs = tensors(network, [example.source for example in batch])
        targets = tensors(network, [example.target for example in batch])
        labels = targets["input_ids"].masked_fill(targets["attention_mask"] == 0, _IGNORED)
        loss: Tensor = network.model(inputs["input_ids"], inputs["attention_mask"], labels=labels).loss
        return loss

    def manifest_fields(self) -> dict[str, Any]:
        return {"reads": self.recipe.reads}

    def _examples(self, rows: list[NormalizedPost], generated: int) -> list[Example]:
        pairs = [(post, row.claim) for row in rows if row.post != row.claim and (post := clean(row.post))]
        if self.recipe.reads == "excerpt":
            excerpts = ((closest_sentence(claim, post), claim) for post, claim in pairs)
            # Fact-checkers often add what a picture shows. Such pairs would teach the model to invent.
            pairs = [
                (excerpt, claim) for excerpt, claim in excerpts if not find_fault(claim, excerpt, excerpt)
            ]
        # Plain claims, dressed up as posts, show what to leave out without ever showing something made up.
        chance = random.Random(self.recipe.seed)
        plain = [
            claim
            for row in rows
            if (claim := clean(row.claim)) and not is_chatty(claim) and "\n" not in claim
        ]
        for claim in chance.choices(plain, k=generated) if plain else ():
            pairs.append((with_chatter(claim, chance), claim if claim[-1] in '."' else f"{claim}."))
        sources = self.tokenizer.encode_batch([prompt(source) for source, _ in pairs])
        targets = self.tokenizer.encode_batch([target for _, target in pairs])
        return [
            Example(*pair) for pair in zip(sources, targets, strict=True) if len(pair[1]) <= MAX_CLAIM_TOKENS
        ]
