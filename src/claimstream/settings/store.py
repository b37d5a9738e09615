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
