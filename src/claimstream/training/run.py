"""One training run: from data files to a folder that a setting loads."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file

from claimstream.errors import InputError, UsageError
from claimstream.models.networks import build_network
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import (
    MANIFEST_FILE,
    TRAINED_FILE,
    Weights,
    file_digest,
    find_base,
    find_weights,
)
from claimstream.monitoring.logs import get_logger
from claimstream.schemas.manifest import Manifest, Stage
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.training.adapters import for_serving, make_trainable, take_over
from claimstream.training.distillation import DISTILLATIONS
from claimstream.training.loop import Budget, Loop
from claimstream.training.recipe import Recipe
from claimstream.training.students import STUDENTS
from claimstream.training.task import Task

_TAUGHT: dict[Stage, type[Task[Any]]] = {**STUDENTS, **DISTILLATIONS}

log = get_logger(__name__)


def task_type(stage: Stage) -> type[Task[Any]]:
    """Each stage has a module of its name here, with a class such as `DetectionTask`."""
    task: type[Task[Any]] = getattr(import_module(f"{__package__}.{stage}"), f"{stage.capitalize()}Task")
    return task


def train(
    stage: Stage,
    files: Sequence[Path],
    recipe: Recipe,
    folder: Path,
    settings: Settings,
    budget: Budget,
    on_step: Callable[[int, int], None] = lambda *_: None,
) -> Manifest:
    base = Weights(recipe.base, Manifest(stage=stage, base=recipe.base), find_base(recipe.base))
    earlier = find_weights(stage, recipe.start_from) if recipe.start_from else None
    if recipe.teacher and stage not in _TAUGHT:
        raise UsageError(f"These stages can learn from a teacher: {', '.join(_TAUGHT)}. {stage} cannot.")
    task = (_TAUGHT[stage] if recipe.teacher else task_type(stage))(recipe, base, settings)
    examples, held_out = task.prepare(files)
    if not examples or not held_out:
        raise InputError(
            f"The data gives {len(examples)} examples to train on and {len(held_out)} to hold out. "
            "Add more, or change the recipe's held_out."
        )
    log.info("Training", stage=stage, examples=len(examples), held_out=len(held_out))
    manifest = Manifest(
        stage=stage,
        base=str(base.base.resolve()) if Path(recipe.base).is_dir() else recipe.base,
        base_revision=base.base_revision,
        recipe=recipe.model_dump(mode="json"),
        data=(earlier.manifest.data if earlier else {}) | {path.name: file_digest(path) for path in files},
        layers=recipe.layers or (earlier.manifest.layers if earlier else None),
        max_tokens=recipe.max_tokens,
        **task.manifest_fields(),
    )

    torch.manual_seed(recipe.seed)
    network = build_network(replace(base, manifest=manifest))
    make_trainable(network, recipe)
    if earlier:
        take_over(network, earlier)
    folder.mkdir(parents=True, exist_ok=True)
    loop = Loop(task, network, choose_runtime(settings), folder)
    progress = loop.run(digest(manifest.as_json()), examples, held_out, budget, on_step)

    save_file(for_serving(progress.best), folder / TRAINED_FILE)
    _write(manifest, folder)
    fitted = task.finish(settings.model_copy(update={f"{stage}_model": str(folder)}))
    scores = {"loss": progress.best_loss, "steps": progress.step} | fitted.get("held_out_scores", {})
    fitted["held_out_scores"] = {name: round(float(score), 4) for name, score in scores.items()}
    return _write(manifest.model_copy(update=fitted), folder)


def _write(manifest: Manifest, folder: Path) -> Manifest:
    (folder / MANIFEST_FILE).write_text(manifest.as_json(indent=2) + "\n", encoding="utf-8")
    return manifest
