import base64
import json
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    Field,
    HttpUrl,
    Secret,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import NoDecode

from claimstream.schemas.results import Verdict
from claimstream.schemas.values import Value

NamedTokens = Annotated[dict[str, SecretStr], NoDecode]


class AlertRule(Value):
    """Tell `url`, once, of each claim with one of `verdicts` whose spread within `hours` reaches `spread`.

    A narrative has one of `verdicts` if a post that asserts it does.
    """

    url: Secret[HttpUrl]  # Slack's addresses are credentials
    secret: SecretStr | None = Field(None, min_length=1)
    format: Literal["plain", "slack"] = "plain"
    watch: Literal["claims", "narratives"] = "claims"
    spread: int = Field(50, gt=0, le=10**9)
    hours: float = Field(24, gt=0, le=876_000)
    verdicts: tuple[Verdict, ...] = Field(
        (Verdict.REFUTED, Verdict.CONFLICTING, Verdict.NOT_ENOUGH_EVIDENCE), min_length=1
    )

    @property
    def key(self) -> bytes:
        """Standard Webhooks writes a secret as `whsec_` and base64. Any other is used as it is."""
        secret = self.secret.get_secret_value() if self.secret else ""
        return base64.b64decode(f"{secret[6:]}==") if secret.startswith("whsec_") else secret.encode()

    @model_validator(mode="after")
    def _can_be_signed(self) -> Self:
        if not self.key and self.format == "plain":
            raise ValueError('give it a secret to sign with, or set format = "slack"')
        return self


class WebSettings(BaseModel):
    """Dashboard and API"""

    api_token: SecretStr | None = Field(None, description="Grants full access to the API and the pages.")
    review_tokens: NamedTokens = Field(
        {}, description="Tokens that can read and review, as `name:token,name:token`. Reviews carry the name."
    )
    read_tokens: NamedTokens = Field({}, description="Tokens that can only read, as `name:token,name:token`.")
    public_url: HttpUrl | None = Field(
        None,
        description="Where people reach the dashboard through a proxy. Links in alerts use it, "
        "and other host names are refused.",
    )
    organization: str | None = Field(
        None, description="The author of exported ClaimReviews. Without it, each names its reviewer."
    )
    max_request_posts: int = Field(1000, gt=0, description="An API request with more posts is refused.")
    max_request_bytes: int = Field(16 * 2**20, gt=0, description="A larger request or upload is refused.")
    alerts: Annotated[dict[str, AlertRule], NoDecode] = Field(
        {}, description="Webhook rules by name: TOML tables, or JSON. `docs/api.md` lists their fields."
    )

    @field_validator("review_tokens", "read_tokens", mode="before")
    @classmethod
    def _split_pairs(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        pairs = [[part.strip() for part in pair.split(":", 1)] for pair in value.split(",") if pair.strip()]
        if value.lstrip().startswith("{") or not all(len(pair) == 2 and all(pair) for pair in pairs):
            raise ValueError("write it as name:token,name:token")
        if len(tokens := dict(pairs)) < len(pairs):
            raise ValueError("give each token a name of its own")
        return tokens

    @field_validator("alerts", mode="before")
    @classmethod
    def _name_the_rule_at_fault(cls, value: object) -> object:
        rules = json.loads(value) if isinstance(value, str) else value
        if not isinstance(rules, dict):
            raise ValueError("write each rule as a table with a name, such as [alerts.desk]")
        for name, rule in rules.items():
            try:
                AlertRule.model_validate(rule)
            except ValidationError as error:
                fault = error.errors()[0]
                raise ValueError(f"{'.'.join(map(str, (name, *fault['loc'])))}: {fault['msg']}") from None
        return rules
