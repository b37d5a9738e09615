"""A throwaway PgBouncer in front of a throwaway Postgres."""

from typing import Literal

import psycopg

from scripts.servers import Postgres, Server, find_program


class PgBouncer(Server):
    def __init__(self, postgres: Postgres, mode: Literal["session", "transaction"]) -> None:
        super().__init__()
        self._postgres = postgres
        self._mode = mode

    def url(self, direct_url: str) -> str:
        """The same database, through the pooler."""
        return direct_url.replace(f":{self._postgres.port}/", f":{self.port}/")

    def _prepare(self) -> None:
        self._leave_root()
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={self._postgres.port} user=claimstream",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {self.port}",
            "unix_socket_dir =",
            "auth_type = any",
            f"pool_mode = {self._mode}",
            "server_round_robin = 1",  # so that a client really meets several sessions
        ]
        (self.folder / "pgbouncer.ini").write_text("\n".join(lines) + "\n")

    def _command(self) -> list[str]:
        return [find_program("pgbouncer", "pgbouncer"), "pgbouncer.ini"]

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url(self._postgres.url())).close()
        except psycopg.OperationalError:
            return False
        return True
