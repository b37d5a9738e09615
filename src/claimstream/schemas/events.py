"""What files and live sources hand to the ledger."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from claimstream.schemas.posts import Post


class Lane(StrEnum):
    LIVE = "live"
    BACKFILL = "backfill"


@dataclass(frozen=True, slots=True)
class Arrival:
    """A new post or, with `edited_at`, a later version of a platform's post."""

    post: Post
    file: str | None = None
    record: int | None = None
    edited_at: datetime | None = None
    # A second id by which a delete may name the post: Mastodon's carry only the server's local id.
    alias: str | None = None
    # The id and text that the first release read from the row, if they differ: see `formats.former`.
    former: Post | None = None


@dataclass(frozen=True, slots=True)
class Repost:
    """`author` passed on the post `post_id`, with no text of their own."""

    platform: str
    post_id: str
    author: str
    created_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Deletion:
    """`post_id` is the post's id or its alias."""

    platform: str
    post_id: str


@dataclass(frozen=True, slots=True)
class AccountRemoval:
    platform: str
    author: str
    # A takedown can be lifted, so it covers only what was posted by this time. A deletion covers everything.
    until: datetime | None = None


@dataclass(frozen=True, slots=True)
class Reject:
    """A record that could not be used. The reason never quotes a post's text."""

    origin: str
    line: int | None
    reason: str

    def __str__(self) -> str:
        place = self.origin if self.line is None else f"{self.origin}, line {self.line}"
        return f"{place}: {self.reason}"


Event = Arrival | Repost | Deletion | AccountRemoval | Reject


class Cursor(NamedTuple):
    """How far a source or file has been read. Only its reader understands `position`."""

    name: str
    position: str
