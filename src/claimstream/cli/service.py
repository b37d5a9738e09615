"""What every long-running command sets up first."""

import os
import signal
import sys
import threading
from functools import cache
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from claimstream.settings import Settings

MetricsPort = Annotated[
    int | None, typer.Option(min=1, max=65535, help="Serve Prometheus metrics on this port.")
]


def start_service(settings: "Settings", metrics_port: int | None = None) -> None:
    """Set up logs and the metrics port, and make SIGTERM raise `KeyboardInterrupt`, as Ctrl-C does."""
    from claimstream.monitoring.gauges import LEDGER
    from claimstream.monitoring.logs import configure_logs
    from claimstream.monitoring.metrics import serve_metrics
    from claimstream.store.database import open_database
    from claimstream.store.ledger.summary import read_summary

    configure_logs(settings)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    database = cache(lambda: open_database(settings))  # at the first scrape, which may never come
    LEDGER.read_summary = lambda: read_summary(database())
    if port := metrics_port or settings.metrics_port:
        serve_metrics(settings.metrics_host, port)


def abandon_stuck_threads(exit_code: int) -> None:
    """Exit now if a model outlasted the stop. Its batch was handed back, and Python would wait for it."""
    crew = sys.modules.get("claimstream.queues.crew")  # most commands never pay for importing it
    if crew and any(thread.name == crew.THREAD_NAME for thread in threading.enumerate()):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(exit_code)
