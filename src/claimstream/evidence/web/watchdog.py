"""Cutting off a request that makes too little progress.

httpx's timeout starts anew with every byte, so a site could drip its headers, or gzip that unpacks to
nothing, for ever.
"""

import socket
import threading
from contextlib import suppress
from typing import Self

SLOWEST_BYTES_A_SECOND = 20_000


class Watchdog:
    """A request gets `seconds`. One that was credited with enough bytes in that time gets as long again."""

    def __init__(self, seconds: float) -> None:
        self.has_cut = False
        self._seconds = seconds
        self._bytes = 0
        self._socket: socket.socket | None = None
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        if self._socket:
            self._thread.join()
            self._socket.close()

    def start(self, connection: socket.socket) -> None:
        self._socket = connection.dup()  # TLS takes the original over
        self._thread.start()

    def credit(self, size: int) -> None:
        self._bytes += size

    def _watch(self) -> None:
        before = 0
        while self._socket and not self._done.wait(self._seconds):
            if self._bytes - before < self._seconds * SLOWEST_BYTES_A_SECOND:
                self.has_cut = True
                with suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)
                return
            before = self._bytes
