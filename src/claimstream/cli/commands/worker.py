from contextlib import suppress

import typer

from claimstream.cli.service import MetricsPort, start_service

app = typer.Typer()


@app.command(rich_help_panel="Operate")
def worker(metrics_port: MetricsPort = None) -> None:
    """Check the batches that dispatch sends through Redis. Any number of workers may run."""
    from claimstream.settings import Settings

    settings = Settings()
    with suppress(KeyboardInterrupt):
        start_service(settings, metrics_port)
        from claimstream.workers.consumer import run_worker

        run_worker(settings)
