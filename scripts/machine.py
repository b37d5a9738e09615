"""Stops `make` early on a machine that the dependencies have no packages for. It runs on old Pythons too."""

import platform
import re
import sys

_OTHERWISE = "Use Docker instead: see docs/installing.md."


def find_obstacle():
    """What rules this machine out, and the way round it. None if nothing does."""
    system, processor = platform.system(), platform.machine()
    if system == "Darwin":
        if processor != "arm64":
            return "torch has no build for Intel Macs, or for an Intel Python on Apple silicon. " + _OTHERWISE
        if _numbers(platform.mac_ver()[0]) < [14]:
            return "claimstream needs macOS 14 or later. " + _OTHERWISE
    elif system == "Linux":
        library, version = platform.libc_ver()
        if processor not in ("x86_64", "aarch64"):
            return "On Linux, claimstream needs an x86-64 or ARM64 processor and a 64-bit system."
        if library != "glibc" or _numbers(version) < [2, 28]:
            return "claimstream needs glibc 2.28 or later, which Alpine and CentOS 7 lack. " + _OTHERWISE
    else:
        return "claimstream runs on Linux and macOS. On Windows, run this inside WSL 2."
    if not [3, 11] <= _numbers(platform.python_version()) <= [3, 14]:
        return "claimstream needs Python 3.11 to 3.14. Name one, as in: make PYTHON=python3.13"
    return None


def _numbers(version):
    return [int(part) for part in re.findall(r"\d+", version)[:2]]


if __name__ == "__main__":
    sys.exit(find_obstacle())
