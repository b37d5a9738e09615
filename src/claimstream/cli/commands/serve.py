import typer

from claimstream.cli.dashboard import HOST, PORT, Host, Port, run_dashboard
from claimstream.cli.service import MetricsPort

app = typer.Typer()


@app.command(rich_help_panel="Results")
def serve(host: Host = HOST, port: Port = PORT, metrics_port: MetricsPort = None) -> None:
    """Run the dashboard, the HTTP API and alerts. With no Redis URL, also check the posts."""
    from claimstream.settings import Settings

    run_dashboard(Settings(), host, port, metrics_port=metrics_port)
