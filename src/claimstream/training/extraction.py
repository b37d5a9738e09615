"""Teach the extractor which of a post's words a fact-checker kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from torch import Tensor, nn

from claimstream.english.cleaning import clean
from claimstream.english.words import FUNCTION_WORDS, WORD, content_words, stem, words
from claimstream.evaluation.posts import LabelledPost, read_normalized_posts
from claimstream.training.recipe import Recipe
from claimstream.training.task import Task, tensors


@dataclass(frozen=True)
class Example:
    encoding: Any
    # Each word's first token, and whether the claim has the word: 0 or 1, or a chance.
    kept: dict[int, float]


class ExtractionTask(Task[Example]):
    defaults = Recipe(base="sentence-transformers/all-MiniLM-L6-v2", epochs=8, learning_rate=1e-3)

    def prepare(self, files: Sequence[Path]) -> tuple[list[Example], list[Example]]:
        posts, held_out = self.read(files, read_normalized_posts, lambda post: post.subject)
        return self._examples(posts), self._examples(self.checked(held_out))

    def length(self, example: Example) -> int:
        return len(example.encoding)

    def loss(self, network: nn.Module, batch: list[Example]) -> Tensor:
        logits = network(**tensors(network, [example.encoding for example in batch])).float()
        rows, tokens, kept = zip(
            *((r, *item) for r, example in enumerate(batch) for item in example.kept.items()), strict=True
        )
        return nn.functional.binary_cross_entropy_with_logits(logits[rows, tokens], logits.new_tensor(kept))

    def _examples(self, posts: list[LabelledPost]) -> list[Example]:
        return [example for post in posts if (example := self._label(post))]

    def _label(self, row: LabelledPost) -> Example | None:
        post = clean(row.text)
        encoding = self.tokenizer.encode(post)
        meaning, pairs = content_words(row.claims[0]), set(pairwise(words(row.claims[0])))
        found = list(WORD.finditer(post))
        spelt = ["", *(word[0].lower() for word in found), ""]
        kept: dict[int, float] = {}
        for word, before, this, after in zip(found, spelt, spelt[1:], spelt[2:], strict=False):
            if (token := encoding.char_to_token(word.start())) is not None:
                # "The" is in every sentence, so such a word counts only beside the same neighbour.
                in_phrase = (before, this) in pairs or (this, after) in pairs
                kept[token] = in_phrase if this in FUNCTION_WORDS else stem(this) in meaning
        return Example(encoding, kept) if any(kept.values()) else None
