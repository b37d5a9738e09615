"""A second opinion: an LLM's reading of the evidence on a claim."""

from dataclasses import dataclass
from enum import StrEnum

from claimstream.schemas.claims import CheckedClaim
from claimstream.schemas.results import Citation, Verdict


class Outcome(StrEnum):
    """What came of seeking a second opinion. After any but the first two, the local verdict stays."""

    GIVEN = "given"
    DISAGREES = "disagrees"
    # No call is made.
    NOT_NEEDED = "not_needed"
    NO_PASSAGES = "no_passages"
    GIVES_ORDERS = "gives_orders"
    # The reply is refused.
    NO_REPLY = "no_reply"
    CUT_OFF = "cut_off"
    UNREADABLE = "unreadable"
    NO_QUOTE = "no_quote"
    INVENTED_QUOTE = "invented_quote"
    ADDS_NUMBER = "adds_number"
    ADDS_NAME = "adds_name"
    ONLY_REPORTED = "only_reported"
    RATED_FALSE = "rated_false"


@dataclass(frozen=True, slots=True)
class Brief:
    """What the LLM is to read about a claim, beside the local models' verdict, which it is not told."""

    local: CheckedClaim
    statement: str  # for a denial, the rumour
    denies: bool = False
    passages: tuple[Citation, ...] = ()
    may_be_rated_false: bool = False
    obstacle: Outcome | None = None  # why no call is to be made


@dataclass(frozen=True, slots=True)
class Opinion:
    """A reply that has passed the guards. Its verdict is on the brief's statement."""

    verdict: Verdict
    explanation: str
    quoted: tuple[Citation, ...]


@dataclass(frozen=True, slots=True)
class Advice:
    outcome: Outcome
    verdict: CheckedClaim  # the local one, unless the opinion was used
