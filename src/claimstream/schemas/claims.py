"""Claims as the database stores and ranks them."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import Any, Self

from pydantic import Field

from claimstream.schemas.faults import Fault
from claimstream.schemas.results import Basis, Claim, PostStance, Verdict, Versions
from claimstream.schemas.values import Text, Time, Value, digest

# Leads the text of a claim that denies a rumour. The rest of the text is the rumour.
DENIAL = "It is not true that: "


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
    NO_SUBJECT = "no_subject"


@dataclass(frozen=True, slots=True)
class StoredClaim:
    """A claim without its verdict. `statement` is what is looked up: for a denial, the rumour."""

    id: str
    statement: str
    denies: bool = False
    # A digest of what sets it apart beyond its text, such as the day of "today". It must match for a merge.
    unsaid: str | None = None
    obstacle: Obstacle | None = None
    vector: bytes | None = None
    # For a new claim, the last change that it was compared with. A twin from another worker comes later.
    seen_through: int | None = None

    @classmethod
    def from_text(cls, id: str, text: str, **fields: Any) -> Self:
        return cls(id, text.removeprefix(DENIAL), text.startswith(DENIAL), **fields)

    @property
    def text(self) -> str:
        return DENIAL + self.statement if self.denies else self.statement


@dataclass(frozen=True, slots=True)
class StoredMention:
    """One post making one claim. Copies of the post, or of its sentence, find the claim by the keys."""

    claim_id: str
    wording: str
    post_stance: PostStance = PostStance.ASSERTS
    fallback: Fault | None = None
    copy_key: str | None = None
    text_key: str | None = None
    sentence_key: str | None = None
    claim_score: float | None = None  # of the post


@dataclass(frozen=True, slots=True)
class StoredVerdict:
    id: int
    claim: Claim
    models: str | None
    as_of: date | None
    holds_through: int  # the newest version of the evidence that left it standing
    retrieved: str | None  # a digest of what the searches found

    def is_current(self, versions: Versions) -> bool:
        """True for a review, and for a verdict of these models that has seen all of this evidence."""
        has_read_all = self.holds_through >= versions.evidence_number
        return self.claim.basis is Basis.REVIEW or (self.models == versions.models and has_read_all)


class CheckedClaim(Claim):
    """A result's claim, with what the database stores beside it. The added fields are never serialized."""

    stored: StoredClaim | None = Field(None, exclude=True, repr=False)
    mention: StoredMention | None = Field(None, exclude=True, repr=False)
    retrieved: str | None = Field(None, exclude=True, repr=False)

    @classmethod
    def of(cls, claim: StoredClaim, verdict: Claim, retrieved: str | None) -> Self:
        fields = dict(verdict) | {"claim_id": claim.id, "text": claim.text}
        return cls(**fields, stored=claim, retrieved=retrieved)


@dataclass(frozen=True, slots=True)
class Rechecked:
    """What the models now say of a claim, beside the verdict that it had."""

    old: StoredVerdict
    new: CheckedClaim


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

    @classmethod
    def of(cls, old: StoredVerdict, new: Claim) -> Self:
        claim = new.model_dump(include={"claim_id", "text", "verdict"})
        return cls(**claim, previous=old.claim.verdict, as_of=old.as_of)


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
    narrative_id: Text | None = None
    min_spread: int = 0
    # Only claims whose verdict is from passages, and has neither had nor awaits a second opinion.
    without_opinion: bool = False
    # Leave a file's undated rows out of every period. Otherwise they count from when they were accepted.
    dated: bool = False


class RankedClaim(Claim):
    """A claim with its reach in a window of time."""

    spread: int = Field(description="Distinct accounts that asserted or reposted the claim.")
    previous_spread: int | None = Field(
        description="The spread in the window before. With no window it is null or, in order of growth, the "
        "spread a day ago."
    )
    growth: int | None = Field(description="`spread` less `previous_spread`.")
    posts: int = Field(description="Posts that assert the claim.")
    reposts: int
    questions: int = Field(
        description="Posts that only ask whether it is true, and look-ups on the dashboard."
    )
    first_posted_at: Time = Field(description="Over all time, among the posts that have a date.")
    last_posted_at: Time = Field(description="Over all time, among the posts that have a date.")
    undated: bool = Field(
        False, description="No post has a date, so those two say when the posts were accepted."
    )
    review_note: str | None = Field(None, description="The note of the review that gave the verdict.")
    narrative_id: str | None = Field(None, description="Null for the moment until a worker has joined it.")
    disputed: bool = Field(
        False,
        description="New evidence points against its review, or a second opinion contradicts the models. "
        "It leads the review queue.",
    )
    revision: int = Field(
        description="Changes with the verdict, the wording, a review, a split or a merge. Send it back with "
        "one of those, which then gets 409 if the claim has changed since."
    )


@dataclass(frozen=True, slots=True)
class ClaimPage:
    claims: tuple[RankedClaim, ...]
    after: str | None  # asks for the next page; None on the last
