import base64
import shutil
import threading
from contextlib import ExitStack
from http.server import HTTPServer

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from claimstream.web.app import create_app
from tests.fixtures.servers import skipping_if_missing
from tests.web.receiving import KEY, Hook
from tests.web.serving import chromium

PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)


class Visitor(TestClient):
    """A client of a site, with that site's ledger at hand."""

    def __init__(self, database):
        super().__init__(create_app(database), base_url="http://127.0.0.1:8000")
        self.ledger = Ledger(database)


@pytest.fixture
def visit(home, migrated_sqlite):
    """Open a site on SQLite, with these settings."""
    if not home.exists():
        shutil.copytree(migrated_sqlite, home)
    with ExitStack() as stack:
        yield lambda **settings: Visitor(stack.enter_context(open_database(Settings(**settings))))


@pytest.fixture
def site(visit):
    return visit()


@pytest.fixture
def either_site(database):
    """Runs the test on SQLite and on Postgres."""
    return Visitor(database)


@pytest.fixture
def receiver():
    with HTTPServer(("127.0.0.1", 0), Hook) as server:
        server.requests, server.status = [], 204
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def watched(visit, receiver):
    def open_site(database_url=None, **rule):
        secret = f"whsec_{base64.b64encode(KEY).decode()}"
        rule = {"url": f"http://127.0.0.1:{receiver.server_port}/hush", "secret": secret, "spread": 3, **rule}
        return visit(alerts={"desk": rule}, public_url="https://facts.test", database_url=database_url)

    return open_site


@pytest.fixture(scope="module")
def browser():
    with ExitStack() as stack:
        with skipping_if_missing():
            started = stack.enter_context(chromium())
        yield started


@pytest.fixture
def page(browser):
    """Fails the test if a script fails, or the content security policy blocks anything."""
    faults = []
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        yield page
    assert faults == []
