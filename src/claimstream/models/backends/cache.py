"""Each model is converted once for each kind of CPU, and kept in the user's cache."""

import platform
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import numpy as np
from filelock import FileLock, Timeout

from claimstream.errors import ClaimstreamError
from claimstream.models.backends.integrity import is_intact, record_checksums
from claimstream.models.weights import Weights
from claimstream.monitoring.logs import get_logger
from claimstream.schemas.values import digest

# Raise this whenever conversion gives other files.
_CONVERTER_VERSION = "3"
_CONVERTER = [sys.executable, "-P", "-u", "-m", f"{__package__}.conversion"]
_SCRATCH_PREFIX = ".converting-"
# Raise the number whenever `save_optimized` gives other files.
_OPTIMIZED_FOLDER = "optimized-1"

log = get_logger(__name__)


def converted_folder(weights: Weights, cache: Path) -> Path:
    # How well int8 agrees depends on the instructions that run it.
    cpu = [platform.machine(), *np.show_config("dicts")["SIMD Extensions"].get("found", [])]
    key = digest(weights.fingerprint, _CONVERTER_VERSION, version("onnxruntime"), *cpu)
    return cache / f"{weights.manifest.stage}-{key[:16]}"


def convert_once(weights: Weights, cache: Path) -> Path:
    """The model's folder in the cache, converted first if it is missing or damaged."""
    folder = converted_folder(weights, cache)
    _clear_leftovers(cache)
    if is_intact(folder):
        return folder
    cache.mkdir(parents=True, exist_ok=True)
    lock = folder.with_suffix(".lock")
    if _is_held(lock):
        log.warning(f"Waiting for another process to convert {_described(weights)}. That can take minutes.")
    with FileLock(lock):
        if not is_intact(folder):
            _convert(weights, folder)
    return folder


def _convert(weights: Weights, folder: Path) -> None:
    why = "again, because its copy in the cache is damaged" if folder.exists() else "for this CPU, once"
    log.warning(f"Converting {_described(weights)} {why}. A large model takes minutes.")
    _replace(folder, partial(_run_converter, weights), cache=folder.parent)


def optimize_once(folder: Path) -> Path | None:
    """The optimized copy of a converted encoder's graph, or None if there is none and none can be saved."""
    from claimstream.models.backends.converted import save_optimized

    optimized = folder / _OPTIMIZED_FOLDER
    if is_intact(optimized):
        return optimized
    try:
        with FileLock(folder.with_suffix(".lock")):
            if not is_intact(optimized):
                _replace(optimized, partial(save_optimized, folder), cache=folder.parent)
    except Exception as error:  # a read-only cache or a full disk, which ONNX Runtime reports in its own way
        log.warning("Cannot save an optimized model, so it loads slowly", folder=str(folder), error=error)
        return None
    return optimized


def _replace(folder: Path, fill: Callable[[Path], None], cache: Path) -> None:
    """By renaming, so that no process meets half a folder, and none loses a file that it has mapped."""
    with TemporaryDirectory(dir=cache, prefix=_SCRATCH_PREFIX) as scratch:
        new = Path(scratch, "model")
        fill(new)
        record_checksums(new)
        if folder.exists():
            folder.rename(Path(scratch, "damaged"))
        new.rename(folder)


def _run_converter(weights: Weights, target: Path) -> None:
    """In a child, so that torch and the fp32 weights never enter this process. What it prints is logged."""
    command = [*_CONVERTER, weights.manifest.stage, weights.name, str(target)]
    with TemporaryFile("w+", errors="replace") as errors:
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, errors="replace") as child:
            try:
                for line in filter(str.strip, child.stdout or ()):
                    log.info(line.strip(), model=weights.manifest.stage)
            except BaseException:  # a stop must not wait minutes for the child
                child.kill()
                raise
        errors.seek(0)
        last_error = errors.read().strip().rpartition("\n")[2]
    if child.returncode:
        cause = last_error or f"exit status {child.returncode}"
        if child.returncode < 0:
            cause = f"it was killed by signal {-child.returncode}, perhaps for lack of memory"
        raise ClaimstreamError(
            f"{weights.name} could not be converted ({cause}). CLAIMSTREAM_BACKEND=torch runs it as is."
        )


def _clear_leftovers(cache: Path) -> None:
    """A conversion holds its model's lock. While no lock is held, a scratch folder is a killed one's."""
    scratch_folders = list(cache.glob(f"{_SCRATCH_PREFIX}*"))
    with suppress(OSError):  # the cache may be read-only, or another process may be clearing it
        if scratch_folders and not any(map(_is_held, cache.glob("*.lock"))):
            for scratch in scratch_folders:
                shutil.rmtree(scratch)


def _is_held(lock: Path) -> bool:
    try:
        with FileLock(lock, blocking=False):
            return False
    except Timeout:
        return True


def _described(weights: Weights) -> str:
    return f"the {weights.manifest.stage} model ({weights.manifest.base})"
