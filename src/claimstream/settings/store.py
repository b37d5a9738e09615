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
        60, gt=0, description="If a worker stops responding for this long, its posts go to another."
    )
    max_attempts: int = Field(
        3, gt=0, description="A post becomes `failed` after failing this many times in a batch of its own."
    )
    newest_first_after_seconds: float = Field(
        5, gt=0, description="Once a live post has waited this long, the newest live posts go first."
    )
    live_max_age_seconds: float = Field(
        300, gt=0, description="A live post that has waited this long moves to the backfill lane."
    )
    keep_unchecked_days: float = Field(
        7,
        gt=0,
        le=36_500,
        description="Live posts that are `no_claim`, `unsupported_language` or `deleted`, and rejected "
        "records, are removed after this.",
    )
    keep_checked_days: float | None = Field(
        None,
        gt=0,
        le=36_500,
        description="Live posts that are `checked` are removed after this. By default they are kept.",
    )
    keep_tombstones_days: float = Field(
        3,
        gt=0,
        le=36_500,
        description="How long a delete event is kept for a post that has not arrived. "
        "Keep it longer than your sources can replay.",
    )
