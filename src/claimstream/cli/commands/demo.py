import os
import sys
import time
from typing import TYPE_CHECKING, Annotated

import typer

from claimstream.cli.console import err, out
from claimstream.cli.dashboard import HOST, PORT, Host, Port, run_dashboard
from claimstream.errors import UsageError

if TYPE_CHECKING:
    from claimstream.schemas.posts import Post
    from claimstream.schemas.results import Result
    from claimstream.store.database import Database

app = typer.Typer()


@app.command(rich_help_panel="Check")
def demo(
    serve: Annotated[
        bool, typer.Option("--serve", help="Replay them as a stream, on the dashboard.")
    ] = False,
    host: Host = HOST,
    port: Port = PORT,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each post's result as one JSON line.")
    ] = False,
) -> None:
    """Check sample posts against sample evidence, away from your own data."""
    from tempfile import TemporaryDirectory

    from claimstream.demo import DOCUMENTS, EVIDENCE, POSTS
    from claimstream.evidence import library
    from claimstream.formats.posts import read_posts
    from claimstream.schemas.events import Arrival
    from claimstream.settings import Settings
    from claimstream.store.database import open_database

    if serve and as_json:
        raise UsageError("--serve shows the results on the dashboard, so leave out --json.")
    with TemporaryDirectory(prefix="claimstream-demo-") as home:
        settings = Settings(home=home, database_url=None, redis_url=None, search_url=None, public_url=None)
        # An argument would only be merged with the user's own rules, which samples must not fire.
        settings = settings.model_copy(update={"alerts": {}})
        if settings.log_format == "auto":  # a person reads a demo, wherever its errors are sent
            settings = settings.model_copy(update={"log_format": "text"})
        posts = [event.post for event in read_posts(POSTS, settings) if isinstance(event, Arrival)]
        with open_database(settings) as database:
            passages = sum(library.add(database, path).passages for path in (EVIDENCE, DOCUMENTS))
            if serve:
                _stream(database, posts, host, port)
            else:
                _print(database, _check(database, posts, passages), as_json)


def _check(database: "Database", posts: list["Post"], passages: int) -> list["Result"]:
    """As `backfill` does, so that the claims join their narratives."""
    from claimstream.cli.embedded import embedded_runner
    from claimstream.evidence.embedding import embed_pending
    from claimstream.models.embedder import Embedder
    from claimstream.monitoring.logs import configure_logs
    from claimstream.schemas.events import Arrival, Lane
    from claimstream.store.ledger.ledger import Ledger
    from claimstream.store.reports.results import Results

    configure_logs(database.settings)
    embed_pending(database, Embedder(database.settings), passages)
    ledger = Ledger(database)
    ledger.accept([Arrival(post) for post in posts], Lane.BACKFILL)
    with embedded_runner(database.settings):
        while any(ledger.pending().values()):
            time.sleep(0.1)
    return list(Results(database).stream())


def _print(database: "Database", results: list["Result"], as_json: bool) -> None:
    from claimstream.cli.claim_tables import print_narratives
    from claimstream.store.reports.narratives import Narratives

    if as_json:
        print(*(result.model_dump_json() for result in results), sep="\n")
        return
    err.print(f"{len(results)} posts about an invented town, checked against its news and reports:\n")
    _print_posts(results)
    err.print("\nThe story that is spreading most, with all its wordings, denials and questions:\n")
    print_narratives(Narratives(database).page(limit=1).narratives)
    err.print("\nTo watch them as a stream: `claimstream demo --serve`.")
    err.print('Next: `claimstream evidence add FILE`, then `claimstream check "a post"`.')


def _print_posts(results: list["Result"]) -> None:
    """As `check` does, but with each claim under the post that it was found in."""
    from rich import box
    from rich.table import Column, Table
    from rich.text import Text

    from claimstream.cli.display import grounds_cell, in_words, one_line, verdict_cell
    from claimstream.schemas.results import PostStance

    columns = Column("Verdict", max_width=13), Column("Post → claim", overflow="fold"), "Why"
    table = Table(
        *columns, box=box.HORIZONTALS, show_lines=True, show_edge=False, pad_edge=False, border_style="dim"
    )
    for result in results:
        post = Text(one_line(result.text or ""), "dim")
        for claim in result.claims:
            asks = "Asks whether: " if claim.post_stance is PostStance.ASKS else ""
            wording = Text.assemble(post, f"\n→ {asks}{one_line(claim.text)}")
            table.add_row(verdict_cell(claim), wording, grounds_cell(claim))
        if not result.claims:
            table.add_row(in_words(result.status), post, style="dim")
    out.print(table)


def _stream(database: "Database", posts: list["Post"], host: str, port: int) -> None:
    from claimstream.demo.stream import SampleStream
    from claimstream.producer.ingest import Ingest
    from claimstream.producer.watchlist import Watchlist
    from claimstream.store.ledger.ledger import Ledger

    ledger = Ledger(database)
    stream = Ingest(ledger, [SampleStream(posts, ledger)], Watchlist())
    # With no display, `webbrowser` would start a text browser in this terminal.
    has_display = sys.platform != "linux" or bool(os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"})
    run_dashboard(database.settings, host, port, beside=stream, open_browser=err.is_terminal and has_display)
