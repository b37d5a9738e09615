from contextlib import suppress
from typing import Annotated

import typer

from claimstream.cli.console import err
from claimstream.cli.embedded import embedded_runner
from claimstream.cli.service import MetricsPort, start_service

app = typer.Typer()


@app.command(rich_help_panel="Results")
def serve(
    host: Annotated[
        str, typer.Option(help="Any but a loopback address needs CLAIMSTREAM_API_TOKEN.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free port.")] = 8000,
    metrics_port: MetricsPort = None,
) -> None:
    """Run the dashboard, the HTTP API and alerts. With no Redis URL, also check the posts."""
    from claimstream.settings import Settings
    from claimstream.web import server

    settings = Settings()
    with server.listen(settings, host, port) as listener, suppress(KeyboardInterrupt):
        start_service(settings, metrics_port)
        with embedded_runner(settings, preload=True):
            err.print(f"The dashboard is at {server.address(listener)}. Ctrl-C stops it.", soft_wrap=True)
            server.serve(settings, listener)
