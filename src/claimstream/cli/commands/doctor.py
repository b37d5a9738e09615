from typing import Annotated

import typer
from rich.text import Text

from claimstream.cli.console import out

app = typer.Typer()

_STYLES = {"ok": "green", "warning": "yellow", "fault": "bold red"}


@app.command(rich_help_panel="Operate")
def doctor(
    models: Annotated[
        bool, typer.Option(help="Load and run the models, downloading any that are missing.")
    ] = True,
) -> None:
    """Check the set-up: settings, disk, database, Redis, evidence, device and models. Exits 1 on a fault."""
    from claimstream.monitoring.logs import configure_logs
    from claimstream.settings import Settings
    from claimstream.workers.diagnosis import Health, diagnose

    settings = Settings()
    configure_logs(settings)
    faulty = False
    for diagnosis in diagnose(settings, load_models=models):
        health = Text(f"{diagnosis.health:<8}", _STYLES[diagnosis.health])
        out.print(health, f"{diagnosis.subject:<9}", diagnosis.detail, soft_wrap=True)
        faulty |= diagnosis.health is Health.FAULT
    raise typer.Exit(int(faulty))
