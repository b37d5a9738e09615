"""The dashboard's flags, and running it, for `serve` and `demo --serve`."""

from contextlib import AbstractContextManager, nullcontext, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from claimstream.cli.console import err
from claimstream.cli.embedded import embedded_runner
from claimstream.cli.service import start_service

if TYPE_CHECKING:
    from claimstream.settings import Settings

HOST, PORT = "127.0.0.1", 8000

Host = Annotated[str, typer.Option(help="Any but a loopback address needs CLAIMSTREAM_API_TOKEN.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free port.")]


def run_dashboard(
    settings: "Settings",
    host: str,
    port: int,
    *,
    metrics_port: int | None = None,
    beside: AbstractContextManager[object] | None = None,
    open_browser: bool = False,
) -> None:
    """Until Ctrl-C or SIGTERM. `beside` is entered for as long as the dashboard runs."""
    import threading
    import webbrowser

    from claimstream.web import server

    with server.listen(settings, host, port) as listener, suppress(KeyboardInterrupt):
        start_service(settings, metrics_port)
        with embedded_runner(settings, preload=True), beside or nullcontext():
            address = server.address(listener)
            err.print(f"The dashboard is at {address} (Ctrl-C stops it).", soft_wrap=True)
            if open_browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.serve(settings, listener)
