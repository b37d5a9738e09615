import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from claimstream.cli.ages import moment
from claimstream.cli.console import err
from claimstream.cli.embedded import embedded_runner
from claimstream.cli.input_options import IdField, TextField, TimeField
from claimstream.cli.service import MetricsPort, start_service

if TYPE_CHECKING:
    from claimstream.store.ledger.ledger import Ledger

app = typer.Typer()


@app.command(rich_help_panel="Stream")
def ingest(
    kind: Annotated[
        str, typer.Argument(metavar="SOURCE", help="jetstream, mastodon, rss, redis, stdin or replay.")
    ],
    file: Annotated[Path | None, typer.Argument(help="For replay: the file to play.")] = None,
    url: Annotated[
        list[str] | None, typer.Option(help="The server or feed. Repeat it to follow several.")
    ] = None,
    watchlist: Annotated[
        Path | None, typer.Option(help="A TOML file of keywords, hashtags, authors and languages.")
    ] = None,
    since: Annotated[
        datetime | None, typer.Option(parser=moment, metavar="AGE", help="Start this far back, such as 2h.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(help="The name to store the posts under. The default is SOURCE.")
    ] = None,
    stream: Annotated[
        str | None, typer.Option(help="For mastodon: public, hashtag:TAG and others. For redis: the key.")
    ] = None,
    rate: Annotated[
        float | None, typer.Option(min=0.001, help="For replay: posts a second, in place of the file's pace.")
    ] = None,
    loop: Annotated[bool, typer.Option("--loop", help="For replay: start over, with new ids.")] = False,
    text_field: TextField = None,
    id_field: IdField = None,
    time_field: TimeField = None,
    metrics_port: MetricsPort = None,
) -> None:
    """Follow a live source, until it ends or is stopped."""
    from claimstream.producer.ingest import Ingest
    from claimstream.producer.reporting import describe_counts
    from claimstream.producer.sources import open_source
    from claimstream.producer.sources.source import Options
    from claimstream.producer.watchlist import Watchlist
    from claimstream.settings import Settings
    from claimstream.store.database import open_database
    from claimstream.store.ledger.ledger import Ledger

    settings = Settings()
    wanted = Watchlist.load(watchlist) if watchlist else Watchlist()
    name, fields = source or kind.lower(), (text_field, id_field, time_field)
    addresses: list[str | None] = [*dict.fromkeys(url)] if url else [None]
    sources = [
        open_source(kind, Options(name, address, since, stream, rate, file, loop, *fields), settings)
        for address in addresses
    ]
    for author in sorted(wanted.authors):
        sources[0].check_author(author)

    start_service(settings, metrics_port)
    with open_database(settings) as database:
        ledger = Ledger(database)
        run = Ingest(ledger, sources, wanted)
        with suppress(KeyboardInterrupt), embedded_runner(settings):
            with run:
                run.wait()
            if not settings.redis_url:
                _wait_until_checked(ledger)
        err.print(f"{name}: {describe_counts(run.counts)}.")


def _wait_until_checked(ledger: "Ledger") -> None:
    """The source has ended, and in embedded mode its posts have no other process to check them."""
    if waiting := ledger.live_backlog():
        err.print(f"All read. Checking the last {waiting:,}; Ctrl-C leaves them for the next run.")
    while ledger.live_backlog():
        time.sleep(0.5)
