"""A run's state on disk, so that a stopped run goes on where it was. Safetensors only: nothing is pickled."""

from dataclasses import asdict, dataclass, field, replace
from json import dumps, loads
from math import inf
from pathlib import Path

from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.optim import Optimizer

from claimstream.errors import UsageError
from claimstream.training.adapters import learnt

CHECKPOINT_FILE = "checkpoint.safetensors"


@dataclass
class Progress:
    # A digest of the recipe and the data.
    run: str
    step: int = 0
    best_loss: float = inf
    checks_since_best: int = 0
    best: dict[str, Tensor] = field(default_factory=dict, repr=False)


def save_checkpoint(folder: Path, progress: Progress, network: nn.Module, optimizer: Optimizer) -> None:
    groups = {"now": learnt(network), "best": progress.best}
    groups |= {str(number): state for number, state in optimizer.state_dict()["state"].items()}
    tensors = {f"{group}/{name}": tensor for group, named in groups.items() for name, tensor in named.items()}
    scratch = folder / f".{CHECKPOINT_FILE}"
    save_file(tensors, scratch, {"progress": dumps(asdict(replace(progress, best={})))})
    scratch.replace(folder / CHECKPOINT_FILE)


def resume(folder: Path, run: str, network: nn.Module, optimizer: Optimizer) -> Progress:
    path = folder / CHECKPOINT_FILE
    if not path.exists():
        return Progress(run)
    with safe_open(path, "pt") as file:
        progress = Progress(**loads(file.metadata()["progress"]))
    if progress.run != run:
        raise UsageError(
            f"{folder} holds a run with another recipe or other data. Delete it, or name another --output."
        )
    groups: dict[str, dict[str, Tensor]] = {}
    for key, tensor in load_file(path).items():
        group, _, name = key.partition("/")
        groups.setdefault(group, {})[name] = tensor
    network.load_state_dict(groups.pop("now"), strict=False)
    progress.best = groups.pop("best", {})
    state = {int(number): tensors for number, tensors in groups.items()}
    optimizer.load_state_dict({"state": state, "param_groups": optimizer.state_dict()["param_groups"]})
    return progress
