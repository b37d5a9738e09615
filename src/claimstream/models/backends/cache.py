"""Each model is converted once for each kind of CPU, and kept in the user's cache."""

import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from filelock import FileLock

from claimstream.errors import ClaimstreamError
from claimstream.models.weights import Weights
from claimstream.monitoring.logs import get_logger
from claimstream.schemas.values import digest

# Raise this whenever conversion gives other files.
_CONVERTER_VERSION = "1"

log = get_logger(__name__)


def converted_folder(weights: Weights, cache: Path) -> Path:
    # How well int8 agrees depends on the instructions that run it.
    cpu = [platform.machine(), *np.show_config("dicts")["SIMD Extensions"].get("found", [])]
    runtimes = _CONVERTER_VERSION, version("onnxruntime"), version("ctranslate2")
    key = digest(weights.fingerprint, *runtimes, *cpu)
    return cache / f"{weights.manifest.stage}-{key[:16]}"


def convert_once(weights: Weights, cache: Path) -> Path:
    folder = converted_folder(weights, cache)
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                _convert(weights, folder)
    return folder


def _convert(weights: Weights, folder: Path) -> None:
    log.warning("Converting a model for this CPU, once", stage=weights.manifest.stage)
    # In a child, so that torch and the fp32 weights never enter this process.
    with TemporaryDirectory(dir=folder.parent, prefix=".converting-") as scratch:
        arguments = [weights.manifest.stage, weights.name, str(Path(scratch, "model"))]
        child = subprocess.run(
            [sys.executable, "-P", "-m", f"{__package__}.conversion", *arguments],
            capture_output=True,
            text=True,
        )
        if child.returncode:
            cause = child.stderr.strip().rpartition("\n")[2] or f"exit status {child.returncode}"
            raise ClaimstreamError(
                f"{weights.name} could not be converted ({cause}). CLAIMSTREAM_BACKEND=torch runs it as is."
            )
        Path(scratch, "model").rename(folder)
