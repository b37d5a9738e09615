"""Whether a converted model's files are still as its conversion left them."""

import json
import os
import time
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path

CHECKSUMS_FILE = "checksums.json"
# Holds the files' sizes and times from when their checksums last matched.
VERIFIED_FILE = ".verified"
_TRUSTED_SECONDS = 24 * 3600
_BLOCK_BYTES = 2**20


def record_checksums(folder: Path) -> None:
    for path in _files(folder):
        with path.open("r+b") as file:
            os.fsync(file.fileno())  # or a power cut could leave the right size and times, and no content
    (folder / CHECKSUMS_FILE).write_text(json.dumps(_checksums(folder)))
    _note_verified(folder, _describe(folder))


def is_intact(folder: Path) -> bool:
    """Checksums also catch changed weights, which would load and then give wrong answers.

    Reading the files takes seconds, so it is done only after a write, and daily in case the disk rots.
    """
    try:
        state = _describe(folder)
        if _was_verified(folder, state):
            return True
        if not json.loads((folder / CHECKSUMS_FILE).read_bytes()).items() <= _checksums(folder).items():
            return False
    except (OSError, ValueError, AttributeError):
        return False
    _note_verified(folder, state)
    return True


def _describe(folder: Path) -> bytes:
    """Changes with any write. No program can set a ctime back."""
    stats = ((path.name, path.stat()) for path in [*_files(folder), folder / CHECKSUMS_FILE])
    return json.dumps([(name, one.st_size, one.st_mtime_ns, one.st_ctime_ns) for name, one in stats]).encode()


def _was_verified(folder: Path, state: bytes) -> bool:
    note = folder / VERIFIED_FILE
    try:
        noted_at = note.stat().st_mtime
        # A file's clock ticks coarsely, so a second write within the note's own tick would not show.
        is_settled = all(path.stat().st_ctime < noted_at for path in _files(folder))
        return is_settled and abs(time.time() - noted_at) < _TRUSTED_SECONDS and note.read_bytes() == state
    except OSError:
        return False


def _note_verified(folder: Path, state: bytes) -> None:
    with suppress(OSError):  # the cache may be read-only
        (folder / VERIFIED_FILE).write_bytes(state)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.is_file() and path.name != CHECKSUMS_FILE)


def _checksums(folder: Path) -> dict[str, int]:
    return {path.name: _checksum(path) for path in _files(folder)}


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        for block in iter(partial(file.read, _BLOCK_BYTES), b""):
            checksum = zlib.crc32(block, checksum)
    return checksum
