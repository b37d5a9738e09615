from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from claimstream.cli.ages import moment
from claimstream.cli.console import err
from claimstream.cli.periods import period_of
from claimstream.schemas.claims import ClaimFilter, Order
from claimstream.schemas.results import Verdict

if TYPE_CHECKING:
    from claimstream.store.database import Database

app = typer.Typer()


@app.command(rich_help_panel="Results")
def claims(
    claim_id: Annotated[
        str | None,
        typer.Argument(metavar="[ID]", help="Show this claim's history. The start of an id will do."),
    ] = None,
    since: Annotated[
        datetime | None,
        typer.Option(
            parser=moment, metavar="AGE", help="Count from 12h or 7d ago, or from a time, and show growth."
        ),
    ] = None,
    until: Annotated[
        datetime | None, typer.Option(parser=moment, metavar="AGE", help="Count up to this age or time.")
    ] = None,
    verdict: Annotated[
        list[Verdict] | None, typer.Option(case_sensitive=False, help="Only this verdict. May be repeated.")
    ] = None,
    search: Annotated[
        str | None,
        typer.Option(metavar="WORDS", help='Only claims with all these words, "phrases" and #hashtags.'),
    ] = None,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Count only this source's posts.")
    ] = None,
    order: Annotated[Order, typer.Option(case_sensitive=False, help="What to rank by.")] = Order.SPREAD,
    top: Annotated[int, typer.Option(metavar="N", min=1, max=10**9, help="How many claims to show.")] = 20,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """List claims by spread: the accounts that assert or repost them."""
    from claimstream.settings import Settings
    from claimstream.store.database import open_database

    window, end = period_of(since, until, order)
    only = ClaimFilter(
        window=window, until=end, verdicts=tuple(verdict or ()), search=search, source=source, order=order
    )
    with open_database(Settings()) as database:
        if claim_id is None:
            _show_ranking(database, only, top, as_json)
        else:
            _show_history(database, claim_id, as_json)


def _show_ranking(database: "Database", only: ClaimFilter, top: int, as_json: bool) -> None:
    from claimstream.cli.claim_tables import print_ranking
    from claimstream.store.reports.ranking import Ranking

    page = Ranking(database).page(only, limit=top)
    if not page.claims:
        err.print("No claim matches. Claims come from `claimstream backfill` and `claimstream ingest`.")
    elif as_json:
        print(*(claim.model_dump_json() for claim in page.claims), sep="\n")
    else:
        print_ranking(page.claims)
    if page.after:
        err.print(f"These are the first {top:,}. --top shows more.")


def _show_history(database: "Database", claim_id: str, as_json: bool) -> None:
    from claimstream.cli.claim_tables import print_history
    from claimstream.store.claims.history import complete_id, read_history

    history = read_history(database, complete_id(database, claim_id))
    if as_json:
        print(*(entry.model_dump_json() for entry in history), sep="\n")
    else:
        print_history(history)
