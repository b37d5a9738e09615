"""The streams that a Mastodon server offers, and what each one needs."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import httpx

from claimstream.errors import UsageError

STREAMING = "/api/v1/streaming"


@dataclass(frozen=True, slots=True)
class Stream:
    name: str
    parameters: dict[str, str]
    timeline: str
    # The switch by which an admin can turn it off, and whose posts it carries.
    switch: str | None = None
    origins: tuple[str, ...] = ("local", "remote")

    @property
    def scopes(self) -> str:
        return "read:statuses and read:lists scopes" if self.name == "list" else "read:statuses scope"

    @property
    def may_be_quiet(self) -> bool:
        """Only the streams of the whole network never rest."""
        return self.name not in ("public", "public:remote")

    def origins_turned_off(self, configuration: Any) -> tuple[str, ...]:
        try:
            access = configuration["timelines_access"][self.switch]
            return tuple(origin for origin in self.origins if access[origin] == "disabled")
        except (KeyError, TypeError):
            return ()  # servers before 4.5 have no such switches


def find_stream(name: str) -> Stream:
    match name.split(":"):
        case ["public"]:
            return Stream(name, {}, "public", "live_feeds")
        case ["public", "local" | "remote" as part]:
            return Stream(name, {}, f"public?{part}=true", "live_feeds", (part,))
        case ["user"]:
            return Stream(name, {}, "home")
        case ["list", number] if number.isalnum():
            return Stream("list", {"list": number}, f"list/{number}")
        case ["hashtag", tag] if tag := tag.lstrip("#"):
            return Stream("hashtag", {"tag": tag}, f"tag/{quote(tag, safe='')}", "hashtag_feeds")
    raise UsageError(
        f"{name} is not a Mastodon stream. Give --stream public, public:local, public:remote, user, "
        "hashtag:TAG or list:ID."
    )


def stream_named_in(url: httpx.URL) -> str:
    """The stream of an address copied from Mastodon's documentation."""
    path = url.path.partition(STREAMING)[2].strip("/").replace("/", ":")
    name = url.params.get("stream") or path or "public"
    return ":".join(filter(None, [name, url.params.get("tag") or url.params.get("list")]))
