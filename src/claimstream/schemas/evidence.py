from datetime import date

from claimstream.schemas.values import Text, Value


class Passage(Value):
    """A piece of evidence text."""

    id: Text
    text: Text
    url: Text | None = None
    publisher: Text | None = None
    published_at: date | None = None


class FactCheck(Value):
    """A published rating of a claim. `claim` is the rumour itself, so it is never used as a passage."""

    id: Text
    claim: Text
    rating: Text
    title: Text | None = None
    url: Text | None = None
    publisher: Text | None = None
    published_at: date | None = None
