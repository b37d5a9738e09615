from datetime import date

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
