"""Teach a detector or an extractor of few layers to answer as a deeper one does."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from torch import Tensor, nn

from claimstream.english.cleaning import clean
from claimstream.english.excerpts import candidate_spans
from claimstream.english.words import WORD, words
from claimstream.evaluation.posts import LabelledPost, read_labelled_posts
from claimstream.models.detector import Detector
from claimstream.models.probability import logit, sigmoid
from claimstream.models.tokens import Extractor
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings
from claimstream.training import detection, extraction
from claimstream.training.task import Task, tensors

# How much of a target comes from the row's own label, where it has one.
_LABEL_SHARE = 0.1
# The gate acts on very low scores and the picker on high ones. Softened, the two ends count for more.
_TEMPERATURE = 2
_EXCERPTS_A_POST = 2
_LEAST_WORDS = 5


class DetectorStudent(detection.DetectionTask):
    """It learns from posts and from their excerpts, as the picker asks about those too."""

    def loss(self, network: nn.Module, batch: list[detection.Example]) -> Tensor:
        inputs = tensors(network, [example.encoding for example in batch])
        logits = network(**inputs).float().sum(-1) / inputs["attention_mask"].sum(-1)
        targets = logits.new_tensor([example.has_claim for example in batch])
        return nn.functional.binary_cross_entropy_with_logits(logits / _TEMPERATURE, targets)

    def finish(self, trained: Settings) -> dict[str, Any]:
        """Its scores mean what the teacher's do, so it takes the teacher's threshold."""
        teacher, texts = self._teacher(), [clean(post.text) for post in self._held_out]
        ours, theirs = (
            np.array(one.score(texts)) >= teacher.threshold for one in (Detector(trained), teacher)
        )
        return {"threshold": teacher.threshold, "held_out_scores": {"agreement": (ours == theirs).mean()}}

    def _teacher(self) -> Detector:
        teaching = {"detection_model": self.recipe.teacher, "min_claim_score": None}
        return Detector(self.settings.model_copy(update=teaching))

    def _encode(self, posts: list[LabelledPost]) -> list[detection.Example]:
        labels = {self._first_window(clean(post.text)): post.has_claim for post in posts}
        chance = random.Random(self.recipe.seed)
        excerpts = [one for post in posts if post.has_claim for one in _some_excerpts(post, chance)]
        texts = list(dict.fromkeys([*labels, *excerpts]))
        examples = []
        for text, score in zip(texts, self._teacher().score(texts), strict=True):
            target = _blend(float(sigmoid(logit(score) / _TEMPERATURE)), labels.get(text))
            examples.append(detection.Example(self.tokenizer.encode(text), target))
        return examples

    def _first_window(self, text: str) -> str:
        return text[: max(end for _, end in self.tokenizer.encode(text).offsets)]


class ExtractorStudent(extraction.ExtractionTask):
    """It learns from every post that has a claim and a choice of excerpts, with its claim's words or not."""

    def prepare(self, files: Sequence[Path]) -> tuple[list[extraction.Example], list[extraction.Example]]:
        posts, held_out = self.read(files, _read_choices, lambda post: post.subject)
        return self._examples(posts), self._examples(self.checked(held_out))

    def _examples(self, posts: list[LabelledPost]) -> list[extraction.Example]:
        teacher = Extractor(self.settings.model_copy(update={"extraction_model": self.recipe.teacher}))
        texts = [clean(post.text) for post in posts]
        examples = []
        for post, text, chances in zip(posts, texts, teacher.chances(texts), strict=True):
            encoding = self.tokenizer.encode(text)
            labels = labelled.kept if post.claims and (labelled := self._label(post)) else {}
            kept = {
                token: _blend(chances[word.start()], labels.get(token))
                for word in WORD.finditer(text)
                if word.start() in chances and (token := encoding.char_to_token(word.start())) is not None
            }
            examples += [extraction.Example(encoding, kept)] if kept else []
        return examples


STUDENTS: dict[Stage, type[Task[Any]]] = {
    Stage.DETECTION: DetectorStudent,
    Stage.EXTRACTION: ExtractorStudent,
}


def _blend(taught: float, label: float | None) -> float:
    return taught if label is None else (1 - _LABEL_SHARE) * taught + _LABEL_SHARE * label


def _some_excerpts(post: LabelledPost, chance: random.Random) -> list[str]:
    text = clean(post.text)
    excerpts = [text[start:end] for start, end in candidate_spans(text)]
    parts = [excerpt for excerpt in excerpts if excerpt != text and len(words(excerpt)) >= _LEAST_WORDS]
    return chance.sample(parts, min(len(parts), _EXCERPTS_A_POST))


def _read_choices(path: Path, settings: Settings) -> list[LabelledPost]:
    posts = read_labelled_posts(path, settings)
    return [post for post in posts if post.has_claim and len(candidate_spans(clean(post.text))) > 1]
