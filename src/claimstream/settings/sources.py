from pydantic import BaseModel, Field, SecretStr


class SourceSettings(BaseModel):
    """Live sources"""

    mastodon_token: SecretStr | None = Field(
        None,
        description="A user's access token for `ingest mastodon`, with the `read:statuses` scope, "
        "and `read:lists` for a list.",
    )
    mastodon_keep_unindexable: bool = Field(
        False, description="Also store public posts of other servers' accounts that did not opt in to search."
    )
    silence_seconds: float = Field(
        60, gt=0, description="A connection that sends nothing for this long is opened again."
    )
    reconnect_max_seconds: float = Field(
        60,
        gt=0,
        description="The longest wait between two tries to connect, unless the server asks for more.",
    )
    feed_poll_seconds: float = Field(300, gt=0, description="How often `ingest rss` fetches each feed.")
    max_backlog: int = Field(
        100_000, gt=0, description="With more live posts than this waiting, `ingest` keeps only a sample."
    )
