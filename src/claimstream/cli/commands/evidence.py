"""`evidence add`, `list`, `remove`, `follow` and `reindex`."""

import time
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Annotated

import typer

from claimstream.cli.console import err
from claimstream.cli.input_options import DateOrderFlag, Encoding, input_settings
from claimstream.cli.service import start_service
from claimstream.errors import ClaimstreamError, InputError, UnavailableError, UsageError

app = typer.Typer()
group = typer.Typer(no_args_is_help=True, help="Manage the passages and fact-checks that verdicts rest on.")
app.add_typer(group, name="evidence", rich_help_panel="Check")

_LOOK_FOR_DUE_URLS_SECONDS = 20


@group.command()
def add(
    targets: Annotated[list[str], typer.Argument(metavar="PATH|URL...", show_default=False)],
    text_field: Annotated[str | None, typer.Option(help="The column that holds each passage.")] = None,
    encoding: Encoding = None,
    date_order: DateOrderFlag = None,
) -> None:
    """Add files, folders, pages, feeds, sitemaps or wiki dumps. Adding one again brings it up to date."""
    from claimstream.cli.evidence_forecast import print_forecast
    from claimstream.cli.evidence_report import Reporter
    from claimstream.cli.finishing import follow_up_evidence
    from claimstream.evidence import library
    from claimstream.evidence.web.fetching import SiteUnavailableError
    from claimstream.store.database import open_database

    failures: list[ClaimstreamError] = []
    with open_database(input_settings(encoding, date_order)) as database, Reporter() as report:
        listener = replace(report.listener, forecast=partial(print_forecast, settings=database.settings))
        for target in targets:
            try:
                report.outcome(target, library.add(database, target, listener, text_field))
            except (InputError, SiteUnavailableError) as error:
                report.outcome(target, error)
                failures.append(error)
        if len(failures) < len(targets):
            report.embed(database)
            follow_up_evidence(database)
    if failures:
        raise typer.Exit(max(error.exit_code for error in failures))


@group.command("list")
def list_(
    name: Annotated[str | None, typer.Argument(help="Show the items of this file or URL.")] = None,
    items: Annotated[bool, typer.Option("--items", help="Show every passage and fact-check.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a line.")] = False,
) -> None:
    """Show the files and URLs that were added, or their passages and fact-checks."""
    from claimstream.cli.evidence_listing import print_items, print_origins
    from claimstream.evidence.library import origin_name, outdated
    from claimstream.settings import Settings
    from claimstream.store.database import open_database
    from claimstream.store.evidence.items import count_evidence
    from claimstream.store.evidence.origins import list_items, list_origins

    with open_database(Settings()) as database:
        origin = origin_name(database, name) if name else None
        if name and not origin:
            raise InputError(f"{name} was never added. `claimstream evidence list` shows what was.")
        if origin or items:
            print_items(list_items(database, origin), as_json)
        else:
            print_origins(list_origins(database), outdated(database), count_evidence(database), as_json)


@group.command()
def remove(
    targets: Annotated[list[str], typer.Argument(metavar="PATH|URL|ID...", show_default=False)],
) -> None:
    """Remove what a file, folder or URL gave, or one item by its id. The history keeps its citations."""
    from claimstream.cli.finishing import follow_up_evidence
    from claimstream.evidence import library
    from claimstream.settings import Settings
    from claimstream.store.database import open_database

    with open_database(Settings()) as database:
        for target in targets:
            err.print(f"{target}: removed {library.remove(database, target):,}.", soft_wrap=True)
        follow_up_evidence(database)


@group.command()
def follow(
    urls: Annotated[list[str] | None, typer.Argument(metavar="[URL]...", show_default=False)] = None,
    starter: Annotated[
        bool, typer.Option("--starter", help="Follow fact-checkers' and official feeds.")
    ] = False,
    once: Annotated[bool, typer.Option("--once", help="Read each URL now, and stop.")] = False,
) -> None:
    """Put URLs on the followed list, and keep the whole list current until stopped."""
    from claimstream.cli.evidence_report import Reporter
    from claimstream.cli.finishing import finish_rechecks
    from claimstream.evidence.web.fetching import parse_url
    from claimstream.evidence.web.following import check_each, starter_feeds
    from claimstream.settings import Settings
    from claimstream.store.database import open_database
    from claimstream.store.evidence import follows

    settings = Settings()
    new = [*(urls or ()), *(starter_feeds() if starter else ())]
    for url in new:
        parse_url(url)
    start_service(settings)
    with open_database(settings) as database, Reporter() as report, suppress(KeyboardInterrupt):
        follows.follow(database, new)
        if not follows.followed_urls(database):
            raise UsageError("No URL is followed yet. Name one, or begin with --starter.")
        interval = timedelta(seconds=0 if once else settings.follow_seconds)
        while True:
            try:
                due = follows.followed_urls(database, interval)
                for url, outcome in check_each(database, due, report.listener):
                    report.outcome(url, outcome)
                    report.embed(database)
                finish_rechecks(database)
            except UnavailableError as error:  # the database or the hub, which may be back soon
                if once:
                    raise
                report.outcome("", error)
            if once:
                raise typer.Exit(1 if report.failures else 0)
            time.sleep(min(_LOOK_FOR_DUE_URLS_SECONDS, settings.follow_seconds))


@group.command()
def reindex() -> None:
    """Index and mark all evidence with the models that the settings now name. Stop the workers first."""
    from claimstream.cli.evidence_report import Reporter
    from claimstream.models.embedder import Embedder
    from claimstream.settings import Settings
    from claimstream.store.database import open_database
    from claimstream.store.evidence.items import forget_marks, switch_embedder

    settings = Settings()
    with open_database(settings) as database, Reporter() as report:
        # Tried before any vector is dropped, so that a misspelt name costs nothing.
        embedder = Embedder(settings)
        embedder.embed(["A first sentence."])
        switch_embedder(database)
        forget_marks(database)
        report.embed(database, embedder)
    err.print(f"All evidence is indexed with {settings.embedder_name}.", soft_wrap=True)
