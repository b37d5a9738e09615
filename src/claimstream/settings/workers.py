from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, SecretStr, field_validator


class WorkerSettings(BaseModel):
    """Workers, dispatch and monitoring"""

    redis_url: SecretStr | None = Field(
        None,
        description="A `redis://` or `rediss://` URL. "
        "Without it, the command that accepts posts also checks them.",
    )
    batch_seconds: float = Field(
        2, gt=0, description="Batches are sized to take this long. A live post waits for the running batch."
    )
    max_batch_posts: int = Field(2048, gt=0, description="The most posts in one batch.")
    backfill_share: float = Field(
        0.1,
        ge=0,
        lt=1,
        description="The share of the workers' time that backfill gets while live posts wait.",
    )
    batch_timeout_seconds: float = Field(
        600, gt=0, description="A process whose batch runs this long is taken to be hung, and exits."
    )
    shutdown_seconds: float = Field(
        5, ge=0, description="How long a stopping process waits for its batch before it hands the posts back."
    )
    metrics_port: int | None = Field(
        None, ge=1, le=65535, description="Where a long-running command serves Prometheus metrics."
    )
    metrics_host: str = Field("127.0.0.1", description="The address that the metrics port listens on.")
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="`debug` adds a line for each batch."
    )
    log_format: Literal["auto", "text", "json"] = Field(
        "auto", description="`auto` is text on a terminal and JSON lines elsewhere."
    )

    @field_validator("log_level", "log_format", mode="before")
    @classmethod
    def _in_any_letter_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value

    @field_validator("redis_url")
    @classmethod
    def _names_a_redis_server(cls, url: SecretStr | None) -> SecretStr | None:
        if url is not None and not _is_redis_url(url.get_secret_value()):
            raise ValueError(
                "write it as redis://:PASSWORD@HOST:6379/0, or rediss:// for TLS, "
                "and percent-encode any / ? # or @ in the password"
            )
        return url


def _is_redis_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        database = parts.path.strip("/") or "0"
        return (
            parts.scheme in ("redis", "rediss")
            and bool(parts.hostname)
            and parts.port != 0
            and database.isdecimal()
        )
    except ValueError:  # its text would quote the URL
        return False
