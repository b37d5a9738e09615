"""Installs torch's CPU build ahead of the other packages, on a Linux machine with no NVIDIA driver.

The usual Linux build brings gigabytes of CUDA libraries, and cannot be imported without them.
"""

import ctypes
import platform
import subprocess
import sys
from pathlib import Path

CONSTRAINTS = Path(__file__).resolve().parents[1] / "constraints.txt"


def main(build: str) -> None:
    if build not in ("auto", "cpu", "cuda"):
        sys.exit(f"TORCH is {build}. Give auto, cpu or cuda.")
    if platform.system() != "Linux" or build == "cuda" or (build == "auto" and _has_nvidia_driver()):
        return
    [pin] = (line for line in CONSTRAINTS.read_text().splitlines() if line.startswith("torch=="))
    print("Installing torch's CPU build. For a GPU, see docs/installing.md.", flush=True)
    if _from_pips_own_sources(pin) or _from_pytorchs_index(pin):
        return
    missing = "Neither pip's package sources nor PyTorch's own index could supply torch's CPU build."
    if build == "cpu":
        sys.exit(f"{missing} See docs/installing.md.")
    print(f"{missing} The usual one will do, but downloads about 3 GB.", file=sys.stderr)


def _from_pips_own_sources(pin: str) -> bool:
    return _succeeds("pip", "install", "--no-deps", f"{pin}+cpu")


def _from_pytorchs_index(pin: str) -> bool:
    """uv knows where that index is."""
    arguments = ["--python", sys.executable, "--torch-backend", "cpu", "--no-deps", pin]
    return _succeeds("pip", "install", "uv") and _succeeds("uv", "pip", "install", *arguments)


def _succeeds(*command: str) -> bool:
    return subprocess.run([sys.executable, "-m", *command], capture_output=True).returncode == 0


def _has_nvidia_driver() -> bool:
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    return True


if __name__ == "__main__":
    main(sys.argv[1])
