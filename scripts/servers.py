"""Throwaway servers on free loopback ports, for the tests, the benchmarks and the local stack.

with Postgres() as postgres, Redis() as redis:
    print(postgres.create_database(), redis.url)
"""

import json
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self, TypeVar

import httpx
import psycopg
import redis

T = TypeVar("T")


class MissingProgramError(Exception):
    def __init__(self, program: str, package: str) -> None:
        super().__init__(f"{program} is not installed. On Debian or Ubuntu: apt-get install {package}")


def find_program(name: str, package: str) -> str:
    # Debian keeps Postgres's server programs off the PATH, and PgBouncer off all but root's.
    newest_first = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(
        name, path=os.pathsep.join([*os.get_exec_path(), *map(str, newest_first), "/usr/sbin"])
    )
    if not found:
        raise MissingProgramError(name, package)
    return found


def tied_to_us(command: list[str], stop_signal: signal.Signals) -> list[str]:
    """On Linux the command gets this signal when we die, so that a killed test run strands nothing."""
    setpriv = shutil.which("setpriv")
    return [setpriv, f"--pdeathsig={stop_signal.name}", *command] if setpriv else command


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for(condition: Callable[[], T | None], what: str, seconds: float = 120, pause: float = 0.1) -> T:
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds:g} s for {what}.")
        time.sleep(pause)
    return value


class Server(ABC):
    """A child process with its own port and folder. Both outlast a `stop()`, so `start()` is a restart."""

    stop_signal = signal.SIGTERM

    def __init__(self, port: int | None = None) -> None:
        self.port = port or free_port()
        self._account: dict[str, Any] = {}

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix=f"claimstream-{type(self).__name__.lower()}-"))
        try:
            self._prepare()
            self.start()
        except BaseException:
            shutil.rmtree(self.folder)
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        log = self.folder / "server.log"
        with log.open("ab") as output:
            # A session of its own keeps Ctrl-C from reaching the server before its clients have stopped.
            self.process = subprocess.Popen(
                tied_to_us(self._command(), self.stop_signal),
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                **self._account,
            )
        try:
            wait_for(lambda: self.process.poll() is not None or self._answers(), type(self).__name__)
        except BaseException:
            self.stop()
            raise
        if self.process.poll() is not None:
            raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()[-2000:]}")

    def stop(self) -> None:
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def _leave_root(self) -> None:
        """For a server that refuses to run as root."""
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def _prepare(self) -> None:  # noqa: B027
        """Fill the folder, before the first start."""

    @abstractmethod
    def _command(self) -> list[str]: ...

    @abstractmethod
    def _answers(self) -> bool: ...


class Redis(Server):
    """Keeps nothing on disk, so a restart empties it."""

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def flush(self) -> None:
        with redis.Redis.from_url(self.url) as client:
            client.flushall()

    def _command(self) -> list[str]:
        program = find_program("redis-server", "redis-server")
        return [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def _answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.ConnectionError:
            return False


class Postgres(Server):
    """Skips `fsync` unless it is `durable`, which a benchmark must ask for."""

    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave

    def __init__(self, port: int | None = None, *, durable: bool = False) -> None:
        super().__init__(port)
        self._durable = durable

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://claimstream@127.0.0.1:{self.port}/{database}"

    def create_database(self, copy_of: str = "template1") -> str:
        """The URL of a new database: an empty one, or a copy of one that nobody is connected to."""
        name = f"claimstream_{uuid.uuid4().hex[:12]}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {copy_of.rpartition('/')[2]}")
        return self.url(name)

    def drop_database(self, url: str) -> None:
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _execute(self, statement: str) -> None:
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def _prepare(self) -> None:
        initdb = find_program("initdb", "postgresql")
        self._leave_root()
        options = ["--username=claimstream", "--auth=trust", "--encoding=UTF8", "--no-sync"]
        subprocess.run(
            [initdb, *options, "--locale=C.UTF-8", "data"],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            check=True,
            **self._account,
        )

    def _command(self) -> list[str]:
        return [
            find_program("postgres", "postgresql"),
            *("-D", "data", "-h", "127.0.0.1", "-p", str(self.port)),
            "--unix_socket_directories=",
            f"--fsync={'on' if self._durable else 'off'}",
        ]

    def _answers(self) -> bool:
        try:
            self._execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True


class Prometheus(Server):
    """Scrapes these services' loopback ports every second, with the alert rules that compose uses."""

    def __init__(self, targets: Mapping[int, str], port: int | None = None) -> None:
        super().__init__(port)
        self._targets = targets

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def query(self, expression: str) -> list[float]:
        """The present value of each series that the expression gives."""
        answer = httpx.get(f"{self.url}/api/v1/query", params={"query": expression}, trust_env=False)
        return [float(series["value"][1]) for series in answer.raise_for_status().json()["data"]["result"]]

    def _prepare(self) -> None:
        targets = [
            {"targets": [f"127.0.0.1:{port}"], "labels": {"service": service}}
            for port, service in self._targets.items()
        ]
        configuration = {
            "global": {"scrape_interval": "1s", "evaluation_interval": "15s"},
            "rule_files": [str(Path(__file__).resolve().parents[1] / "monitoring" / "alerts.yml")],
            "scrape_configs": [{"job_name": "claimstream", "static_configs": targets}],
        }
        (self.folder / "prometheus.yml").write_text(json.dumps(configuration))  # JSON is YAML

    def _command(self) -> list[str]:
        return [
            find_program("prometheus", "prometheus"),
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
            f"--web.listen-address=127.0.0.1:{self.port}",
        ]

    def _answers(self) -> bool:
        try:
            return httpx.get(f"{self.url}/-/ready", trust_env=False).is_success
        except httpx.TransportError:
            return False
