"""What the `evidence` commands tell the user while they read and embed."""

import time
from collections import Counter
from typing import TYPE_CHECKING, Self

from rich.live import Live
from rich.text import Text

from claimstream.cli.console import err, say
from claimstream.errors import ClaimstreamError
from claimstream.evidence.intake import Listener
from claimstream.evidence.rows import Caveat
from claimstream.printing import counted, duration, printable
from claimstream.schemas.events import Reject
from claimstream.schemas.evidence import Tally
from claimstream.store.database import Database
from claimstream.store.evidence.items import count_evidence

if TYPE_CHECKING:
    from claimstream.models.embedder import Embedder

_NOTICES_SHOWN = 20
_SECONDS_BETWEEN_LOGGED_LINES = 5
_ITEMS_A_STEP = 256
_WORTH_AN_ESTIMATE_SECONDS = 10


class Reporter:
    """A terminal gets one line of progress that changes. A log gets a new line every few seconds."""

    def __init__(self) -> None:
        self.listener = Listener(self._notice, self._progress)
        self.failures = 0
        self._live = Live(console=err, transient=True, redirect_stdout=False, redirect_stderr=False)
        self._logged_at = time.monotonic()
        self._notices: Counter[str] = Counter()
        self._embedder: Embedder | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def outcome(self, target: str, outcome: Tally | ClaimstreamError) -> None:
        self._live.stop()
        for kind, count in self._notices.items():
            if count > _NOTICES_SHOWN:
                say(f"{kind}: {count - _NOTICES_SHOWN:,} more are not shown.")
        self._notices.clear()
        self.failures += isinstance(outcome, ClaimstreamError)
        say(f"{target}: {_summary(outcome)}." if isinstance(outcome, Tally) else f"Error: {outcome}")

    def embed(self, database: Database, embedder: "Embedder | None" = None) -> None:
        """Embed what waits. With a broker that is left to the workers, unless an embedder is given."""
        if not (waiting := count_evidence(database).unembedded):
            return
        if database.settings.redis_url and not embedder:
            say(f"The workers will index {counted(waiting, 'item')}.")
            return

        from claimstream.evidence.embedding import embed_pending
        from claimstream.models.embedder import Embedder

        self._embedder = embedder or self._embedder or Embedder(database.settings)
        self._embedder.embed(["The first call loads the model, which must not count toward the estimate."])
        start, done = time.monotonic(), 0
        while step := embed_pending(database, self._embedder, _ITEMS_A_STEP):
            done += step
            rate = done / (time.monotonic() - start)
            left = max(waiting - done, 0) / rate
            if done == step and left > _WORTH_AN_ESTIMATE_SECONDS:
                say(
                    f"Indexing {waiting:,} items will take about {duration(left)}. "
                    "If it is stopped, the same command resumes."
                )
            self._progress(f"Indexing: {done:,} of {waiting:,}, {rate:,.0f} a second, {duration(left)} left")
        self._live.stop()

    def _notice(self, notice: Reject) -> None:
        kind = "Note" if isinstance(notice, Caveat) else "Rejected"
        self._notices[kind] += 1
        if self._notices[kind] <= _NOTICES_SHOWN:
            say(f"{kind}: {notice}")

    def _progress(self, line: str) -> None:
        if err.is_terminal:
            self._live.update(Text(printable(line, 200)))
            self._live.start()
        elif time.monotonic() - self._logged_at > _SECONDS_BETWEEN_LOGGED_LINES:
            self._logged_at = time.monotonic()
            say(line)


def _summary(tally: Tally) -> str:
    new = [
        counted(count, noun)
        for count, noun in [(tally.passages, "passage"), (tally.fact_checks, "fact-check")]
        if count
    ]
    rest = {
        "already there": tally.known,
        "removed as no longer in it": tally.removed,
        "rejected": tally.rejects,
    }
    added = f"added {' and '.join(new)}" if new else "nothing new"
    return ", ".join([added, *(f"{count:,} {words}" for words, count in rest.items() if count)])
