from pydantic import BaseModel, Field, SecretStr


class WorkerSettings(BaseModel):
    """Workers, dispatch and monitoring"""

    redis_url: SecretStr | None = Field(
        None, description="The broker. Without it, the command that accepts posts also checks them."
    )
