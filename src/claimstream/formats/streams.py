"""A file's bytes, decompressed, and its text, in pieces of bounded size."""

import codecs
import gzip
import io
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from claimstream.errors import InputError
from claimstream.formats.compression import Unpacked, unpacker
from claimstream.settings.input import InputSettings

STDIN = Path("-")
COMPRESSION_SUFFIXES = (".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz")

# Bytes that the encoding refuses arrive as these surrogates, so that they cost one record and not the file.
_UNDECODED = re.compile("[\udc80-\udcff]")
# A packed file up to this size is measured first, and so refused before any of its rows is used.
_SMALL_BYTES = 2**20
# UTF-32's mark begins with UTF-16's.
_ENCODING_BY_MARK = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}


def file_name(path: Path) -> str:
    return "stdin" if path == STDIN else path.name


def is_pipe(path: Path) -> bool:
    """A pipe cannot be read twice, and its next record may be a long time coming."""
    return path == STDIN or not path.is_file()


def format_suffix(path: Path) -> str:
    """`.csv` for both `Posts.CSV` and `posts.csv.gz`."""
    compressed = path.suffix.lower() in COMPRESSION_SUFFIXES
    return (path.with_suffix("") if compressed else path).suffix.lower()


@contextmanager
def open_bytes(
    path: Path, settings: InputSettings | None = None
) -> Iterator[tuple[io.BufferedReader, io.BufferedReader]]:
    """The file itself, and its content. They are one object unless the first bytes show compression."""
    with ExitStack() as stack:
        try:
            named = path != STDIN
            file = stack.enter_context(open(path if named else sys.stdin.fileno(), "rb", closefd=named))
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
        if (unpack := unpacker(file.peek(10))) is None:
            yield file, file
            return
        name, settings = file_name(path), settings or InputSettings()
        if unpack is not gzip.open and not is_pipe(path) and path.stat().st_size <= _SMALL_BYTES:
            Unpacked(file, unpack, name, settings).measure()
            file.seek(0)
        yield file, stack.enter_context(io.BufferedReader(Unpacked(file, unpack, name, settings), 2**16))


def encoding_of(start: bytes, settings: InputSettings) -> str:
    """The encoding that the text's byte order mark names, or else that of the settings."""
    return next(
        (name for mark, name in _ENCODING_BY_MARK.items() if start.startswith(mark)), settings.encoding
    )


def read_pieces(content: io.BufferedReader, name: str, settings: InputSettings) -> Iterator[str]:
    """The text, line by line with the line ends. A line past the record limit comes in several pieces."""
    size = settings.max_record_bytes + len("\r\n")
    encoding = encoding_of(content.peek(4), settings)
    try:
        with io.TextIOWrapper(content, encoding, errors="surrogateescape", newline="") as text:
            first = text.readline(size).removeprefix("\ufeff")
            if _UNDECODED.match(first) or first.count("\0") > len(first) / 4:
                raise InputError(f"{name} is {_not_text(settings)}.")
            yield first
            yield from iter(lambda: text.readline(size), "")
    except UnicodeError as error:
        raise InputError(f"{name} is {_not_text(settings)}.") from error


def numbered_lines(pieces: Iterable[str], settings: InputSettings) -> Iterator[tuple[int, str]]:
    """Of an overlong line only the first piece comes, which is enough for `text_fault` to refuse it."""
    number, previous = 0, "\n"
    for piece in pieces:
        cut = len(previous) > settings.max_record_bytes
        if previous.endswith(("\n", "\r")) and not (cut and previous[-1] + piece == "\r\n"):
            number += 1
            yield number, piece
        previous = piece


def text_fault(text: str, settings: InputSettings) -> str | None:
    """Why this text cannot be a record, if it cannot."""
    limit = settings.max_record_bytes
    if len(text) > limit / 4 and len(text.rstrip("\r\n").encode(errors="replace")) > limit:
        return too_long(settings)
    if not text.isascii() and _UNDECODED.search(text):
        return f"the record is {_not_text(settings)}"
    return None


def too_long(settings: InputSettings) -> str:
    return f"the record is longer than {settings.max_record_bytes:,} bytes (CLAIMSTREAM_MAX_RECORD_BYTES)"


def _not_text(settings: InputSettings) -> str:
    return (
        f"not {settings.encoding} text. Save the file as UTF-8, "
        "or set CLAIMSTREAM_ENCODING (in backfill, --encoding) to its encoding, such as cp1252 or utf-16"
    )
