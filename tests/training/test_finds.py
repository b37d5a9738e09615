"""Labels for what a search found: joining them to their texts, and correcting a teacher by them."""

import json
import math

import pytest

from claimstream import ClaimstreamError, Settings, Verdict
from claimstream.models.mil import VERDICTS
from claimstream.models.weights import find_weights
from claimstream.schemas.manifest import Stage
from claimstream.training.distillation import ClassifierDistillation, RerankerDistillation
from claimstream.training.recipe import Recipe
from scripts.finds import join, name_of

POST = "lol the Wrenhaven  ferry runs daily now"
CLAIM = "The Wrenhaven ferry runs daily."
AGREES, BACKGROUND, ELSEWHERE = (
    "The Wrenhaven ferry sails every day.",
    "The Wrenhaven ferry is painted blue.",
    "The Oakmere ferry runs daily.",
)
FOUND = {
    "claim": CLAIM,
    "label": "supported",
    "evidence": [AGREES, BACKGROUND],
    "evidence_labels": ["supported", "not_enough_evidence"],
    "unrelated": [ELSEWHERE],
}


def jsonl(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_labels_are_joined_to_the_texts_that_the_files_hold(tmp_path):
    letters = {AGREES: "S", BACKGROUND: "T", ELSEWHERE: "O", "In no file.": "R"}
    label = {"claim": ["The", 2, 3, 4, "daily."], "passages": {name_of(a): b for a, b in letters.items()}}
    labels = jsonl(tmp_path / "labels.jsonl", label | {"source": name_of(POST)}, label | {"source": "0"})
    posts = jsonl(tmp_path / "posts.jsonl", {"text": POST})
    claims = jsonl(
        tmp_path / "claims.jsonl", {"claim": "Other.", "evidence": [ELSEWHERE, AGREES, BACKGROUND]}
    )
    assert list(join(labels, posts, claims)) == [FOUND]


@pytest.fixture
def corrections(tmp_path):
    """By passage: what its label adds to the teacher's logits."""

    def corrections(kind, teacher):
        def taught(odds):
            recipe = Recipe(base="", teacher=teacher, label_odds=odds, held_out=1e-9)
            task = kind(recipe, find_weights(kind.stage, teacher), Settings(profile="reference", **small))
            examples, _ = task.prepare([jsonl(tmp_path / "found.jsonl", FOUND)])
            rows = [pair for one in examples for pair in zip(one.encodings, one.taught, strict=True)]
            return {task.tokenizer.decode(encoding.ids).lower(): row for encoding, row in rows}

        small = {"reranking_model": "shipped:reranking"}
        plain, corrected = taught(1), taught(20)
        return {
            passage: ((corrected[text] - plain[text]) / math.log(20)).round().tolist()
            for passage in (AGREES, BACKGROUND, ELSEWHERE)
            for text in plain
            if passage.lower() in text
        }

    return corrections


def test_a_reranker_learns_to_raise_what_takes_a_side_and_to_lower_another_matter(corrections):
    found = corrections(RerankerDistillation, "shipped:reranking")
    assert found == {AGREES: [1], BACKGROUND: [0], ELSEWHERE: [-1]}


def test_a_classifier_learns_each_passage_s_side_and_that_another_matter_is_neutral(corrections):
    found = corrections(ClassifierDistillation, "shipped:verdicts")
    assert {passage: VERDICTS[row.index(1)] for passage, row in found.items()} == {
        AGREES: Verdict.SUPPORTED,
        BACKGROUND: Verdict.NOT_ENOUGH_EVIDENCE,
        ELSEWHERE: Verdict.NOT_ENOUGH_EVIDENCE,
    }


def test_a_classifier_is_not_trained_on_finds_alone_as_it_could_not_be_calibrated(tmp_path):
    recipe = Recipe(base="", teacher="shipped:verdicts", held_out=0.999)
    task = ClassifierDistillation(recipe, find_weights(Stage.VERDICTS, recipe.teacher), Settings())
    with pytest.raises(ClaimstreamError, match="to calibrate"):
        task.prepare([jsonl(tmp_path / "found.jsonl", FOUND)])
