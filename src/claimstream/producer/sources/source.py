"""What a live source is. Reconnecting, batching, filtering and committing are done for it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import ClassVar

from claimstream.errors import UnavailableError
from claimstream.formats.post_fields import Overrides
from claimstream.schemas.events import Event
from claimstream.settings import Settings

# The options of a source whose records have no fixed shape.
FIELD_OPTIONS = frozenset({"text_field", "id_field", "time_field"})


@dataclass(frozen=True, slots=True)
class Options:
    """The flags of `ingest`. `source` is the name that the posts are stored under."""

    source: str
    url: str | None = None
    since: datetime | None = None
    stream: str | None = None
    rate: float | None = None
    file: Path | None = None
    loop: bool = False
    text_field: str | None = None
    id_field: str | None = None
    time_field: str | None = None

    @property
    def overrides(self) -> Overrides:
        return Overrides(self.text_field, self.id_field, self.time_field, self.source)


@dataclass(frozen=True, slots=True)
class Delivery:
    """Events, and the cursor from which to read what follows them. The two are committed together."""

    events: Sequence[Event] = ()
    cursor: str | None = None
    # Called after that commit, for a server that wants an acknowledgement.
    on_commit: Callable[[], None] | None = None
    # Posts left out because their authors do not want them collected.
    private: int = 0


@dataclass(frozen=True, slots=True)
class Gap:
    """Posts that were missed and cannot be fetched."""

    reason: str


@dataclass(frozen=True, slots=True)
class Pause:
    """A wait that a stop can cut short, unlike `time.sleep`."""

    seconds: float


Step = Delivery | Gap | Pause


class DisconnectedError(UnavailableError):
    """A fault that may pass. The source is read again, no sooner than `retry_after` seconds from now."""

    def __init__(self, reason: str, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class RefusedError(DisconnectedError):
    """The server says no. That is a wrong address if it has never said yes, and else a passing fault."""


class Source(ABC):
    """A constructor checks the options and raises `UsageError`. Only `read` may connect."""

    # The fields of `Options` that this source reads. `ingest` refuses the other flags.
    takes: ClassVar[frozenset[str]] = frozenset({"url", "since"})
    # Posts keep until they are read, so under overload the source is slowed and never sampled.
    can_wait: ClassVar[bool] = False

    def __init__(self, options: Options, settings: Settings) -> None:
        self.options = options
        self.settings = settings

    @property
    def stream_name(self) -> str:
        """What a stored cursor is a position in. Only its hash is stored."""
        return self.options.url or ""

    def check_author(self, author: str) -> None:  # noqa: B027
        """Raise `UsageError` for an author on the watchlist whom this source could never match."""

    @abstractmethod
    def read(self, cursor: str | None) -> Iterator[Step]:
        """Connect and yield what follows `cursor`. Repeating events is harmless; skipping one is not.

        After `DisconnectedError` this is called again with the last cursor yielded. Returning ends the run.
        """
