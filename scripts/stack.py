"""The services of docker-compose.yml but Grafana, from local programs on loopback. Ctrl-C stops them all.

The data is thrown away at the end. The logs stay until the next start.
"""

import argparse
import signal
import socket
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from scripts.deployment import DEMO, ROOT, Deployment
from scripts.servers import MissingProgramError, Postgres, Prometheus, Redis, free_port, wait_for

QUERY = "sum by (verdict) (rate(claimstream_verdicts_total[30s]))"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--rate", type=float, default=2, help="demo posts a second")
    parser.add_argument("--web-port", type=int, help="8000 if it is free")
    parser.add_argument("--prometheus-port", type=int, help="9090 if it is free")
    parser.add_argument("--logs", type=Path, default=ROOT / ".stack")
    options = parser.parse_args()

    for stop_signal in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop_signal, _stop_once)
    try:
        with suppress(KeyboardInterrupt):
            _run(options)
    except (MissingProgramError, RuntimeError) as error:
        sys.exit(f"Error: {error}")
    print("Stopped.")


def _run(options: argparse.Namespace) -> None:
    web_port = options.web_port or _port_or_another(8000)
    commands = [
        ("producer", ["ingest", "replay", DEMO / "posts.jsonl", "--rate", options.rate, "--loop"]),
        ("web", ["serve", "--port", web_port]),
        ("dispatch", ["dispatch"]),
        *[("worker", ["worker"])] * options.workers,
    ]
    metrics_ports = [free_port() for _ in commands]
    targets = {port: service for port, (service, _) in zip(metrics_ports, commands, strict=True)}
    for old_log in options.logs.glob("[0-9][0-9][0-9]-*.log"):
        old_log.unlink()

    with (
        tempfile.TemporaryDirectory() as home,
        Postgres() as postgres,
        Redis() as redis,
        Prometheus(targets, options.prometheus_port or _port_or_another(9090)) as prometheus,
        Deployment(options.logs, home=home, database_url=postgres.url(), redis_url=redis.url) as deployment,
    ):
        print(f"Starting. The first run downloads the models. Logs: {options.logs}", flush=True)
        deployment.run("evidence", "add", DEMO / "evidence.jsonl", DEMO / "documents")
        processes = [
            deployment.start(*arguments, metrics_port=port)
            for port, (_, arguments) in zip(metrics_ports, commands, strict=True)
        ]

        def verdicts_flow() -> bool:
            deployment.require_running(*processes)
            return any(prometheus.query(QUERY))

        wait_for(verdicts_flow, "the first verdicts", seconds=1800, pause=1)
        print(
            "Verdicts are flowing. Ctrl-C stops everything.",
            f"  Dashboard   http://127.0.0.1:{web_port}",
            f"  Prometheus  {prometheus.url}   try: {QUERY}",
            f"  Commands    export CLAIMSTREAM_DATABASE_URL={postgres.url()}",
            f"              export CLAIMSTREAM_REDIS_URL={redis.url}",
            sep="\n",
            flush=True,
        )
        while True:
            deployment.require_running(*processes)
            time.sleep(1)


def _stop_once(*_: object) -> None:
    # A second Ctrl-C, or make passing on the first, would cut the clean-up short and strand the servers.
    for stop_signal in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop_signal, signal.SIG_IGN)
    raise KeyboardInterrupt


def _port_or_another(port: int) -> int:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return free_port()
    return port


if __name__ == "__main__":
    main()
