from pathlib import Path
from typing import Annotated

import typer

from claimstream.cli import result_filters as filters
from claimstream.cli.console import say
from claimstream.cli.input_options import Encoding, input_settings
from claimstream.errors import UsageError
from claimstream.printing import counted

app = typer.Typer()
audit = typer.Typer(no_args_is_help=True, help="Measure how much of a collection is false, from a sample.")
app.add_typer(audit, name="audit", rich_help_panel="Results")


@audit.command()
def sample(
    size: Annotated[int, typer.Option(metavar="N", min=1, max=100_000, help="How many posts to draw.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.csv", dir_okay=False, help="The coders' sheet.")
    ],
    seed: Annotated[
        int, typer.Option(metavar="S", min=0, max=2**63 - 1, help="The same seed draws the same posts.")
    ] = 0,
    since: filters.Since = None,
    until: filters.Until = None,
    source: filters.Source = None,
    verdict: filters.VerdictFlag = None,
    status: filters.StatusFlag = None,
) -> None:
    """Draw a blind sample of posts, for coders to label yes or no."""
    from claimstream.audit.sampling import write_sample
    from claimstream.schemas.audits import Stratum
    from claimstream.schemas.ledger import ResultFilter
    from claimstream.settings import Settings
    from claimstream.store.audits import count_pruned
    from claimstream.store.database import open_database

    filters.require_order(since, until)
    if output.suffix.lower() != ".csv":
        raise UsageError("The sheet is CSV, so end its name in .csv. Coders may save it as xlsx.")
    only = ResultFilter(since=since, until=until, source=source, verdict=verdict, status=status)
    with open_database(Settings()) as database:
        drawn = write_sample(database, only, size, seed, output)
        pruned = count_pruned(database)
    posts = counted(sum(drawn.sizes.values()), "post")
    say(f"Wrote {len(drawn.drawn):,} of {posts} to {output}, with seed {seed}.")
    say("Have each coder write yes or no under `label` in a copy. Then run `claimstream audit estimate`.")
    if unchecked := drawn.sizes.get(Stratum.UNCHECKED):
        say(f"Pending, failed or in an unsupported language, and sampled too: {unchecked:,}.")
    if pruned:
        say(
            f"Warning: retention has pruned {counted(pruned, 'live post')}, those with no claim first. "
            "A sample of the days that it reached stands only for the posts that are left."
        )


@audit.command()
def estimate(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="One sheet a coder: CSV or xlsx.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    figure: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Draw it as PDF, SVG, PNG or EPS.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Give the share of all the posts that is yes, with its 95% interval."""
    from claimstream.audit.estimating import estimate_from
    from claimstream.cli.audit_report import print_estimate, warnings_about
    from claimstream.store.database import open_database

    with open_database(input_settings(encoding, None)) as database:
        found = estimate_from(database, files)
    if figure:
        from claimstream.audit.figure import draw_figure

        draw_figure(found, figure)
    if as_json:
        print(found.model_dump_json())
    else:
        print_estimate(found)
    for warning in warnings_about(found):
        say(warning)
