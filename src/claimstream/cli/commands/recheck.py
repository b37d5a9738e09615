from typing import Annotated

import typer

from claimstream.cli.console import err

app = typer.Typer()


@app.command(rich_help_panel="Operate")
def recheck(
    claim_ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID]...", help="Only these claims. The start of an id will do."),
    ] = None,
    everything: Annotated[
        bool,
        typer.Option(
            "--all", help="Also rerun claims that nothing stored has changed, to search the web again."
        ),
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each changed verdict as a line of JSON.")
    ] = False,
) -> None:
    """Judge stored claims again, as after a change of model. Their history is kept.

    New or removed evidence sets off its own rechecks, unless CLAIMSTREAM_AUTO_RECHECK is false.
    """
    from rich.progress import MofNCompleteColumn, Progress

    from claimstream.checker import recheck as run
    from claimstream.cli.claim_tables import print_reversal
    from claimstream.monitoring.logs import configure_logs
    from claimstream.settings import Settings
    from claimstream.store.claims.history import complete_id
    from claimstream.store.claims.rechecks import count_claims
    from claimstream.store.database import open_database
    from claimstream.store.deployment import require_deployment

    settings = Settings()
    configure_logs(settings)
    with open_database(settings) as database:
        only = {complete_id(database, start) for start in claim_ids or ()}
        if not (total := len(only) or count_claims(database)):
            err.print("There are no claims to recheck.")
            return
        require_deployment(database)
        seen = rerun = changed = 0
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        with Progress(*columns, console=err, transient=True, redirect_stdout=False) as progress:
            bar = progress.add_task("Rechecking", total=total)
            for step in run(database, only, everything):
                seen, rerun, changed = seen + step.claims, rerun + step.rerun, changed + len(step.reversals)
                progress.update(bar, completed=seen)
                for reversal in step.reversals:
                    if as_json:
                        print(reversal.model_dump_json(), flush=True)
                    else:
                        print_reversal(reversal)
    err.print(f"Claims: {seen:,}. Rerun: {rerun:,}. Verdicts changed: {changed:,}.")
