from pydantic import BaseModel, Field

from claimstream.settings.profiles import SHIPPED


class ClaimSettings(BaseModel):
    """Claims and fact-checks"""

    max_claims_per_post: int = Field(3, gt=0, le=100, description="How many of a post's claims are checked.")
    max_read_characters: int = Field(
        5000,
        gt=0,
        description="How much of a post is read for claims. A longer one gets `fallback: not_all_read`.",
    )
    recent_claims: int = Field(
        20_000,
        ge=0,
        description="How many recent claims a worker keeps in memory (2 kB each) to recognize rewordings. "
        "Exact copies are recognized at any age, even with 0.",
    )
    auto_recheck: bool = Field(
        True, description="Recheck the claims that added or removed evidence could change."
    )
    finish_seconds: float = Field(
        300,
        ge=0,
        description="Without Redis, how long a command waits for the rechecks and second opinions "
        "that it caused.",
    )
    sameness_model: str = Field(
        "cross-encoder/nli-deberta-v3-xsmall",
        description="The hub name or folder of the NLI model that tests if two claims mean the same.",
    )
    matching_model: str = Field(
        f"{SHIPPED}matching", description="A folder from `train matching`, which finds published fact-checks."
    )
    apply_ratings: bool = Field(
        True, description="Let a fact-check of the same claim set the verdict. If false, it is only listed."
    )
