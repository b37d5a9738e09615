"""Teach FLAN-T5 to write a claim."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from torch import Tensor

from claimstream.english.cleaning import clean
from claimstream.english.excerpts import is_chatty, surroundings
from claimstream.english.guard import closest_sentence, find_fault
from claimstream.evaluation.posts import LabelledPost, read_normalized_posts
from claimstream.models.prompt import MAX_CLAIM_TOKENS, prompt
from claimstream.schemas.results import PostStance
from claimstream.training.generated.chatter import with_chatter
from claimstream.training.generated.stances import framed_posts
from claimstream.training.recipe import Recipe
from claimstream.training.task import Task, tensors

_IGNORED = -100
# On real posts that it had not learnt from, most of FLAN-T5-small's claims under this were garbled.
_LEAST_PROBABILITY = 0.05


@dataclass(frozen=True)
class Example:
    source: Any
    target: Any


class NormalizationTask(Task[Example]):
    defaults = Recipe(base="google/flan-t5-small", max_tokens=128, learning_rate=1e-3, generated=1000)

    def prepare(self, files: Sequence[Path]) -> tuple[list[Example], list[Example]]:
        rows, held_out = self.read(files, read_normalized_posts, lambda post: post.subject)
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
        is_guarded = self.recipe.reads == "thread"
        return {"reads": self.recipe.reads, "threshold": _LEAST_PROBABILITY if is_guarded else None}

    def _examples(self, posts: list[LabelledPost], generated: int) -> list[Example]:
        pairs = [pair for post in posts if post.text != post.claims[0] and (pair := self._pair(post))]
        # Plain claims, dressed up as posts, show what to leave out without ever showing something made up.
        chance = random.Random(self.recipe.seed)
        plain = [
            claim
            for post in posts
            if (claim := clean(post.claims[-1])) and not is_chatty(claim) and "\n" not in claim
        ]
        framed = framed_posts(generated * 2 // 3, posts, chance) if self.recipe.reads == "thread" else []
        pairs += filter(None, map(self._pair, framed))
        for claim in chance.choices(plain, k=generated - len(framed)) if plain else ():
            pairs.append(
                (prompt(clean(with_chatter(claim, chance))), claim if claim[-1] in '."' else f"{claim}.")
            )
        sources = self.tokenizer.encode_batch([source for source, _ in pairs])
        targets = self.tokenizer.encode_batch([target for _, target in pairs])
        return [
            Example(*pair) for pair in zip(sources, targets, strict=True) if len(pair[1]) <= MAX_CLAIM_TOKENS
        ]

    def _pair(self, post: LabelledPost) -> tuple[str, str] | None:
        """Fact-checkers often add what a picture shows. Such pairs would teach the model to invent."""
        text, claim, context = clean(post.text), post.claims[0], clean(post.context)
        if not text or self.recipe.reads == "post":
            return (prompt(text), claim) if text else None
        if self.recipe.reads == "excerpt":
            excerpt = closest_sentence(claim, text)
            return None if find_fault(claim, excerpt) else (prompt(excerpt), claim)
        if find_fault(claim, text, context, paraphrased=True, is_rumour=True):
            return None
        start = max(text.find(closest_sentence(claim, text)), 0)
        return prompt(surroundings(text, start), post.stance or PostStance.ASSERTS, context), claim
