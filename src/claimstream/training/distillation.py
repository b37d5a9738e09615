"""Teach a small model to answer as a larger one does, on the very inputs that the product gives it."""

import random
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from claimstream.english.cleaning import clean
from claimstream.english.days import with_dates_for_days
from claimstream.evaluation.datasets import LabelledClaim
from claimstream.evaluation.posts import read_labelled_posts
from claimstream.evaluation.rows import labelled_rows
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import Weights, find_weights
from claimstream.pipeline.verify.bags import BagFiller, Candidates
from claimstream.pipeline.verify.verifier import Verifier
from claimstream.schemas.manifest import Stage
from claimstream.schemas.results import Verdict
from claimstream.settings import Settings
from claimstream.training.bags import find_candidates, read_claims_and_corpus, three_way_files
from claimstream.training.calibration import fit, read_cases, screening_bar
from claimstream.training.task import Task, run_pairs

Pair = tuple[str, str]


@dataclass(frozen=True)
class Example:
    encodings: list[Any]
    taught: Tensor  # the teacher's outputs for each


class Distillation(Task[Example]):
    """No label is learnt from, so files of posts serve too: their claims are like those of a stream."""

    stage: Stage

    @abstractmethod
    def inputs(self, candidates: Sequence[Candidates]) -> list[list[Pair]]:
        """What the stage would read, grouped into examples."""

    @property
    def teacher(self) -> Weights:
        return find_weights(self.stage, self.recipe.teacher or "")

    def prepare(self, files: Sequence[Path]) -> tuple[list[Example], list[Example]]:
        of_posts = [path for path in files if _holds_posts(path, self.settings)]
        claims, self._held_out, self._corpus = read_claims_and_corpus(
            self, [path for path in files if path not in of_posts]
        )
        posted, _ = self.read(of_posts, _read_posted_claims, lambda claim: claim.subject)
        return self._examples([*claims, *posted]), self._examples(self.checked(self._held_out))

    def length(self, example: Example) -> int:
        return max(map(len, example.encodings))

    def _examples(self, claims: list[LabelledClaim]) -> list[Example]:
        chance = random.Random(self.recipe.seed)
        absent = [not claim.story and chance.random() < self.recipe.absent_share for claim in claims]
        candidates, _ = find_candidates(claims, self._corpus, self.settings, absent)
        groups = list(filter(None, self.inputs(candidates)))
        encoder = Encoder(self.teacher, choose_runtime(self.settings))
        taught = np.array(encoder.encode([pair for group in groups for pair in group]))
        return [
            Example(self.tokenizer.encode_batch(group), rows)
            for group, rows in zip(groups, torch.from_numpy(taught).split([*map(len, groups)]), strict=True)
        ]


class RerankerDistillation(Distillation):
    stage = Stage.RERANKING

    def inputs(self, candidates: Sequence[Candidates]) -> list[list[Pair]]:
        filler = BagFiller(self.settings)
        dated = [(with_dates_for_days(claim), passages) for claim, passages, _ in candidates]
        return [[(claim, text) for text in filler.to_rerank(claim, found).values()] for claim, found in dated]

    def loss(self, network: nn.Module, batch: list[Example]) -> Tensor:
        """Each score, for the threshold's sake, and the order of each claim's best, which fill its bag."""
        scores = run_pairs(network, [pair for example in batch for pair in example.encodings])[:, -1]
        taught = torch.cat([example.taught[:, -1] for example in batch]).to(scores)
        sizes = [len(example.encodings) for example in batch]
        orders = [
            nn.functional.kl_div(ours.log_softmax(0), theirs.softmax(0), reduction="sum")
            for ours, theirs in zip(scores.split(sizes), taught.split(sizes), strict=True)
        ]
        each = nn.functional.binary_cross_entropy_with_logits(scores, taught.sigmoid())
        return each + torch.stack(orders).mean() / 2

    def manifest_fields(self) -> dict[str, Any]:
        return {"threshold": self.teacher.manifest.threshold}


class ClassifierDistillation(Distillation):
    stage = Stage.VERDICTS

    def inputs(self, candidates: Sequence[Candidates]) -> list[list[Pair]]:
        bags = BagFiller(self.settings).fill(candidates)
        return [[pair] for pair in dict.fromkeys((text, bag.claim) for bag in bags for text in bag.texts)]

    def loss(self, network: nn.Module, batch: list[Example]) -> Tensor:
        logits = run_pairs(network, [example.encodings[0] for example in batch])[:, :-1]
        taught = torch.cat([example.taught[:, :-1] for example in batch]).to(logits)
        return nn.functional.kl_div(logits.log_softmax(-1), taught.softmax(-1), reduction="batchmean")

    def finish(self, trained: Settings) -> dict[str, Any]:
        alone = trained.model_copy(update={"decider": False})
        teaching = alone.model_copy(update={"verdicts_model": self.recipe.teacher})
        ours, theirs = (read_cases(self._held_out, self._corpus, one) for one in (alone, teaching))
        bar = screening_bar(ours, theirs, Verifier(teaching).rules)
        return fit(ours, three_way_files(self._held_out)) | {"plainly_neutral": bar}


DISTILLATIONS: dict[Stage, type[Distillation]] = {
    task.stage: task for task in (RerankerDistillation, ClassifierDistillation)
}


def _holds_posts(path: Path, settings: Settings) -> bool:
    return any(row.get("text") and row.get("claims") for row in labelled_rows(path, settings))


def _read_posted_claims(path: Path, settings: Settings) -> list[LabelledClaim]:
    """A post with no claim stands as one, since the detector lets some of those through."""
    return [
        LabelledClaim(text, Verdict.NOT_ENOUGH_EVIDENCE, (), subject=post.subject)
        for post in read_labelled_posts(path, settings)
        if (text := post.claims[0] if post.claims else clean(post.text))
    ]
