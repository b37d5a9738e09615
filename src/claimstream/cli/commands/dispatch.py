from contextlib import suppress

import typer

from claimstream.cli.service import MetricsPort, start_service

app = typer.Typer()


@app.command(rich_help_panel="Operate")
def dispatch(metrics_port: MetricsPort = None) -> None:
    """Send pending posts to the workers through Redis. Any number of dispatchers may run."""
    from claimstream.settings import Settings

    settings = Settings()
    with suppress(KeyboardInterrupt):
        start_service(settings, metrics_port)
        from claimstream.producer.dispatch import run_dispatch

        run_dispatch(settings)
