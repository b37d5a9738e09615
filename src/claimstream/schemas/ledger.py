"""What the ledger hands back."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from claimstream.schemas.events import Lane
from claimstream.schemas.jobs import JobBacklog, JobKind
from claimstream.schemas.opinions import Outcome
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result, Status, Verdict
from claimstream.schemas.values import Text, Time, Value

# The source of posts that were pasted into the dashboard. They add nothing to a claim's spread.
LOOKUP_SOURCE = "dashboard"


@dataclass(frozen=True, slots=True)
class Receipt:
    """What one call of `accept` did. Events about posts that the ledger never saw are not counted."""

    new: int = 0
    duplicates: int = 0
    edits: int = 0  # known posts that will be checked again
    reposts: int = 0
    deletions: int = 0
    rejects: int = 0
    contexts: int = 0  # replies that lost the text of a post which `erase` named, and which was not stored

    def __add__(self, other: "Receipt") -> "Receipt":
        return Receipt(*(getattr(self, name) + getattr(other, name) for name in self.__slots__))


@dataclass(frozen=True, slots=True)
class Batch:
    """The ledger's numbers of posts that go out together."""

    lane: Lane
    numbers: tuple[int, ...]
    is_retry: bool


@dataclass(frozen=True, slots=True)
class Lease:
    """The right to commit results for some posts. `numbers` and `posts` are in the same order."""

    token: str
    numbers: tuple[int, ...]
    posts: tuple[Post, ...]
    attempts: int  # the most that any of the posts has had, with this one
    taken_at: datetime


class ChangeKind(StrEnum):
    """Each names the row that was added, changed or removed; the reader looks up which."""

    PASSAGE = "passage"
    FACT_CHECK = "fact_check"
    CLAIM = "claim"
    VERDICT = "verdict"


@dataclass(frozen=True, slots=True)
class Change:
    number: int
    kind: ChangeKind
    subject: str


class Heartbeat(Value):
    role: str
    name: str
    started_at: datetime
    seen_at: datetime
    silent_seconds: float
    alive: bool
    details: dict[str, Any]


class Backlog(Value):
    pending: int
    lag_seconds: float  # how long the oldest pending post has waited


class Summary(Value):
    """What `status` prints. The six states add up to `accepted`, and pruned posts stay in them."""

    accepted: int
    pending: int
    checked: int
    no_claim: int
    unsupported_language: int
    failed: int
    deleted: int
    rejected: int
    sampled_out: int
    gaps: int
    pruned: int
    lanes: dict[Lane, Backlog]
    jobs: dict[JobKind, JobBacklog]
    verdicts: dict[Verdict, int]  # as each post's claims were first judged
    second_opinions: dict[Outcome, int]
    opinion_calls_today: int
    profile: str | None
    embedder: str | None
    processes: tuple[Heartbeat, ...]

    @property
    def states(self) -> Mapping[Status, int]:
        return {status: getattr(self, status) for status in Status}


class Selection(Value):
    """The posts that match every field that is set."""

    post_id: Text | None = None
    author: Text | None = None
    source: Text | None = None


class ResultFilter(Value):
    """Times are the post's own, or with none the time that it was accepted. `until` is left out."""

    since: Time | None = None
    until: Time | None = None
    source: Text | None = None
    status: Status | None = None
    verdict: Verdict | None = None
    claim_id: Text | None = None
    narrative_id: Text | None = None


@dataclass(frozen=True, slots=True)
class ResultPage:
    results: tuple[Result, ...]
    after: int | None  # asks for the next page; None on the last
