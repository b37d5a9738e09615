"""Teach the tagger which stretches of a document are only reported."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import precision_recall_fscore_support
from torch import Tensor, nn

from claimstream.evaluation.datasets import as_passages
from claimstream.evaluation.rows import labelled_rows
from claimstream.evaluation.stories import read_story
from claimstream.evidence.marking import mean_chance, tagger_input, with_passages_before
from claimstream.models.tokens import Tagger
from claimstream.schemas.evidence import Passage
from claimstream.schemas.results import Verdict
from claimstream.settings import Settings
from claimstream.training.recipe import Recipe
from claimstream.training.task import Task, tensors

# A missed rumour can be called true. A false mark only hides a passage.
_REPORTED_WEIGHT = 2.0
_BETA = 1.5


@dataclass(frozen=True)
class Tagged:
    subject: str
    text: str
    # Each clause of the text that is to be judged, and whether it is reported.
    clauses: dict[tuple[int, int], bool]


@dataclass(frozen=True)
class Example:
    encoding: Any
    reported: dict[int, bool]  # by token


class TaggingTask(Task[Example]):
    defaults = Recipe(base="sentence-transformers/all-MiniLM-L6-v2", learning_rate=1.5e-3, batch_size=16)

    def prepare(self, files: Sequence[Path]) -> tuple[list[Example], list[Example]]:
        rows, self._held_out = self.read(files, _read_tagged, lambda row: row.subject)
        return self._encode(rows), self._encode(self.checked(self._held_out))

    def length(self, example: Example) -> int:
        return len(example.encoding)

    def loss(self, network: nn.Module, batch: list[Example]) -> Tensor:
        logits = network(**tensors(network, [example.encoding for example in batch])).float()
        labels = ((row, *item) for row, example in enumerate(batch) for item in example.reported.items())
        rows, tokens, reported = zip(*labels, strict=True)
        return nn.functional.binary_cross_entropy_with_logits(
            logits[rows, tokens], logits.new_tensor(reported), pos_weight=logits.new_tensor(_REPORTED_WEIGHT)
        )

    def finish(self, trained: Settings) -> dict[str, Any]:
        chances = Tagger(trained).chances([row.text for row in self._held_out])
        truth = [reported for row in self._held_out for reported in row.clauses.values()]
        means = np.array(
            [
                mean_chance(some, *span)
                for row, some in zip(self._held_out, chances, strict=True)
                for span in row.clauses
            ]
        )

        def scores(least: float) -> Any:
            return precision_recall_fscore_support(
                truth, means >= least, beta=_BETA, average="binary", zero_division=0
            )

        threshold = max([0.2, 0.3, 0.4, 0.5], key=lambda least: scores(least)[2])
        precision, recall, _, _ = scores(threshold)
        return {"threshold": threshold, "held_out_scores": {"precision": precision, "recall": recall}}

    def _encode(self, rows: list[Tagged]) -> list[Example]:
        examples = []
        for row, encoding in zip(rows, self.tokenizer.encode_batch([row.text for row in rows]), strict=True):
            reported = {
                token: is_reported
                for (start, end), is_reported in row.clauses.items()
                for token, (first, last) in enumerate(encoding.offsets)
                if start <= first < end and last > first
            }
            examples += [Example(encoding, reported)] if reported else []
        return examples


def _read_tagged(path: Path, settings: Settings) -> list[Tagged]:
    """Stories bring their marks. In a file of claims, evidence that supports one is in its own voice."""
    tagged = []
    for row in labelled_rows(path, settings):
        if row.get("documents"):
            tagged += _tag(row.text("subject"), [passage for some in read_story(row) for passage in some])
        elif row.get("label") == Verdict.SUPPORTED:
            tagged += _tag(row.text("claim"), as_passages(row.texts("evidence"), row.get("title")))
    return tagged


def _tag(subject: str, passages: list[Passage]) -> list[Tagged]:
    inputs = ((passage, *tagger_input(passage, before)) for passage, before in with_passages_before(passages))
    return [
        Tagged(subject, text, {span: text[slice(*span)] in (passage.reported or ()) for span in spans})
        for passage, text, spans in inputs
    ]
