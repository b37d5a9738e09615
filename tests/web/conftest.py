from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from claimstream.web.app import create_app


class Visitor(TestClient):
    """A client of a site, with that site's ledger at hand."""

    def __init__(self, database):
        super().__init__(create_app(database), base_url="http://127.0.0.1:8000")
        self.ledger = Ledger(database)


@pytest.fixture
def visit():
    """Open a site on SQLite, with these settings."""
    with ExitStack() as stack:
        yield lambda **settings: Visitor(stack.enter_context(open_database(Settings(**settings))))


@pytest.fixture
def site(visit):
    return visit()


@pytest.fixture
def either_site(database):
    """Runs the test on SQLite and on Postgres."""
    return Visitor(database)
