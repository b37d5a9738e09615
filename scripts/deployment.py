"""claimstream's own processes on one database, as an operator would run them."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from claimstream.settings import PREFIX, Settings
from claimstream.store.database import open_database
from claimstream.store.heartbeats import read_heartbeats
from claimstream.store.ledger.ledger import Ledger
from scripts.servers import tied_to_us, wait_for

ROOT = Path(__file__).resolve().parents[1]
DEMO = ROOT / "src" / "claimstream" / "demo"

# The only settings that are taken from the shell. They say what this machine can afford.
_INHERITED = {f"{PREFIX}DECIDER", f"{PREFIX}MODEL_CACHE"}

Process = subprocess.Popen[bytes]


class Deployment:
    """Starts commands with these settings in place of the shell's, and stops them when its block ends."""

    def __init__(self, folder: Path, **settings: Any) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "empty.toml").touch()
        self.folder = folder
        self._settings = {"home": folder / "home", "database_url": None, "redis_url": None, **settings}
        self._logs: dict[Process, Path] = {}

    def __enter__(self) -> Self:
        self.ledger = Ledger(open_database(Settings(**self._settings)))
        return self

    def __exit__(self, *_: object) -> None:
        self.stop(*self._logs)
        self.ledger.database.close()

    def start(
        self, *arguments: object, program: Sequence[str] = ("-m", "claimstream"), **settings: Any
    ) -> Process:
        log = self.folder / f"{len(self._logs):03}-{arguments[0]}.log"
        with log.open("wb") as output:
            process = subprocess.Popen(
                tied_to_us([sys.executable, *program, *map(str, arguments)], signal.SIGKILL),
                env=self._environment(settings),
                cwd=ROOT,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,  # Ctrl-C is for this program, which stops the others in order
            )
        self._logs[process] = log
        return process

    def run(self, *arguments: object, **settings: Any) -> None:
        process = self.start(*arguments, **settings)
        if process.wait():
            raise RuntimeError(f"claimstream {arguments[0]} failed:\n{self.log(process)}")

    def stop(self, *processes: Process) -> None:
        for process in processes:
            process.terminate()
            process.send_signal(signal.SIGCONT)
        for process in processes:
            try:
                process.wait(60)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    def log(self, process: Process) -> str:
        return self._logs[process].read_text()

    def require_running(self, *processes: Process) -> None:
        for process in processes:
            if process.poll() is not None:
                raise RuntimeError(
                    f"{self._logs[process]} ends in exit {process.poll()}:\n{self.log(process)}"
                )

    def wait_until_ready(self, *processes: Process) -> None:
        """Wait for first heartbeats. A worker's comes once its models are downloaded and loaded."""

        def all_beating() -> bool:
            self.require_running(*processes)
            pids = {beat.name.rpartition(":")[2] for beat in read_heartbeats(self.ledger.database)}
            return pids >= {str(process.pid) for process in processes}

        wait_for(all_beating, "the processes to be ready", seconds=1800, pause=0.25)

    def _environment(self, settings: dict[str, Any]) -> dict[str, str]:
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name in _INHERITED or not name.startswith(PREFIX)
        }
        chosen = {"config": self.folder / "empty.toml", **self._settings, **settings}
        return inherited | {
            PREFIX + name.upper(): str(value) for name, value in chosen.items() if value is not None
        }
