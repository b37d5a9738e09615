"""Teach a model to answer as a teacher does, on the very inputs that the product gives it."""

import math
import random
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from more_itertools import chunked
from torch import Tensor, nn

from claimstream.english.cleaning import clean
from claimstream.english.days import with_dates_for_days
from claimstream.errors import InputError
from claimstream.evaluation.datasets import LabelledClaim, as_passages, read_labelled_claims
from claimstream.evaluation.posts import read_labelled_posts
from claimstream.evaluation.rows import labelled_rows
from claimstream.evidence.marking import Marker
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
from claimstream.training.part_labels import bears_on
from claimstream.training.task import Task, run_pairs


class Input(NamedTuple):
    pair: tuple[str, str]
    vote: int = 0  # 1 if a label says that the text bears on the claim, and -1 if that it does not


@dataclass(frozen=True)
class Example:
    encodings: list[Any]
    taught: Tensor  # the teacher's outputs for each, as the labels correct them
    corrections: Tensor  # what its label added to each


class Distillation(Task[Example]):
    """Labels are not needed, so files of posts serve too: their claims are like those of a stream.

    With the recipe's `label_odds`, the labels that there are correct a reranker's teacher.
    """

    stage: Stage

    @abstractmethod
    def inputs(self, claims: Sequence[LabelledClaim], candidates: Sequence[Candidates]) -> list[list[Input]]:
        """What the stage would read, grouped into examples."""

    @property
    def teacher(self) -> Weights:
        return find_weights(self.stage, self.recipe.teacher or "")

    def prepare(self, files: Sequence[Path]) -> tuple[list[Example], list[Example]]:
        of_posts = [path for path in files if _has_row_with(path, self.settings, "text", "claims")]
        of_finds = [path for path in files if _has_row_with(path, self.settings, "unrelated")]
        claims, self._held_out, self._corpus = read_claims_and_corpus(
            self, [path for path in files if path not in of_posts + of_finds]
        )
        posted, _ = self.read(of_posts, _read_posted_claims, lambda claim: claim.subject)
        judged, held_out = self.read(of_finds, read_labelled_claims, lambda claim: claim.subject)
        return (
            self._searched([*claims, *posted]) + self._as_found(judged),
            self._searched(self.checked(self._held_out)) + self._as_found(self.checked(held_out)),
        )

    def length(self, example: Example) -> int:
        return max(map(len, example.encodings))

    def _searched(self, claims: list[LabelledClaim]) -> list[Example]:
        chance = random.Random(self.recipe.seed)
        absent = [not claim.story and chance.random() < self.recipe.absent_share for claim in claims]
        candidates, rows = find_candidates(claims, self._corpus, self.settings, absent)
        return self._examples([*claims, *(claims[row] for row in rows)], candidates)

    def _as_found(self, claims: list[LabelledClaim]) -> list[Example]:
        """Their passages are what a search found already, so no other is made."""
        depth = self.settings.models.rerank_depth  # the most that are read for one claim at a time
        found = [
            (claim, some)
            for claim in claims
            for some in chunked([*claim.passages, *as_passages(claim.unrelated)], depth)
        ]
        distinct = list(dict.fromkeys(passage for _, some in found for passage in some))
        marked = dict(zip(distinct, Marker(self.settings).mark(distinct), strict=True))
        candidates = [(claim.text, [marked[one] for one in some], ()) for claim, some in found]
        return self._examples([claim for claim, _ in found], candidates)

    def _examples(self, claims: list[LabelledClaim], candidates: Sequence[Candidates]) -> list[Example]:
        groups = list(filter(None, self.inputs(claims, candidates)))
        encoder = Encoder(self.teacher, choose_runtime(self.settings))
        answers = iter(encoder.encode([one.pair for group in groups for one in group]))
        examples = []
        for group in groups:
            corrections = math.log(self.recipe.label_odds) * torch.tensor([one.vote for one in group])
            taught = torch.from_numpy(np.array([next(answers) for _ in group])) + corrections[:, None]
            encodings = self.tokenizer.encode_batch([one.pair for one in group])
            examples.append(Example(encodings, taught, corrections))
        return examples


class RerankerDistillation(Distillation):
    stage = Stage.RERANKING

    def inputs(self, claims: Sequence[LabelledClaim], candidates: Sequence[Candidates]) -> list[list[Input]]:
        filler, votes = BagFiller(self.settings), {True: 1, False: -1, None: 0}
        dated = [(with_dates_for_days(text), passages) for text, passages, _ in candidates]
        return [
            [
                Input((query, text), votes[bears_on(claim, part)])
                for (part, _), text in filler.to_rerank(query, found).items()
            ]
            for claim, (query, found) in zip(claims, dated, strict=True)
        ]

    def loss(self, network: nn.Module, batch: list[Example]) -> Tensor:
        """Each score, for the threshold's sake, and the order of each claim's best, which fill its bag."""
        scores = run_pairs(network, [pair for example in batch for pair in example.encodings])[:, -1]
        taught = torch.cat([example.taught[:, -1] for example in batch]).to(scores)
        sizes = [len(example.encodings) for example in batch]
        orders = [
            nn.functional.kl_div(ours.log_softmax(0), theirs.softmax(0), reduction="sum")
            for ours, theirs in zip(scores.split(sizes), taught.split(sizes), strict=True)
        ]
        # Few of a claim's texts have a label, so those count for more.
        weights = 1 + torch.cat([example.corrections for example in batch]).abs().to(scores)
        each = nn.functional.binary_cross_entropy_with_logits(
            scores, taught.sigmoid(), weights / weights.mean()
        )
        return each + torch.stack(orders).mean() / 2

    def manifest_fields(self) -> dict[str, Any]:
        return {"threshold": self.teacher.manifest.threshold}


class ClassifierDistillation(Distillation):
    stage = Stage.VERDICTS

    def prepare(self, files: Sequence[Path]) -> tuple[list[Example], list[Example]]:
        examples, held_out = super().prepare(files)
        if held_out and not self._held_out:
            raise InputError(
                "No claim is held out to calibrate the classifier on. "
                "Add a file of labelled claims that lists no `unrelated` passages."
            )
        return examples, held_out

    def inputs(self, claims: Sequence[LabelledClaim], candidates: Sequence[Candidates]) -> list[list[Input]]:
        bags = BagFiller(self.settings).fill(candidates)
        pairs = dict.fromkeys((text, bag.claim) for bag in bags for text in bag.texts)
        return [[Input(pair)] for pair in pairs]

    def loss(self, network: nn.Module, batch: list[Example]) -> Tensor:
        logits = run_pairs(network, [example.encodings[0] for example in batch])[:, :-1]
        taught = torch.cat([example.taught[:, :-1] for example in batch]).to(logits)
        return nn.functional.kl_div(logits.log_softmax(-1), taught.softmax(-1), reduction="batchmean")

    def finish(self, trained: Settings) -> dict[str, Any]:
        alone = trained.model_copy(update={"decider": False})
        deciding = alone.model_copy(update={"verdicts_model": self.recipe.teacher})
        ours, theirs = (read_cases(self._held_out, self._corpus, one) for one in (alone, deciding))
        bar = screening_bar(ours, theirs, Verifier(deciding).rules)
        return fit(ours, three_way_files(self._held_out)) | {"plainly_neutral": bar}


DISTILLATIONS: dict[Stage, type[Distillation]] = {
    task.stage: task for task in (RerankerDistillation, ClassifierDistillation)
}


def _has_row_with(path: Path, settings: Settings, *fields: str) -> bool:
    return any(all(map(row.get, fields)) for row in labelled_rows(path, settings))


def _read_posted_claims(path: Path, settings: Settings) -> list[LabelledClaim]:
    """A post with no claim stands as one, since the detector lets some of those through."""
    return [
        LabelledClaim(text, Verdict.NOT_ENOUGH_EVIDENCE, (), subject=post.subject)
        for post in read_labelled_posts(path, settings)
        if (text := post.claims[0] if post.claims else clean(post.text))
    ]
