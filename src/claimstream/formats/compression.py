"""Unpacking gzip, bzip2, xz and zstd, within the limit on expansion."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

import zstandard

from claimstream.errors import InputError
from claimstream.formats.expansion import STREAM_BYTES, Expansion
from claimstream.settings.input import InputSettings

_ZSTD_MAGIC = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")
_DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zstandard.ZstdError)


def unpacker(start: bytes) -> Callable[[Any], Any] | None:
    """What unpacks a file that begins so, or None if it is not packed."""
    if start.startswith(b"\x1f\x8b"):
        return gzip.open
    if start.startswith(b"BZh") and start[4:10] == b"1AY&SY":
        return bz2.BZ2File
    if start.startswith(b"\xfd7zXZ\x00"):
        return lzma.LZMAFile
    return (lambda file: io.BufferedReader(_ZstdReader(file))) if _ZSTD_MAGIC.match(start) else None


class Unpacked(io.RawIOBase):
    """Where every decompressor's errors become one message, and its output is held to the limit."""

    def __init__(
        self, file: IO[bytes], unpack: Callable[[Any], Any], name: str, settings: InputSettings
    ) -> None:
        self._name = name
        # gzip keeps no window to speak of, and cannot expand more than about a thousand times.
        self._expansion = None if unpack is gzip.open else Expansion(name, 0, STREAM_BYTES, settings)
        self._unpacked = unpack(_Counted(file, self._expansion) if self._expansion else file)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self._unpack_into(buffer)
        except _DAMAGE as error:
            raise InputError(f"{self._name} is damaged or cut short ({error}). Copy it again.") from error

    def measure(self) -> None:
        """Unpack all and keep nothing. Damage is left for the real reading, which keeps the rows above it."""
        buffer = bytearray(2**20)
        with suppress(*_DAMAGE), self._unpacked:
            while self._unpack_into(buffer):
                pass

    def _unpack_into(self, buffer: Any) -> int:
        size: int = self._unpacked.readinto1(buffer)
        if self._expansion:
            self._expansion.add(size)
        return size


class _Counted:
    """Counts the packed bytes as they are read, since a pipe has no size."""

    def __init__(self, file: IO[bytes], expansion: Expansion) -> None:
        self._file = file
        self._expansion = expansion

    def read(self, size: int) -> bytes:
        packed = self._file.read(size)
        self._expansion.packed += len(packed)
        return packed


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
