from pathlib import Path

from platformdirs import user_data_path
from pydantic import BaseModel, Field, SecretStr


class StoreSettings(BaseModel):
    """Storage"""

    home: Path = Field(
        default_factory=lambda: user_data_path("claimstream"),
        description="Holds the SQLite file and the index cache. The default is the user's data folder.",
    )
    database_url: SecretStr | None = Field(
        None,
        description="A `postgresql://` or `sqlite:///` URL. Without it, a SQLite file in the home folder.",
    )
    lease_seconds: float = Field(
        60, gt=0, description="How long a silent worker keeps its posts before they go to another."
    )
    max_attempts: int = Field(
        3, gt=0, description="A post is `failed` after this many attempts in a batch of its own."
    )
    newest_first_after_seconds: float = Field(
        5, gt=0, description="Once the live lane lags by this much, its newest posts go first."
    )
    live_max_age_seconds: float = Field(
        300, gt=0, description="A live post that has waited this long moves to the backfill lane."
    )
    keep_unchecked_days: float = Field(
        7,
        gt=0,
        le=36_500,
        description="Live posts that are `no_claim`, `unsupported_language` or `deleted`, and rejects, "
        "are pruned after this.",
    )
    keep_checked_days: float | None = Field(
        None,
        gt=0,
        le=36_500,
        description="Live posts that are `checked` are pruned after this. The default keeps them.",
    )
    keep_tombstones_days: float = Field(
        3,
        gt=0,
        le=36_500,
        description="How long a delete waits for its post. Keep it above your sources' replay window.",
    )
