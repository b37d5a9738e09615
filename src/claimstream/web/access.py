"""Who is calling, and what they may do."""

import hmac
import secrets
import time
from dataclasses import dataclass
from enum import IntEnum

from claimstream.errors import UsageError
from claimstream.settings import Settings

COOKIE = "claimstream_session"
SESSION_SECONDS = 30 * 24 * 3600


class Role(IntEnum):
    """Each can do all that the one before can."""

    READ = 1
    REVIEW = 2
    FULL = 3


@dataclass(frozen=True, slots=True)
class Caller:
    name: str
    role: Role

    @property
    def can_review(self) -> bool:
        return self.role >= Role.REVIEW

    @property
    def can_change(self) -> bool:
        return self.role is Role.FULL

    def signing_as(self, name: str) -> str:
        """People who share full access can give their names. A named token cannot pose as another."""
        return name if name and self.can_change else self.name


ADMIN = Caller("admin", Role.FULL)


class Keys:
    """The tokens in the settings. A session is signed with its token, so changing that ends the session."""

    def __init__(self, settings: Settings) -> None:
        granted = [
            *([(settings.api_token, ADMIN)] if settings.api_token is not None else []),
            *((token, Caller(name, Role.REVIEW)) for name, token in settings.review_tokens.items()),
            *((token, Caller(name, Role.READ)) for name, token in settings.read_tokens.items()),
        ]
        self._callers: dict[bytes, Caller] = {}
        for secret, caller in granted:
            if not (token := secret.get_secret_value().strip().encode()):
                raise UsageError(
                    f"The token of {caller.name} is blank. Make one with `openssl rand -hex 24`."
                )
            if other := self._callers.get(token):
                raise UsageError(f"{other.name} and {caller.name} have the same token. Give each their own.")
            self._callers[token] = caller

    @property
    def are_required(self) -> bool:
        return bool(self._callers)

    def bearer(self, token: bytes) -> Caller | None:
        return next((who for known, who in self._callers.items() if hmac.compare_digest(known, token)), None)

    def open_session(self, token: bytes) -> str | None:
        """A cookie's value, from which the token cannot be recovered."""
        # The random part lets one sign-in end while another with the same token goes on.
        terms = f"{int(time.time()) + SESSION_SECONDS}-{secrets.token_hex(8)}"
        return _signed(token, terms) if self.bearer(token) else None

    def session(self, cookie: str) -> Caller | None:
        terms = cookie.partition(".")[0]
        for token, caller in self._callers.items():
            if hmac.compare_digest(_signed(token, terms).encode(), cookie.encode()):
                return caller if int(terms.partition("-")[0]) > time.time() else None
        return None


def _signed(token: bytes, terms: str) -> str:
    return f"{terms}.{hmac.digest(token, f'session until {terms}'.encode(), 'sha256').hex()}"
