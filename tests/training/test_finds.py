"""Labels for what a search found: joining them to their texts, and correcting a teacher by them."""

import json
import math

import pytest
import torch

from claimstream import ClaimstreamError, Settings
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


def test_a_reranker_learns_to_raise_what_takes_a_side_and_to_lower_another_matter(tmp_path):
    def taught(odds):
        recipe = Recipe(base="", teacher="shipped:reranking", label_odds=odds, held_out=1e-9)
        settings = Settings(profile="reference", reranking_model=recipe.teacher, rerank_depth=2)
        task = RerankerDistillation(recipe, find_weights(Stage.RERANKING, recipe.teacher), settings)
        examples, _ = task.prepare([jsonl(tmp_path / "found.jsonl", FOUND)])
        return torch.cat([example.taught.flatten() for example in examples])

    added = (taught(20) - taught(1)) / math.log(20)
    assert dict(zip([AGREES, BACKGROUND, ELSEWHERE], added.round().tolist(), strict=True)) == {
        AGREES: 1,
        BACKGROUND: 0,
        ELSEWHERE: -1,
    }


def test_a_classifier_is_not_trained_on_finds_alone_as_it_could_not_be_calibrated(tmp_path):
    recipe = Recipe(base="", teacher="shipped:verdicts", held_out=0.999)
    task = ClassifierDistillation(recipe, find_weights(Stage.VERDICTS, recipe.teacher), Settings())
    with pytest.raises(ClaimstreamError, match="to calibrate"):
        task.prepare([jsonl(tmp_path / "found.jsonl", FOUND)])
