"""Keeping a list of URLs current."""

from collections.abc import Iterable, Iterator
from importlib.resources import files

from claimstream.errors import InputError
from claimstream.evidence.intake import Listener
from claimstream.evidence.web.fetching import SiteUnavailableError
from claimstream.evidence.web.sites import read_site
from claimstream.schemas.evidence import Tally
from claimstream.store.database import Database
from claimstream.store.evidence.follows import record_check


def starter_feeds() -> list[str]:
    lines = files(__package__).joinpath("starter_feeds.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def check_each(
    database: Database, urls: Iterable[str], listener: Listener
) -> Iterator[tuple[str, Tally | InputError | SiteUnavailableError]]:
    """Read what is new at each URL. One that fails keeps its evidence, and holds up no other."""
    for url in urls:
        outcome: Tally | InputError | SiteUnavailableError
        try:
            outcome = read_site(database, url, listener)
        except (InputError, SiteUnavailableError) as error:
            outcome = error
        record_check(database, url, None if isinstance(outcome, Tally) else str(outcome))
        yield url, outcome
