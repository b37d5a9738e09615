"""Where and how the models run."""

import ctypes
import os
from dataclasses import dataclass
from pathlib import Path

from claimstream.errors import UsageError
from claimstream.settings import Settings


@dataclass(frozen=True)
class Runtime:
    device: str
    threads: int
    # Converted models run on a CPU, in ONNX Runtime and CTranslate2. The others run in torch.
    converted: bool
    cache: Path

    @property
    def is_cuda(self) -> bool:
        return self.device != "cpu"

    @property
    def batch_tokens(self) -> int:
        """A CPU is fastest while a batch's activations fit its caches. A GPU wants all that it can get."""
        return 65_536 if self.is_cuda else 768


def choose_runtime(settings: Settings) -> Runtime:
    device = _choose_device(settings.device)
    converted = device == "cpu" and settings.backend == "auto"
    return Runtime(device, settings.threads or usable_cores(), converted, settings.model_cache.expanduser())


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _choose_device(asked: str) -> str:
    if asked == "cpu":
        return "cpu"
    gpus = _count_gpus()
    if asked == "auto":
        return "cuda:0" if gpus else "cpu"
    number = int(asked.partition(":")[2] or 0)
    if number >= gpus:
        raise UsageError(
            f"CLAIMSTREAM_DEVICE is {asked}, but torch sees {gpus} CUDA devices. "
            "Check the NVIDIA driver and that torch is a CUDA build, or set it to cpu."
        )
    return f"cuda:{number}"


def _count_gpus() -> int:
    # Importing torch costs seconds and hundreds of megabytes, which a machine with no driver is spared.
    try:
        ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    except OSError:
        return 0
    import torch

    return torch.cuda.device_count()
