"""Passages, fact-checks, and the files and URLs that they come from."""

from dataclasses import dataclass
from datetime import date, datetime

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from claimstream.schemas.values import Text, Value


@dataclass(frozen=True, slots=True)
class Place:
    """Where a passage stands. `document` is a digest that all passages of one document share."""

    document: str
    number: int  # from 0


class Passage(Value):
    """A piece of a document, or a row that stands alone."""

    id: Text
    text: Text
    url: Text | None = None
    publisher: Text | None = None
    published_at: date | None = None
    title: Text | None = Field(None, description="Of its document.")
    section: Text | None = Field(None, description="The heading above it, unless `text` begins with that.")
    reported: tuple[Text, ...] | None = Field(
        None,
        description="The stretches of its text, title and section that the document only reports, such as a "
        "quoted rumour. They never support a claim. Null until a model has read the passage.",
    )
    place: SkipJsonSchema[Place | None] = Field(None, exclude=True, repr=False)

    @property
    def searched_text(self) -> str:
        """What is embedded and indexed. "The plant" and "she" mean nothing without the headings."""
        return "\n".join(filter(None, [self.title, self.section, self.text]))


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
