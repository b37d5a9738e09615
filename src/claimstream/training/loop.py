"""The training loop that every stage shares."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from time import monotonic
from typing import Any, Generic

import torch
from more_itertools import chunked
from torch import nn

from claimstream.errors import ClaimstreamError
from claimstream.models.runtime import Runtime
from claimstream.monitoring.logs import get_logger
from claimstream.training.adapters import learnt, use_lean_layers
from claimstream.training.checkpoint import Progress, resume, save_checkpoint
from claimstream.training.lean_attention import use_lean_attention
from claimstream.training.task import Example, Task

# Batches are cut from shuffled runs of this many, each sorted by length: little padding, and still random.
_BATCHES_SORTED_TOGETHER = 30

log = get_logger(__name__)


@dataclass(frozen=True)
class Budget:
    """Where to stop early. The same command, run again, goes on from there."""

    minutes: float | None = None
    steps: int | None = None


class Loop(Generic[Example]):
    def __init__(self, task: Task[Example], network: nn.Module, runtime: Runtime, folder: Path) -> None:
        torch.set_num_threads(runtime.threads)
        self._task, self._recipe, self._folder = task, task.recipe, folder
        if not runtime.is_cuda and self._recipe.method != "full":
            use_lean_attention(network, self._recipe.max_tokens)
            use_lean_layers(network)
        self._network = network.to(runtime.device)
        if self._recipe.compile:
            self._network.compile(dynamic=True)
        self._parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
        self._optimizer = torch.optim.AdamW(self._parameters, fused=True)
        # Emulated bf16 is slower than fp32.
        has_bf16 = self._recipe.bf16 and (
            torch.cuda.is_bf16_supported() if runtime.is_cuda else torch.cpu._is_avx512_bf16_supported()
        )
        for layer in network.modules():
            if has_bf16 and isinstance(layer, nn.Linear) and not layer.weight.requires_grad:
                layer.bfloat16()  # or autocast converts it again in every step
        self._precision: Any = torch.autocast("cuda" if runtime.is_cuda else "cpu", torch.bfloat16, has_bf16)

    def run(
        self,
        name: str,
        examples: list[Example],
        held_out: list[Example],
        budget: Budget,
        on_step: Callable[[int, int], None],
    ) -> Progress:
        """Train until the epochs, the patience or the budget run out. The result holds the best weights."""
        recipe = self._recipe
        per_epoch = math.ceil(len(examples) / recipe.batch_size / recipe.accumulate)
        steps = math.ceil(per_epoch * recipe.epochs)
        progress = resume(self._folder, name, self._network, self._optimizer)
        batches = islice(self._batches(examples), progress.step * recipe.accumulate, None)
        last_step = min(steps, progress.step + (budget.steps or steps))
        deadline = monotonic() + 60 * (budget.minutes or math.inf)

        while progress.step < last_step and progress.checks_since_best < recipe.patience:
            self._step(progress.step, steps, list(islice(batches, recipe.accumulate)))
            progress.step += 1
            on_step(progress.step, steps)
            if monotonic() > deadline:
                last_step = progress.step
            if (
                progress.step == last_step
                or progress.step % math.ceil(per_epoch / recipe.checks_per_epoch) == 0
            ):
                self._check(progress, held_out, steps)
        return progress

    def _batches(self, examples: list[Example]) -> Iterator[list[Example]]:
        for epoch in count():
            chance = random.Random(f"{self._recipe.seed}/{epoch}")
            shuffled = chance.sample(examples, len(examples))
            runs = chunked(shuffled, self._recipe.batch_size * _BATCHES_SORTED_TOGETHER)
            batches = [batch for run in runs for batch in self._by_length(run)]
            yield from chance.sample(batches, len(batches))

    def _by_length(self, examples: list[Example]) -> list[list[Example]]:
        return list(chunked(sorted(examples, key=self._task.length), self._recipe.batch_size))

    def _step(self, step: int, steps: int, batches: list[list[Example]]) -> None:
        torch.manual_seed(self._recipe.seed + step)  # so that a resumed run drops out the same units
        warm = self._recipe.warm_up * steps
        rate = (
            (step + 1) / (warm + 1)
            if step < warm
            else (1 + math.cos(math.pi * (step - warm) / (steps - warm))) / 2
        )
        self._optimizer.param_groups[0]["lr"] = self._recipe.learning_rate * rate
        self._network.train(self._recipe.dropout)
        for batch in batches:
            with self._precision:
                loss = self._task.loss(self._network, batch) / len(batches)
            loss.backward()
        nn.utils.clip_grad_norm_(self._parameters, 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()

    def _check(self, progress: Progress, held_out: list[Example], steps: int) -> None:
        self._network.eval()
        with torch.no_grad(), self._precision:
            losses = [
                self._task.loss(self._network, batch) * len(batch) for batch in self._by_length(held_out)
            ]
        loss = float(sum(losses)) / len(held_out)
        if not math.isfinite(loss):
            raise ClaimstreamError(
                f"Training diverged by step {progress.step}. Lower the recipe's learning_rate."
            )
        progress.checks_since_best += 1
        if loss < progress.best_loss:
            progress.best_loss, progress.best, progress.checks_since_best = loss, learnt(self._network), 0
        save_checkpoint(self._folder, progress, self._network, self._optimizer)
        log.info("Saved", step=f"{progress.step}/{steps}", held_out_loss=round(loss, 4))
