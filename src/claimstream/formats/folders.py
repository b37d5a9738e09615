"""The files of posts in a folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from claimstream.formats.reader import RECORD_SUFFIXES
from claimstream.formats.streams import COMPRESSION_SUFFIXES, format_suffix

_SUFFIXES = (*RECORD_SUFFIXES, ".txt", ".xml", ".rss", ".atom", ".sse")
# Hidden files, Office's lock files, a Mac's zip litter and the notes that come with a data set.
_NOT_DATA = re.compile(r"\.|~\$|__MACOSX|(readme|licen[cs]e)\b", re.IGNORECASE)
_X_ARCHIVE = re.compile(r"tweets?(-part\d+)?\.js")


def files_in(folder: Path) -> Iterator[Path]:
    """At any depth, in order of name. Raises `OSError` for a folder that may not be read."""
    for parent, folders, files in os.walk(folder, onerror=_raise):
        folders[:] = sorted(name for name in folders if not _NOT_DATA.match(name))
        paths = (Path(parent, name) for name in sorted(files) if not _NOT_DATA.match(name))
        yield from filter(Path.is_file, paths)


def may_hold_posts(path: Path) -> bool:
    suffix = format_suffix(path)
    is_dump = not suffix and path.suffix.lower() in COMPRESSION_SUFFIXES  # Reddit's RC_2024-01.zst
    return suffix in _SUFFIXES or is_dump or bool(_X_ARCHIVE.fullmatch(path.name))


def _raise(error: OSError) -> None:
    raise error
