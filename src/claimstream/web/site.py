"""What every route can ask for: the site that it belongs to, and its caller."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, HTTPException, Request

from claimstream.settings import Settings
from claimstream.store.database import Database
from claimstream.store.reports.narratives import Narratives
from claimstream.store.reports.ranking import Ranking
from claimstream.web.access import Caller, Keys, Role
from claimstream.web.verdict_feed import VerdictFeed


@dataclass(frozen=True)
class Site:
    database: Database
    ranking: Ranking
    keys: Keys
    # Requests that wait ask this, so that they do not hold up a shutdown.
    is_stopping: Callable[[], bool]

    @property
    def settings(self) -> Settings:
        return self.database.settings

    @cached_property
    def verdicts(self) -> VerdictFeed:
        return VerdictFeed(self.database, self.is_stopping)

    @cached_property
    def narratives(self) -> Narratives:
        return Narratives(self.database)

    @cached_property
    def prefix(self) -> str:
        """The folder under which a proxy shows the site."""
        return ((self.settings.public_url and self.settings.public_url.path) or "").rstrip("/")

    def url(self, path: str, /, **query: object) -> str:
        """Never names a host, so nothing that a request says of its own can end up in a link."""
        given = {name: value for name, value in query.items() if value not in (None, "", (), [])}
        return f"{self.prefix}{path}?{urlencode(given, doseq=True)}".removesuffix("?")


def public_url(settings: Settings, path: str) -> str | None:
    """For links that leave the site."""
    return f"{str(settings.public_url).rstrip('/')}{path}" if settings.public_url else None


def claim_url(settings: Settings, claim_id: str) -> str | None:
    return public_url(settings, f"/claims/{claim_id}")


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def _needing(role: Role, refusal: str) -> Any:
    async def permitted(request: Request) -> Caller:
        caller: Caller = request.state.caller
        if caller.role < role:
            raise HTTPException(403, f"The token of {caller.name} {refusal}")
        return caller

    return Depends(permitted)


FULL_ACCESS = _needing(Role.FULL, "cannot change posts or evidence. That takes CLAIMSTREAM_API_TOKEN.")

Here = Annotated[Site, Depends(_site)]
Admin = Annotated[Caller, FULL_ACCESS]
Reviewer = Annotated[Caller, _needing(Role.REVIEW, "can only read. Ask for one that can review.")]
