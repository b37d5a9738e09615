from typing import Annotated

import typer

from claimstream.cli.console import err

app = typer.Typer()


@app.command(rich_help_panel="Operate")
def migrate(
    switch_profile: Annotated[
        bool, typer.Option("--switch-profile", help="Also make the profile that is set now the deployment's.")
    ] = False,
) -> None:
    """Create the tables, or bring them up to date after an upgrade."""
    from claimstream.settings import Settings
    from claimstream.store import deployment
    from claimstream.store.database import Database, schema_revision, upgrade_schema

    with Database(Settings()) as database:
        before = schema_revision(database)
        upgrade_schema(database)
        after = schema_revision(database)
        if before == after:
            err.print(f"{database.name} is up to date (schema {after}).", soft_wrap=True)
        else:
            err.print(f"{database.name} went from {before or 'no tables'} to schema {after}.", soft_wrap=True)
        if switch_profile:
            deployment.switch_profile(database)
            err.print(
                f"The profile is now {database.settings.profile}. "
                "Stored verdicts stand until you run `claimstream recheck`."
            )
