"""Work on claims, which the ledger keeps beside the work on posts."""

from dataclasses import dataclass
from enum import StrEnum

from claimstream.schemas.values import Value


class JobKind(StrEnum):
    SEARCH = "search"  # for the claims that a new passage or fact-check bears on
    RECHECK = "recheck"
    SECOND_OPINION = "second_opinion"


@dataclass(frozen=True, slots=True)
class JobLease:
    """The right to finish some jobs of one kind."""

    token: str
    kind: JobKind
    subjects: tuple[str, ...]  # claims' ids or, for a search, the keys of evidence
    asked: bool  # by a reviewer
    attempts: int  # with this one


@dataclass(frozen=True, slots=True)
class Job:
    kind: JobKind
    subject: str
    error: str | None  # set once it has failed


class JobBacklog(Value):
    pending: int
    failed: int
    lag_seconds: float  # how long the oldest pending job has waited
