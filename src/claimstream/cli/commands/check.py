from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from claimstream.cli import input_options as options
from claimstream.cli.console import say
from claimstream.errors import InputError, UsageError

if TYPE_CHECKING:
    from claimstream.schemas.events import Event
    from claimstream.schemas.posts import Post
    from claimstream.settings import Settings

app = typer.Typer()

_BATCH = 64


@app.command(rich_help_panel="Check")
def check(
    texts: Annotated[list[str] | None, typer.Argument(metavar="[TEXT]...", help="Posts to check.")] = None,
    file: Annotated[
        Path | None, typer.Option("--input", metavar="FILE", help="A file of posts, or - for standard input.")
    ] = None,
    as_claims: Annotated[
        bool, typer.Option("--as-claims", help="Take each text as a finished English claim.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON result a line.")] = False,
    as_of: options.AsOfFlag = None,
    text_field: options.TextFields = None,
    id_field: options.IdField = None,
    time_field: options.TimeField = None,
    author_field: options.AuthorField = None,
    encoding: options.Encoding = None,
    date_order: options.DateOrderFlag = None,
) -> None:
    """Check posts and print the verdicts, storing nothing."""
    from claimstream.checker import Checker
    from claimstream.cli.backfill_run import find_inputs
    from claimstream.cli.display import print_results
    from claimstream.formats.post_fields import Overrides
    from claimstream.formats.posts import read_posts
    from claimstream.monitoring.logs import configure_logs
    from claimstream.schemas.posts import Post

    if not texts and not file:
        raise UsageError('Give a post to check, as in `claimstream check "…"`, or a file with --input.')
    settings = options.input_settings(encoding, date_order)
    configure_logs(settings)
    day = options.read_as_of(as_of)
    if texts and day == "post":
        raise UsageError("--as-of post needs posts with times. Give them with --input, or give a date.")

    def posts() -> Iterator[Post]:
        for number, text in enumerate(texts or [], 1):
            yield Post(id=str(number), text=text, as_of=None if day == "post" else day)
        overrides = Overrides(
            tuple(text_field or ()), id_field, time_field, as_of=day, author_field=author_field
        )
        for found in find_inputs([file]) if file else ():
            yield from _without_rejects(read_posts(found.path, settings, overrides, say))

    waiting = posts()
    batch = list(islice(waiting, _BATCH))  # before the models load, so that a bad file is refused at once
    if not batch:
        raise InputError(f"{file} holds no post that could be checked.")
    _warn_of_missing_evidence(settings)
    with Checker(settings) as checker:
        while batch:
            results = checker.check(batch, as_claims=as_claims)
            if as_json:
                print(*(result.model_dump_json() for result in results), sep="\n", flush=True)
            else:
                print_results(results)
            batch = list(islice(waiting, _BATCH))


def _without_rejects(events: Iterable["Event"]) -> Iterator["Post"]:
    from claimstream.schemas.events import Arrival, Reject

    rejects = 0
    for event in events:
        if isinstance(event, Arrival):
            yield event.post
        elif isinstance(event, Reject):
            rejects += 1
            say(f"Rejected {event}")
    if rejects:
        say(f"{rejects:,} rejected.")


def _warn_of_missing_evidence(settings: "Settings") -> None:
    from claimstream.store.database import open_database
    from claimstream.store.evidence.items import count_evidence

    with open_database(settings) as database:
        counts = count_evidence(database)
    if not (counts.passages or counts.fact_checks or settings.search_url):
        say("Warning: there is no evidence, so no claim can be settled. `claimstream evidence add` adds it.")
    elif counts.unembedded:
        say(f"Warning: {counts.unembedded:,} pieces of evidence are not indexed yet, and are left out.")
