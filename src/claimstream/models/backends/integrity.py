"""Whether a converted model's files are still as its conversion left them."""

import json
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path

from claimstream.schemas.manifest import Stage

CHECKSUMS_FILE = "checksums.json"
_BLOCK_BYTES = 2**20


def record_checksums(folder: Path) -> None:
    (folder / CHECKSUMS_FILE).write_text(json.dumps(_checksums(folder)))


def is_intact(folder: Path, stage: Stage) -> bool:
    """Checksums also catch changed weights, which would load and then give wrong answers."""
    try:
        recorded = json.loads((folder / CHECKSUMS_FILE).read_bytes())
    except (OSError, ValueError):
        return _adopt(folder, stage)
    try:
        return bool(recorded.items() <= _checksums(folder).items())
    except (OSError, AttributeError):
        return False


def _adopt(folder: Path, stage: Stage) -> bool:
    """Version 0.1.0 recorded no checksums. Its folders are trusted if they load."""
    if not folder.is_dir():
        return False
    from claimstream.models.backends.converted import CTranslate2Backend, OnnxBackend

    try:
        CTranslate2Backend(folder, 1) if stage is Stage.NORMALIZATION else OnnxBackend(folder)
    except Exception:  # each library has its own, and the tokenizer's is the bare class
        return False
    with suppress(OSError):  # the cache may be read-only
        record_checksums(folder)
    return True


def _checksums(folder: Path) -> dict[str, int]:
    files = (path for path in folder.glob("[!.]*") if path.is_file() and path.name != CHECKSUMS_FILE)
    return {path.name: _checksum(path) for path in files}


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        for block in iter(partial(file.read, _BLOCK_BYTES), b""):
            checksum = zlib.crc32(block, checksum)
    return checksum
