from pydantic import BaseModel, Field, SecretStr


class WebSettings(BaseModel):
    """Dashboard and API"""

    api_token: SecretStr | None = Field(None, description="Grants full access to the API and the pages.")
