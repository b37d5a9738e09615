"""The site on a real socket, and a real browser to look at it."""

import re
import socket
import threading
from contextlib import contextmanager

import uvicorn
from playwright.sync_api import sync_playwright

from claimstream.web.app import create_app
from scripts.servers import find_program, wait_for

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]


@contextmanager
def serving(database):
    """Yields the site's address. Nothing checks its posts."""
    app = create_app(database, is_stopping=lambda: server.should_exit)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, ws="none", lifespan="off"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


def dashboard_address(deployment, process):
    """Where a command that was given `--port 0` says that it listens."""

    def said():
        deployment.require_running(process)
        return re.search(r"http://[\d.]+:\d+", deployment.log(process))

    return wait_for(said, "the dashboard to listen")[0]


@contextmanager
def chromium():
    program = find_program("chromium", "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()
