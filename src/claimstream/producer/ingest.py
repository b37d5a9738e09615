"""The accept loop: a thread reads each source, and one more commits what they read, in batches.

When the database falls behind, reading waits, and a server that hangs up meanwhile is resumed from the
cursor. Nothing here waits for a model.
"""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Self

from claimstream.errors import UnavailableError
from claimstream.monitoring.logs import get_logger
from claimstream.producer.accepting import Acceptor
from claimstream.producer.buffer import Buffer
from claimstream.producer.reading import follow
from claimstream.producer.reporting import Reporter
from claimstream.producer.selection import Overload
from claimstream.producer.sources.source import Delivery, Gap, Source
from claimstream.producer.watchlist import Watchlist
from claimstream.store.ledger.ledger import Ledger

log = get_logger(__name__)

_BATCH_SECONDS = 0.2
_ATTEMPTS_A_WARNING = 60


class Ingest:
    """Runs while its `with` block does. Leaving the block commits what has been read."""

    def __init__(self, ledger: Ledger, sources: Sequence[Source], watchlist: Watchlist) -> None:
        self._overload = Overload(ledger)
        self._acceptors = [Acceptor(source, ledger, watchlist, self._overload) for source in sources]
        self._reporter = Reporter(ledger.database, self._acceptors, self._overload)
        self._buffer: Buffer[Acceptor] = Buffer()
        self._stop = threading.Event()
        self._errors: list[Exception] = []

    @property
    def counts(self) -> Counter[str]:
        return sum((acceptor.counts for acceptor in self._acceptors), Counter())

    def __enter__(self) -> Self:
        self._overload.measure()
        cursors = {acceptor: acceptor.stored_cursor() for acceptor in self._acceptors}
        self._readers = [self._start(partial(self._read, *start)) for start in cursors.items()]
        self._writer = self._start(self._write)
        return self

    def wait(self) -> None:
        """Until every source has ended, or one has failed for good."""
        self._stop.wait()

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        # A reader may be blocked on its socket or pipe, so it is not waited for. Its cursor has not moved.
        self._writer.join()
        self._buffer.close()
        if self._errors:
            raise self._errors[0]
        with suppress(UnavailableError):
            self._reporter.sign_off()

    def _start(self, work: Callable[[], None]) -> threading.Thread:
        def run() -> None:
            try:
                work()
            except Exception as error:
                self._errors.append(error)
                self._stop.set()

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return thread

    def _read(self, acceptor: Acceptor, cursor: str | None) -> None:
        log.info("Reading", source=acceptor.name, resumed=cursor is not None)
        for step in follow(acceptor.source, cursor, self._stop):
            self._buffer.put(acceptor, step)
            while acceptor.source.can_wait and self._overload.is_over and not self._stop.wait(_BATCH_SECONDS):
                pass

    def _write(self) -> None:
        is_last = False
        while not is_last:
            is_last = self._stop.is_set() or not any(reader.is_alive() for reader in self._readers)
            for acceptor, steps in self._buffer.take(0 if is_last else _BATCH_SECONDS).items():
                self._commit(acceptor, steps)
            with suppress(UnavailableError):
                self._overload.measure()
                self._reporter.report()
        self._stop.set()

    def _commit(self, acceptor: Acceptor, steps: Sequence[Delivery | Gap]) -> None:
        for attempt in count():
            try:
                acceptor.accept(steps)
                return
            except UnavailableError as error:
                if attempt % _ATTEMPTS_A_WARNING == 0:
                    log.warning("Reading waits for the database", error=error)
                if self._stop.wait(1):
                    raise UnavailableError(
                        f"{error} The last events were not stored. A source with a cursor reads them again."
                    ) from None
