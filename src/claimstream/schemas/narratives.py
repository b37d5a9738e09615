"""Claims that tell one story, in any wording and from any side."""

from dataclasses import dataclass

from pydantic import Field

from claimstream.schemas.claims import DENIAL
from claimstream.schemas.results import Claim, Verdict
from claimstream.schemas.values import Text, Time, Value

_OPPOSITES = {Verdict.SUPPORTED: Verdict.REFUTED, Verdict.REFUTED: Verdict.SUPPORTED}


class Narrative(Value):
    """A narrative with its reach in a period. It has no verdict of its own."""

    narrative_id: str
    title: Text = Field(description="Its most widespread claim that reads well, or a reviewer's name for it.")
    claim_ids: tuple[str, ...] = Field(description="Over all time, the most widespread first.")
    posts: int = Field(description="Posts that assert, deny or ask about any of its claims.")
    spread: int = Field(description="Distinct accounts that asserted or reposted any of its claims.")
    growth: int = Field(
        description="`spread` less that of the period before or, over all time, less that of a day ago."
    )
    verdicts: dict[Verdict, int] = Field(
        description="Asserting posts by verdict. One with several claims counts under the most alarming."
    )
    denials: int = Field(description="Posts that deny it.")
    questions: int = Field(description="Posts that only ask about it, and look-ups on the dashboard.")
    reposts: int = Field(description="Reposts of asserting posts.")
    first_posted_at: Time | None = Field(description="Among the period's posts that have a date.")
    last_posted_at: Time | None
    edited_by: str | None = Field(description="Who last renamed or merged it, or moved a claim in or out.")


@dataclass(frozen=True, slots=True)
class NarrativePage:
    narratives: tuple[Narrative, ...]
    after: str | None  # asks for the next page; None on the last


def takes_other_side(claim: Claim, other: Claim) -> bool:
    return claim.text.startswith(DENIAL) != other.text.startswith(DENIAL)


def carried_verdict(ruled: Claim, claim: Claim) -> Verdict:
    """What the ruling on one claim says of another that tells, or denies, the same story."""
    return _OPPOSITES.get(ruled.verdict, ruled.verdict) if takes_other_side(ruled, claim) else ruled.verdict
