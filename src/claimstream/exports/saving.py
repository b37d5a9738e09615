"""Putting an export where it was asked for."""

import hashlib
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from claimstream.errors import UsageError
from claimstream.schemas.exports import Format

_SUFFIXES = {".csv": Format.CSV, ".parquet": Format.PARQUET, ".pq": Format.PARQUET}
_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".tsv", ".gz", ".zst", ".zip")
# What a terminal would obey, in UTF-8. JSON escapes these; CSV has no way to.
_CONTROLS = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\xc2[\x80-\x9f]|\r(?!\n)")


def format_for(output: Path | None) -> Format:
    suffix = output.suffix.lower() if output else ""
    if suffix in _NOT_WRITTEN:
        raise UsageError(f"export writes no {suffix} files. Name the output .csv, .jsonl or .parquet.")
    return _SUFFIXES.get(suffix, Format.JSONL)


def save(chunks: Iterable[bytes], path: Path | None) -> str:
    """Write to the file or, with none, to standard output. Returns the SHA-256 of what was written."""
    digest = hashlib.sha256()
    with _destination(path) as file:
        for chunk in chunks:
            file.write(_CONTROLS.sub(b"?", chunk) if file.isatty() else chunk)
            digest.update(chunk)
        file.flush()
    return digest.hexdigest()


@contextmanager
def _destination(path: Path | None) -> Iterator[BinaryIO]:
    """A file appears whole or not at all, so an export that fails leaves the last one in place."""
    if path is None:
        yield sys.stdout.buffer
    elif path.is_symlink() or (path.exists() and not path.is_file()):  # such as /dev/stdout, or a pipe
        with path.open("wb") as file:
            yield file
    elif not path.parent.is_dir():
        raise UsageError(f"Cannot write {path}: there is no folder {path.parent}.")
    else:
        unfinished = path.with_name(f".{path.name}.{os.getpid()}.part")
        try:
            with unfinished.open("wb") as file:
                yield file
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
