"""Where and how the models run."""

import ctypes
import os
import platform
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from claimstream.errors import UsageError
from claimstream.monitoring.logs import get_logger
from claimstream.settings import Settings

log = get_logger(__name__)

_GPU_ADVICE = "Update the NVIDIA driver, or install a build of torch that suits this GPU."


@dataclass(frozen=True)
class Runtime:
    device: str
    threads: int
    # Converted models run on a CPU, in ONNX Runtime. The others run in torch.
    converted: bool
    cache: Path

    @property
    def is_cuda(self) -> bool:
        return self.device != "cpu"

    @property
    def batch_tokens(self) -> int:
        """A CPU is fastest while a batch's activations fit its caches. A GPU wants all that it can get."""
        return 65_536 if self.is_cuda else 768


def choose_runtime(settings: Settings, is_convertible: bool = True) -> Runtime:
    device = _choose_device(settings.device)
    converted = device == "cpu" and settings.backend == "auto" and is_convertible
    if not converted and platform.system() == "Darwin" and "KMP_DUPLICATE_LIB_OK" not in os.environ:
        raise UsageError(
            "On macOS, torch and FAISS each bring a copy of OpenMP, and crash a process that holds both. "
            "Leave CLAIMSTREAM_BACKEND at auto and use a T5 as the normalization model, or try with "
            "KMP_DUPLICATE_LIB_OK=TRUE OMP_NUM_THREADS=1 CLAIMSTREAM_THREADS=1."
        )
    return Runtime(device, settings.threads or usable_cores(), converted, settings.model_cache.expanduser())


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _choose_device(asked: str) -> str:
    if asked == "cpu":
        return "cpu"
    gpus = _count_gpus()
    if asked == "auto":
        return _first_that_works(gpus)
    number = int(asked.partition(":")[2] or 0)
    if number >= gpus:
        raise UsageError(
            f"CLAIMSTREAM_DEVICE is {asked}, but torch sees {gpus} CUDA devices. "
            "Check the NVIDIA driver and that torch is a CUDA build, or set it to cpu."
        )
    if fault := _fault_of(f"cuda:{number}"):
        raise UsageError(f"CLAIMSTREAM_DEVICE is {asked}, which torch cannot use ({fault}). {_GPU_ADVICE}")
    return f"cuda:{number}"


@cache  # every model asks, and one warning is enough
def _first_that_works(gpus: int) -> str:
    for device in (f"cuda:{number}" for number in range(gpus)):
        if not (fault := _fault_of(device)):
            return device
        log.warning(f"torch cannot use {device} ({fault}). {_GPU_ADVICE}")
    if gpus:
        log.warning("The models run on the CPU instead. Set CLAIMSTREAM_DEVICE=cpu to skip this test.")
    return "cpu"


def _fault_of(device: str) -> str | None:
    """torch counts a GPU whose driver or architecture is too old for it. Only running something tells."""
    import torch

    try:
        square = torch.ones((8, 8), device=device)
        (square @ square).sum().item()
    except Exception as error:
        return str(error).strip().partition("\n")[0] or type(error).__name__
    return None


def _count_gpus() -> int:
    # Importing torch costs seconds and hundreds of megabytes, which a machine with no driver is spared.
    try:
        ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    except OSError:
        return 0
    import torch

    return torch.cuda.device_count()
