"""Passages, fact-checks, and the files and URLs that they come from."""

from dataclasses import dataclass
from datetime import date, datetime

from claimstream.schemas.values import Text, Value


class Passage(Value):
    """A piece of evidence text."""

    id: Text
    text: Text
    url: Text | None = None
    publisher: Text | None = None
    published_at: date | None = None

    @property
    def searched_text(self) -> str:
        """What is embedded and indexed."""
        return self.text


class FactCheck(Value):
    """A published rating of a claim. `claim` is the rumour itself, so it is never used as a passage."""

    id: Text
    claim: Text
    rating: Text
    title: Text | None = None
    url: Text | None = None
    publisher: Text | None = None
    published_at: date | None = None

    @property
    def searched_text(self) -> str:
        """What is embedded and indexed. The headline often holds the names that the claim leaves out."""
        return f"{self.claim} {self.title}" if self.title else self.claim


class Origin(Value):
    """A file or URL that was added. A feed's or sitemap's counts are those of its pages."""

    name: str
    passages: int
    fact_checks: int
    added_at: datetime | None
    followed: bool = False
    error: str | None = None  # why the last reading of a followed URL failed


@dataclass(frozen=True, slots=True)
class Validators:
    """What a server needs to tell whether a URL has changed since it was read."""

    etag: str | None = None
    modified: str | None = None


@dataclass(frozen=True, slots=True)
class EvidenceCounts:
    passages: int
    fact_checks: int
    unembedded: int


@dataclass(frozen=True, slots=True)
class Tally:
    """What adding did. `passages` and `fact_checks` count the new ones."""

    passages: int = 0
    fact_checks: int = 0
    known: int = 0
    removed: int = 0
    rejects: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, name) + getattr(other, name) for name in self.__slots__))
