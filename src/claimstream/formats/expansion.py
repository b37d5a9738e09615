"""The limit on how far a packed file may expand, so that a small file cannot take all memory or time."""

from claimstream.errors import InputError
from claimstream.settings.input import InputSettings

# What any file may unpack to, however small it is. A sheet takes far more memory than its bytes.
STREAM_BYTES = 2**28
SHEET_BYTES = 2**25


class Expansion:
    def __init__(self, name: str, packed: int, least: int, settings: InputSettings) -> None:
        self.packed = packed
        self._name = name
        self._least = least
        self._times = settings.max_expansion
        self._unpacked = 0

    def check(self, size: float) -> None:
        """Raises `InputError` if the file may not unpack to so many bytes."""
        if size > max(self._least, self.packed * self._times):
            raise InputError(
                f"{self._name} unpacks to more than {self._times:,} times its size "
                "(CLAIMSTREAM_MAX_EXPANSION). If you trust the file, raise that limit."
            )

    def add(self, size: int) -> None:
        self._unpacked += size
        self.check(self._unpacked)
