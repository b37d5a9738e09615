from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from claimstream.cli import input_options as options
from claimstream.cli.console import say
from claimstream.cli.embedded import embedded_runner
from claimstream.cli.service import MetricsPort, start_service
from claimstream.errors import ClaimstreamError

app = typer.Typer()


@app.command(rich_help_panel="Stream")
def backfill(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Files or folders of posts, or - for standard input."),
    ],
    text_field: options.TextFields = None,
    id_field: options.IdField = None,
    time_field: options.TimeField = None,
    author_field: options.AuthorField = None,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="The posts' source, in place of the file's name.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Read only the first N posts.")
    ] = None,
    encoding: options.Encoding = None,
    date_order: options.DateOrderFlag = None,
    as_of: options.AsOfFlag = None,
    detach: Annotated[bool, typer.Option("--detach", help="Return once the posts are accepted.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would be read and estimate the time; store nothing.")
    ] = False,
    metrics_port: MetricsPort = None,
) -> None:
    """Check files of posts, and store the results. Running it again adds nothing, and resumes.

    Reads CSV, TSV, JSON, JSONL, Parquet, xlsx, plain text and feeds, also compressed, WhatsApp chats,
    Zeeschuimer captures, and archives from X, Reddit, Telegram, Bluesky, Mastodon, YouTube and TikTok.
    """
    from claimstream.cli.backfill_preview import preview
    from claimstream.cli.backfill_run import Faults, accept_files, find_inputs, wait_for_posts
    from claimstream.formats.post_fields import Overrides
    from claimstream.producer.backfill import Backfill
    from claimstream.store.database import open_database
    from claimstream.store.ledger.ledger import Ledger

    settings = options.input_settings(encoding, date_order)
    overrides = Overrides(
        tuple(text_field or ()), id_field, time_field, source, options.read_as_of(as_of), author_field
    )
    inputs = find_inputs(files)
    start_service(settings, metrics_port)
    if dry_run:
        preview(inputs, settings, overrides, limit)
        return

    faults = Faults(inputs)
    try:
        with open_database(settings) as database, nullcontext() if detach else embedded_runner(settings):
            run = Backfill(Ledger(database), overrides, limit)
            accept_files(run, inputs, faults)
            if not detach:
                wait_for_posts(run, database)
    except KeyboardInterrupt:
        raise ClaimstreamError("Stopped before the end. Run the same command again to resume.") from None
    faults.raise_any()
    if detach and not settings.redis_url:
        say("The posts wait until `claimstream serve`, `ingest` or a backfill without --detach is running.")
