"""Teach the detector on tweets, debates, fact-checked posts and everyday posts together."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import fbeta_score
from torch import Tensor, nn

from claimstream.english.cleaning import clean
from claimstream.evaluation.posts import LabelledPost, read_labelled_posts
from claimstream.models.detector import Detector
from claimstream.schemas.results import PostStance
from claimstream.settings import Settings
from claimstream.training.generated.chatter import small_talk, with_chatter
from claimstream.training.generated.statements import invented_statement
from claimstream.training.recipe import Recipe
from claimstream.training.task import Task, tensors

# Public tweet sets hide names and places in these ways. Left in, they would give the set away, not the claim.
_ANONYMIZED = re.compile(r"@user\b| @ .*")
# A dropped claim is never checked, and a post let through costs only time.
_CLAIM_WEIGHT = 1.5


@dataclass(frozen=True)
class Example:
    encoding: Any
    has_claim: float  # 0 or 1, or a chance


class DetectionTask(Task[Example]):
    defaults = Recipe(
        base="sentence-transformers/all-MiniLM-L6-v2", max_tokens=128, batch_size=64, generated=3000
    )

    def prepare(self, files: Sequence[Path]) -> tuple[list[Example], list[Example]]:
        chance = random.Random(self.recipe.seed)
        posts, self._held_out = self.read(files, _read_posts, lambda post: post.subject)
        varied = [replace(post, text=vary(post.text, chance)) for post in posts]
        for _ in range(self.recipe.generated):
            has_claim = chance.random() < 0.7
            text = invented_statement(chance) if has_claim else small_talk(chance)
            text = with_chatter(text, chance) if chance.random() < 0.5 else text
            varied.append(LabelledPost(text, PostStance.ASSERTS if has_claim else None))
        return self._encode(varied), self._encode(self._held_out)

    def length(self, example: Example) -> int:
        return len(example.encoding)

    def loss(self, network: nn.Module, batch: list[Example]) -> Tensor:
        inputs = tensors(network, [example.encoding for example in batch])
        logits = network(**inputs).float().sum(-1) / inputs["attention_mask"].sum(-1)
        targets = logits.new_tensor([example.has_claim for example in batch])
        return nn.functional.binary_cross_entropy_with_logits(
            logits, targets, pos_weight=logits.new_tensor(_CLAIM_WEIGHT)
        )

    def finish(self, trained: Settings) -> dict[str, Any]:
        scores = np.array(Detector(trained).score([clean(post.text) for post in self._held_out]))
        has_claim = np.array([post.has_claim for post in self._held_out])

        def f_score(threshold: float) -> float:
            return float(fbeta_score(has_claim, scores >= threshold, beta=_CLAIM_WEIGHT, zero_division=0))

        threshold = max(np.arange(0.25, 0.61, 0.05).round(2).tolist(), key=f_score)
        accuracy = ((scores >= threshold) == has_claim).mean()
        return {
            "threshold": threshold,
            "held_out_scores": {"f_score": f_score(threshold), "accuracy": accuracy},
        }

    def _encode(self, posts: list[LabelledPost]) -> list[Example]:
        encodings = self.tokenizer.encode_batch([clean(post.text) for post in posts])
        return [Example(encoding, post.has_claim) for encoding, post in zip(encodings, posts, strict=True)]


def _read_posts(path: Path, settings: Settings) -> list[LabelledPost]:
    """The detector reads a post alone. "Source?" asks about a claim, but only its context holds one."""
    posts = read_labelled_posts(path, settings)
    return [post for post in posts if not post.context or post.stance in (PostStance.ASSERTS, None)]


def vary(text: str, chance: random.Random) -> str:
    """Blur the marks of a data set's style, so that only what a post says tells its label."""
    text = _ANONYMIZED.sub("", text) if chance.random() < 0.8 else text
    return with_chatter(text, chance) if chance.random() < 0.1 else text
