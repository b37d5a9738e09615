"""Teach the matcher to tell a post's fact-check from the others that a search finds for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn

from claimstream.english.words import content_words
from claimstream.evaluation.matching import MatchedPost, read_matching, search_pool
from claimstream.pipeline.match.ranker import FactCheckRanker
from claimstream.schemas.evidence import FactCheck
from claimstream.schemas.manifest import Calibration
from claimstream.settings import Settings
from claimstream.training.recipe import Recipe
from claimstream.training.task import Task, tensors

Searched = tuple[MatchedPost, list[FactCheck]]

# Collections rate one rumour twice and label only one of the two. The other is no negative.
_SAME_RUMOUR_OVERLAP = 0.7
# Many posts have no fact-check, so the line is fitted with the true one hidden from one post in three.
_HIDDEN_EVERY = 3
# Listing is a hint to a reader, so it takes less than even odds.
_LISTED_FROM = 0.15


@dataclass(frozen=True)
class Example:
    encoding: Any
    is_match: bool


class MatchingTask(Task[Example]):
    defaults = Recipe(
        base="cross-encoder/ms-marco-MiniLM-L6-v2", max_tokens=192, epochs=2, negatives=3, held_out=0.2
    )

    def prepare(self, files: Sequence[Path]) -> tuple[list[Example], list[Example]]:
        posts, pool = read_matching(files, self.settings)
        self._by_id = {one.id: one for one in pool}
        searched = list(zip(posts, search_pool(posts, pool, self.settings), strict=True))
        # By fact-check, so that no held-out post is about a rumour that was learnt.
        searched, self._held_out = self.split(searched, lambda one: min(one[0].matches, default=one[0].text))
        return self._encode(searched), self._encode(self._held_out)

    def length(self, example: Example) -> int:
        return len(example.encoding)

    def loss(self, network: nn.Module, batch: list[Example]) -> Tensor:
        logits = network(**tensors(network, [example.encoding for example in batch])).float()[:, -1]
        targets = logits.new_tensor([example.is_match for example in batch])
        return nn.functional.binary_cross_entropy_with_logits(logits, targets)

    def finish(self, trained: Settings) -> dict[str, Any]:
        matcher = FactCheckRanker(trained)
        features = []
        labels: list[bool] = []
        for number, (post, found) in enumerate(self._held_out):
            others = self._negatives(post, found)
            shown = [
                one
                for one in found
                if one in others or (one.id in post.matches and (number + 1) % _HIDDEN_EVERY)
            ]
            features.append(matcher.features(post.query, shown))
            labels.extend(one.id in post.matches for one in shown)
        if len(set(labels)) < 2:
            return {}
        line = LogisticRegression().fit(np.concatenate(features), labels)
        return {
            "calibration": Calibration(
                coefficients=line.coef_.round(4).tolist(), intercepts=line.intercept_.round(4).tolist()
            ),
            "threshold": _LISTED_FROM,
            "held_out_scores": {"accuracy": line.score(np.concatenate(features), labels)},
        }

    def _negatives(self, post: MatchedPost, found: list[FactCheck]) -> list[FactCheck]:
        rumours = [content_words(self._by_id[id].claim) for id in post.matches]
        return [
            one
            for one, words in ((one, content_words(one.claim)) for one in found if one.id not in post.matches)
            if all(len(words & rumour) < _SAME_RUMOUR_OVERLAP * len(words | rumour) for rumour in rumours)
        ]

    def _encode(self, searched: list[Searched]) -> list[Example]:
        pairs = [
            (post.query, one.searched_text, one.id in post.matches)
            for post, found in searched
            for one in [
                *map(self._by_id.__getitem__, sorted(post.matches)),
                *self._negatives(post, found)[: self.recipe.negatives],
            ]
        ]
        encodings = self.tokenizer.encode_batch([(query, text) for query, text, _ in pairs])
        return [Example(encoding, pair[2]) for encoding, pair in zip(encodings, pairs, strict=True)]
