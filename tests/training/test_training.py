import pytest
import torch
from safetensors.torch import load_file

from claimstream import ClaimstreamError, Settings
from claimstream.models.detector import Detector, Skimmer
from claimstream.models.networks import build_network
from claimstream.models.weights import TRAINED_FILE, find_weights
from claimstream.schemas.manifest import Pooling, Stage
from claimstream.training.loop import Budget
from claimstream.training.recipe import load_recipe
from claimstream.training.run import task_type, train
from claimstream.training.students import DetectorStudent
from scripts.deployment import ROOT

STAGES = [stage for stage in Stage if stage not in (Stage.SKIMMING, Stage.EMBEDDING, Stage.MATCHING)]


@pytest.fixture
def run(labelled, tiny_bases, tmp_path):
    def run(stage, folder="run", budget=None, **changes):
        small = {"base": tiny_bases[stage], "generated": 8, "batch_size": 8, "held_out": 0.3, "epochs": 1}
        recipe = load_recipe(task_type(stage).defaults, None, small | changes)
        settings = Settings(backend="torch", threads=1, reranking_model=tiny_bases["reranking"])
        return train(stage, [labelled[stage]], recipe, tmp_path / folder, settings, budget or Budget())

    return run


@pytest.mark.parametrize("stage", STAGES)
def test_each_stage_trains_into_a_folder_that_loads_with_changed_weights(run, stage, tiny_bases, tmp_path):
    manifest = run(stage, budget=Budget(steps=2))
    trained = find_weights(stage, str(tmp_path / "run"))
    assert trained.manifest == manifest
    assert manifest.held_out_scores["steps"] == 2
    base = load_file(trained.base / "model.safetensors")
    name = next(name for name in base if name.endswith(("query.weight", "SelfAttention.q.weight")))
    merged = next(
        tensor
        for key, tensor in build_network(trained).state_dict().items()
        if key.endswith(name.removeprefix("bert."))
    )
    assert not torch.equal(merged, base[name])


@pytest.mark.parametrize("pooling", [Pooling.MAX, Pooling.ATTENTION, Pooling.CONCATENATION])
def test_the_classifier_trains_with_any_pooling(run, pooling):
    assert run(Stage.VERDICTS, budget=Budget(steps=1), pooling=pooling).pooling is pooling


@pytest.mark.parametrize("stage", [Stage.DETECTION, Stage.EXTRACTION, Stage.RERANKING, Stage.VERDICTS])
def test_a_model_with_a_teacher_comes_to_answer_as_the_teacher_does(run, stage):
    taught = {"teacher": f"shipped:{stage}", "epochs": 2}
    unchanged = run(stage, "unchanged", learning_rate=1e-30, **taught).held_out_scores["loss"]
    assert run(stage, "pupil", learning_rate=1e-2, **taught).held_out_scores["loss"] < unchanged


def test_a_detector_s_targets_and_threshold_are_its_teacher_s(run, labelled):
    settings = Settings(backend="torch", threads=1)
    teacher = find_weights(Stage.DETECTION, "shipped:detection")
    recipe = load_recipe(DetectorStudent.defaults, None, {"teacher": teacher.name, "generated": 40})
    examples, _ = DetectorStudent(recipe, teacher, settings).prepare([labelled[Stage.DETECTION]])
    assert all(0 < example.has_claim < 1 for example in examples)  # labels alone would be 0 or 1
    assert len({example.has_claim for example in examples}) > len(examples) / 2
    assert run(Stage.DETECTION, teacher=teacher.name).threshold == teacher.manifest.threshold


def test_a_stage_that_cannot_learn_from_a_teacher_says_so(run):
    with pytest.raises(ClaimstreamError, match="stance cannot"):
        run(Stage.STANCE, teacher="shipped:stance")


def test_a_model_keeps_only_its_recipe_s_layers_and_so_does_a_run_that_starts_from_it(run, tmp_path):
    base, first = "sentence-transformers/all-MiniLM-L6-v2", str(tmp_path / "first")
    run(Stage.EXTRACTION, "first", Budget(steps=1), base=base, layers=1)
    run(Stage.EXTRACTION, "second", Budget(steps=1), base=base, start_from=first)
    network = build_network(find_weights(Stage.EXTRACTION, str(tmp_path / "second")))
    assert len(network.model.encoder.layer) == 1


def test_a_stage_that_needs_all_its_layers_says_so(run):
    with pytest.raises(ClaimstreamError, match="Leave `layers` out"):
        run(Stage.STANCE, layers=1)


def test_a_recipe_that_leaves_no_layer_to_adapt_says_so(run):
    with pytest.raises(ClaimstreamError, match="6 frozen_layers"):
        run(Stage.DETECTION, frozen_layers=6)


def test_full_fine_tuning_learns_the_task(run, tmp_path):
    manifest = run(Stage.DETECTION, method="full", epochs=8, learning_rate=1e-2)
    assert manifest.held_out_scores["accuracy"] > 0.85
    detector = Detector(Settings(backend="torch", threads=1, detection_model=str(tmp_path / "run")))
    claim, chatter = detector.score(["The flood in Kenya killed 12 people.", "I need more coffee."])
    assert claim > detector.threshold > chatter


def test_a_skimmer_learns_to_drop_small_talk_and_no_claim(run, tmp_path):
    run(Stage.SKIMMING, epochs=10, generated=200)
    skimmer = Skimmer(Settings(backend="torch", threads=1), str(tmp_path / "run"))
    claim, chatter = skimmer.score(["The flood in Kenya killed 12 people.", "I need more coffee."])
    assert claim > 0.5
    assert chatter < skimmer.threshold


def test_a_run_that_is_stopped_and_resumed_ends_as_an_unbroken_one_does(run, tmp_path):
    options = {"epochs": 2, "learning_rate": 1e-2}
    run(Stage.DETECTION, "unbroken", **options)
    assert run(Stage.DETECTION, "resumed", Budget(steps=3), **options).held_out_scores["steps"] == 3
    run(Stage.DETECTION, "resumed", **options)
    torch.testing.assert_close(
        *(load_file(tmp_path / name / TRAINED_FILE) for name in ("unbroken", "resumed"))
    )


def test_a_run_can_start_from_trained_weights_that_fit_it(run, tmp_path):
    run(Stage.DETECTION, "first", learning_rate=1e-2)
    first = str(tmp_path / "first")
    run(Stage.DETECTION, "second", start_from=first, learning_rate=1e-30)
    torch.testing.assert_close(*(load_file(tmp_path / name / TRAINED_FILE) for name in ("first", "second")))
    with pytest.raises(ClaimstreamError, match="lora_rank"):
        run(Stage.DETECTION, "third", start_from=first, lora_rank=2)


def test_training_stops_when_the_time_is_up(run):
    assert run(Stage.DETECTION, budget=Budget(minutes=1e-9), epochs=50).held_out_scores["steps"] == 1


def test_training_stops_when_the_held_out_loss_no_longer_falls(run):
    manifest = run(Stage.EXTRACTION, epochs=100, patience=2, learning_rate=1e-30, batch_size=64)
    assert manifest.held_out_scores["steps"] == 3


def test_a_folder_with_another_run_is_not_overwritten(run):
    run(Stage.DETECTION, budget=Budget(steps=1))
    with pytest.raises(ClaimstreamError, match="another recipe or other data"):
        run(Stage.DETECTION, seed=1)


def test_a_misspelt_recipe_key_is_named(run):
    with pytest.raises(ClaimstreamError, match="epocs"):
        run(Stage.DETECTION, epocs=2)


def test_the_recipe_files_fit_their_stages():
    files = sorted((ROOT / "models" / "recipes").glob("*.toml"))
    assert files
    for file in files:
        defaults = task_type(Stage(file.stem.split("-")[0])).defaults
        assert load_recipe(defaults, file, {}) != defaults
