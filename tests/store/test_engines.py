"""Postgres, directly and through a real PgBouncer."""

import psycopg
import pytest
from sqlalchemy import text

from claimstream.schemas.events import Arrival, Lane
from claimstream.schemas.posts import Post
from claimstream.settings import Settings
from claimstream.store.database import Database, open_database
from claimstream.store.ledger.ledger import Ledger
from scripts.pgbouncer import PgBouncer
from tests.fixtures.servers import skipping_if_missing

NAMES = ["lock_timeout", "idle_in_transaction_session_timeout", "timezone", "jit"]


@pytest.fixture(params=["direct", "session", "transaction"])
def url(request, postgres_server, postgres_url):
    if request.param == "direct":
        yield postgres_url
        return
    with skipping_if_missing(), PgBouncer(postgres_server, request.param) as pooler:
        pooled = pooler.url(postgres_url)
        # Two transactions at once leave the pooler with two sessions to hand out in turn.
        with psycopg.connect(pooled) as one, psycopg.connect(pooled) as other:
            one.execute("SELECT 1")
            other.execute("SELECT 1")
        yield pooled


def shown(transaction):
    return [transaction.scalar(text(f"SHOW {name}")) for name in NAMES]


def test_every_transaction_has_the_time_outs_that_leases_rely_on(url):
    with Database(Settings(database_url=url, lease_seconds=40)) as database:
        for begin in [database.read, database.write] * 2:
            with begin() as transaction:
                assert shown(transaction) == ["20s", "20s", "UTC", "off"]
        with database.read() as transaction:
            assert transaction.scalar(text("SHOW transaction_isolation")) == "repeatable read"

    with psycopg.connect(url) as another_program:
        assert another_program.execute("SHOW lock_timeout").fetchone() == ("0",)


def test_the_ledger_works_past_the_point_at_which_statements_would_be_prepared(url):
    with open_database(Settings(database_url=url)) as database:
        ledger = Ledger(database)
        for batch in range(8):
            posts = [Post(id=f"{batch}-{number}", text="The dam broke.") for number in range(2)]
            assert ledger.accept([Arrival(post) for post in posts], Lane.LIVE).new == 2

        assert ledger.pending()[Lane.LIVE] == 16


def test_options_in_the_url_outrank_ours(postgres_url):
    settings = Settings(database_url=f"{postgres_url}?options=-c%20lock_timeout%3D7s", lease_seconds=40)

    with Database(settings) as database, database.read() as transaction:
        assert shown(transaction) == ["7s", "20s", "UTC", "off"]
