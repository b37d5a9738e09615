from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from claimstream.cli import result_filters as filters
from claimstream.cli.console import err, say
from claimstream.cli.periods import period_of
from claimstream.errors import UsageError
from claimstream.schemas.claims import ClaimFilter, Order

if TYPE_CHECKING:
    from claimstream.store.database import Database

app = typer.Typer()


@app.command(rich_help_panel="Results")
def narratives(
    narrative_id: Annotated[
        str | None,
        typer.Argument(metavar="[ID]", help="Show this narrative's claims. The start of an id will do."),
    ] = None,
    since: filters.Since = None,
    until: filters.Until = None,
    source: filters.Source = None,
    search: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Only those with a claim that has all these words.")
    ] = None,
    order: Annotated[Order, typer.Option(case_sensitive=False, help="What to rank by.")] = Order.SPREAD,
    top: Annotated[int, typer.Option(metavar="N", min=1, max=10**9, help="How many to show.")] = 20,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """List the stories that are going round, each with all of its wordings, denials and questions."""
    from claimstream.cli.claim_tables import print_narratives, print_ranking
    from claimstream.settings import Settings
    from claimstream.store.database import open_database
    from claimstream.store.narratives.lookup import complete_narrative_id
    from claimstream.store.reports.narratives import Narratives
    from claimstream.store.reports.ranking import Ranking

    window, end = period_of(since, until, order)
    period = ClaimFilter(window=window, until=end, source=source)
    with open_database(Settings()) as database:
        _catch_up(database)
        if narrative_id is None:
            page = Narratives(database).page(
                period.model_copy(update={"search": search, "order": order}), limit=top
            )
            found, has_more = page.narratives, page.after is not None
        elif one := Narratives(database).one(complete_narrative_id(database, narrative_id), period):
            found, has_more = (one,), not as_json and len(one.claim_ids) > top
        else:
            raise UsageError("That narrative has no post left.")

        if not found:
            say("No narrative matches. They come from `claimstream backfill` and `claimstream ingest`.")
        elif as_json:
            print(*(narrative.model_dump_json() for narrative in found), sep="\n")
        else:
            print_narratives(found)
            shown = period.model_copy(update={"ids": found[0].claim_ids[:top]})
            if narrative_id and (claims := Ranking(database).page(shown, limit=top).claims):
                print_ranking(claims)
    if has_more:
        say(f"These are the first {top:,}. --top shows more.")


def _catch_up(database: "Database") -> None:
    """Claims that were stored before an upgrade, or split off since, may have had no worker yet."""
    from claimstream.store.narratives.membership import has_unjoined

    if not has_unjoined(database):
        return
    if database.settings.redis_url:
        say("Some claims are not counted yet. They join their narratives while a worker runs.")
        return

    from claimstream.models.embedder import Embedder
    from claimstream.narratives.joining import Joiner
    from claimstream.pipeline.stored import vectors_of
    from claimstream.store.deployment import require_deployment

    require_deployment(database)
    with err.status("Joining claims into narratives"):
        joiner = Joiner(database, partial(vectors_of, embedder=Embedder(database.settings)))
        while joiner.join():
            pass
