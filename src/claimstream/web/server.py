"""Listening, and serving until the process is told to stop."""

import gc
import socket

import uvicorn

from claimstream.errors import UsageError
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.web.alerts import alerting
from claimstream.web.app import create_app
from claimstream.web.guard import is_loopback

_SHUTDOWN_SECONDS = 5


def listen(settings: Settings, host: str, port: int) -> socket.socket:
    """Comes before anything slow, so that a wrong address fails at once. Port 0 takes a free one."""
    if not is_loopback(host) and settings.api_token is None:
        raise UsageError(
            f"On {host or 'every address'}, other machines could read and change everything. "
            "Set CLAIMSTREAM_API_TOKEN to a long secret, such as `openssl rand -hex 24` makes."
        )
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise UsageError(
            f"Cannot listen on {host}:{port}: {reason}. Choose another --host or --port."
        ) from None
    # asyncio sets this only on sockets of its own making. Without it, a reply's body waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def serve(settings: Settings, listener: socket.socket) -> None:
    """A signal ends the requests, and is then raised again for the caller's own handler."""
    with open_database(settings) as database:
        app = create_app(database, is_stopping=lambda: server.should_exit)
        # No access log: a search in a URL can quote a post.
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            server_header=False,
            ws="none",
            lifespan="off",
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        server: uvicorn.Server = uvicorn.Server(config)
        gc.freeze()  # or each full collection stalls a request, to look through all that was imported
        with alerting(database):
            server.run([listener])
