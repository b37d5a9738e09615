"""A file's bytes, decompressed, and its text, in pieces of bounded size."""

import bz2
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import zstandard

from claimstream.errors import InputError
from claimstream.settings.input import InputSettings

STDIN = Path("-")
COMPRESSION_SUFFIXES = (".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz")

# Bytes that the encoding refuses arrive as these surrogates, so that they cost one record and not the file.
_UNDECODED = re.compile("[\udc80-\udcff]")
_ZSTD_MAGIC = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")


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
def open_bytes(path: Path) -> Iterator[tuple[io.BufferedReader, io.BufferedReader]]:
    """The file itself, and its content. They are one object unless the first bytes show compression."""
    with ExitStack() as stack:
        try:
            named = path != STDIN
            file = stack.enter_context(open(path if named else sys.stdin.fileno(), "rb", closefd=named))
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
        if (unpacked := _unpacked(file)) is None:
            yield file, file
        else:
            yield file, stack.enter_context(io.BufferedReader(_Checked(unpacked, file_name(path)), 2**16))


def _unpacked(file: io.BufferedReader) -> io.BufferedIOBase | None:
    start = file.peek(10)
    if start.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file)
    if start.startswith(b"BZh") and start[4:10] == b"1AY&SY":
        return bz2.BZ2File(file)
    if start.startswith(b"\xfd7zXZ\x00"):
        return lzma.LZMAFile(file)
    return io.BufferedReader(_ZstdReader(file)) if _ZSTD_MAGIC.match(start) else None


class _Checked(io.RawIOBase):
    """Where every decompressor's own errors become one message."""

    def __init__(self, unpacked: io.BufferedIOBase, name: str) -> None:
        self._unpacked = unpacked
        self._name = name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self._unpacked.readinto1(buffer)
        except (EOFError, OSError, zlib.error, lzma.LZMAError, zstandard.ZstdError) as error:
            raise InputError(f"{self._name} is damaged or cut short ({error}). Copy it again.") from error


class _ZstdReader(io.RawIOBase):
    """zstandard's own stream reader takes a download that was cut short for a whole file."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._decompressor = zstandard.ZstdDecompressor(max_window_size=2**31)  # as Reddit's dumps need
        self._frame = self._decompressor.decompressobj()
        self._ready = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._ready.readinto(buffer)):
            # Four bytes can unpack to 128 KiB, so only a small step keeps memory bounded.
            packed = self._frame.unused_data or self._file.read(512)
            if not packed:
                if self._frame.eof:
                    return 0
                raise EOFError("the compressed data ends early")
            if self._frame.eof:
                self._frame = self._decompressor.decompressobj()
            self._ready = io.BytesIO(self._frame.decompress(packed))
        return size


def read_pieces(content: IO[bytes], name: str, settings: InputSettings) -> Iterator[str]:
    """The text, line by line with the line ends. A line past the record limit comes in several pieces."""
    size = settings.max_record_bytes + len("\r\n")
    try:
        with io.TextIOWrapper(content, settings.encoding, errors="surrogateescape", newline="") as text:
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
