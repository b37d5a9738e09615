import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from claimstream.cli.console import err
from claimstream.cli.dashboard import HOST, PORT, Host, Port, run_dashboard

if TYPE_CHECKING:
    from claimstream.schemas.posts import Post
    from claimstream.store.database import Database

app = typer.Typer()


@app.command(rich_help_panel="Check")
def demo(
    serve: Annotated[
        bool, typer.Option("--serve", help="Replay them as a stream, on the dashboard.")
    ] = False,
    host: Host = HOST,
    port: Port = PORT,
) -> None:
    """Check sample posts against sample evidence, away from your own data."""
    from tempfile import TemporaryDirectory

    from claimstream.demo import EVIDENCE, POSTS
    from claimstream.evidence import library
    from claimstream.formats.posts import read_posts
    from claimstream.schemas.events import Arrival
    from claimstream.settings import Settings
    from claimstream.store.database import open_database

    with TemporaryDirectory(prefix="claimstream-demo-") as home:
        settings = Settings(home=home, database_url=None, redis_url=None, search_url=None, public_url=None)
        # An argument would only be merged with the user's own rules, which samples must not fire.
        settings = settings.model_copy(update={"alerts": {}})
        if settings.log_format == "auto":  # a person reads a demo, wherever its errors are sent
            settings = settings.model_copy(update={"log_format": "text"})
        posts = [event.post for event in read_posts(POSTS, settings) if isinstance(event, Arrival)]
        with open_database(settings) as database:
            passages = library.add(database, EVIDENCE).passages
            if serve:
                _stream(database, posts, host, port)
            else:
                _print(database, posts, passages)


def _print(database: "Database", posts: list["Post"], passages: int) -> None:
    from claimstream.checker import Checker
    from claimstream.cli.display import print_results
    from claimstream.evidence.embedding import embed_pending
    from claimstream.models.embedder import Embedder
    from claimstream.monitoring.logs import configure_logs

    configure_logs(database.settings)
    embed_pending(database, Embedder(database.settings), passages)
    with Checker(database.settings) as checker:
        results = checker.check(posts)
    err.print(f"{len(posts)} posts about an invented town, checked against {passages} passages:\n")
    print_results(results)
    err.print("\nTo watch them as a stream: `claimstream demo --serve`.")
    err.print('Next: `claimstream evidence add FILE`, then `claimstream check "a post"`.')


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
