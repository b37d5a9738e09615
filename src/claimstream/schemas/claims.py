"""Claims as the ledger keeps, ranks and remembers them."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from pydantic import Field

from claimstream.schemas.faults import Fault
from claimstream.schemas.results import Claim, Verdict, Versions
from claimstream.schemas.values import Text, Time, Value, digest


def unsettled(text: str, reason: str) -> Claim:
    """A claim that no passage was read for."""
    verdict = Verdict.NOT_ENOUGH_EVIDENCE
    probabilities = {each: float(each is verdict) for each in Verdict}
    return Claim(
        claim_id=digest(text),
        text=text,
        verdict=verdict,
        confidence=1,
        probabilities=probabilities,
        reason=reason,
    )


class Obstacle(StrEnum):
    """Why no passage can settle a claim."""

    UNSEEN_MEDIA = "unseen_media"
    CUT_SHORT = "cut_short"


@dataclass(frozen=True, slots=True)
class Link:
    """How one post makes a claim. Copies of the post, or of its sentence, find the claim by the keys."""

    wording: str
    asserts: bool = True
    text_key: str | None = None
    sentence_key: str | None = None
    fallback: Fault | None = None


@dataclass(frozen=True, slots=True)
class Traits:
    """What grouping knows of a claim, beyond its text."""

    # A digest of what its sentence says and its text leaves out. Claims that differ in it never merge.
    context: str | None = None
    obstacle: Obstacle | None = None
    vector: bytes | None = None
    # For a new claim, the last change that it was compared with. A twin that raced it comes later.
    seen_through: int | None = None


class TracedClaim(Claim):
    """A claim on its way to the ledger. What it adds to `Claim` is never serialized."""

    link: Link | None = Field(None, exclude=True, repr=False)
    traits: Traits = Field(Traits(), exclude=True, repr=False)
    retrieved: str | None = Field(None, exclude=True, repr=False)  # a digest of what the searches found


@dataclass(frozen=True, slots=True)
class StoredVerdict:
    """A verdict, with what it takes to tell whether it still fits."""

    id: int
    claim: Claim
    models: str | None
    as_of: date | None
    holds_through: int
    retrieved: str | None


@dataclass(frozen=True, slots=True)
class StoredClaim:
    id: str
    text: str
    traits: Traits


@dataclass(frozen=True, slots=True)
class StoredLink:
    claim_id: str
    link: Link
    claim_score: float | None


class PastVerdict(Claim):
    """One entry of a claim's history."""

    verdict_id: int
    created_at: Time
    versions: Versions | None = Field(description="Null where no model gave the verdict.")
    as_of: date | None
    current: bool


class Reversal(Value):
    """A claim whose verdict a recheck changed."""

    claim_id: str
    text: str
    previous: Verdict
    verdict: Verdict
    as_of: date | None


class Order(StrEnum):
    SPREAD = "spread"
    GROWTH = "growth"
    NEWEST = "newest"
    DOUBT = "doubt"


class ClaimFilter(Value):
    """The claims that were posted or reposted in the `window` before `until`, and match every other field."""

    window: timedelta | None = Field(None, gt=timedelta(0))
    until: Time | None = None
    source: Text | None = None
    order: Order = Order.SPREAD
    verdicts: tuple[Verdict, ...] = ()
    reviewed: bool | None = None
    search: Text | None = None
    ids: tuple[Text, ...] = ()
    min_spread: int = 0


class RankedClaim(Claim):
    """A claim with its reach in a window of time."""

    spread: int = Field(description="Distinct accounts that asserted or reposted the claim.")
    previous_spread: int | None = Field(description="The spread in the window before. Null with no window.")
    growth: int | None = Field(description="`spread` less `previous_spread`.")
    posts: int = Field(description="Posts that assert the claim.")
    reposts: int
    questions: int = Field(description="Posts that only ask whether it is true.")
    first_posted_at: Time = Field(description="Over all time.")
    last_posted_at: Time = Field(description="Over all time.")


@dataclass(frozen=True, slots=True)
class ClaimPage:
    claims: tuple[RankedClaim, ...]
    after: str | None  # asks for the next page; None on the last
