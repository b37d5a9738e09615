"""The flags that choose posts, which `export` and `audit sample` share."""

from datetime import datetime
from typing import Annotated, Any, Literal

import typer

from claimstream.cli.ages import moment
from claimstream.errors import UsageError

# The names of the schemas' enums, spelt out because importing those would slow `--help`.
Verdicts = Literal["supported", "refuted", "conflicting", "not_enough_evidence"]
Statuses = Literal["pending", "checked", "no_claim", "unsupported_language", "failed", "deleted"]


def _filter(help: str, **more: Any) -> Any:
    return typer.Option(help=help, rich_help_panel="Filters", **more)


Since = Annotated[
    datetime | None, _filter("Posts from this age (7d) or time on.", parser=moment, metavar="AGE")
]
Until = Annotated[datetime | None, _filter("Posts before this age or time.", parser=moment, metavar="AGE")]
Source = Annotated[str | None, _filter("Posts from this file or source.")]
VerdictFlag = Annotated[Verdicts | None, _filter("Claims with this verdict.", case_sensitive=False)]
StatusFlag = Annotated[Statuses | None, _filter("Posts in this state.", case_sensitive=False)]


def require_order(since: datetime | None, until: datetime | None, end: str = "--until") -> None:
    if since and until and since >= until:
        raise UsageError(f"--since must be earlier than {end}, as in --since 7d --until 1d.")
