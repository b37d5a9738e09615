import shutil
import socket
import sqlite3
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from alembic import command
from sqlalchemy import select, text

from claimstream.errors import ClaimstreamError, UnavailableError, UsageError
from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import Change, ChangeKind
from claimstream.settings import Settings
from claimstream.store import migrations
from claimstream.store.changes import changes_after, latest_change
from claimstream.store.database import Database, open_database, retried, schema_revision, upgrade_schema
from claimstream.store.deployment import require_deployment, switch_profile
from claimstream.store.heartbeats import beat, sign_off
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.tables import claims, posts
from scripts.servers import wait_for
from tests.store.scenes import arrival, checked, states, take


def test_the_migrations_give_exactly_the_declared_tables(database):
    with database.write() as transaction:
        command.check(migrations.alembic_config(transaction.connection))
    assert schema_revision(database) == migrations.latest_revision()


def test_many_first_users_create_the_tables_once(database_url):
    def first_use(_):
        with open_database(Settings(database_url=database_url)) as database:
            require_deployment(database)
            return schema_revision(database)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(first_use, range(4))) == [migrations.latest_revision()] * 4


def test_a_schema_from_a_newer_release_is_refused(database):
    with database.write() as transaction:
        transaction.execute(text(f"UPDATE {migrations.VERSION_TABLE} SET version_num = '9999'"))
    with pytest.raises(ClaimstreamError, match="newer claimstream"):
        open_database(database.settings)
    with pytest.raises(ClaimstreamError, match="newer claimstream"):
        upgrade_schema(database)


def test_an_older_schema_migrates_itself_on_sqlite_and_waits_for_migrate_on_postgres(
    database, tmp_path, monkeypatch
):
    folder = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
    (folder / "versions" / "9000_next.py").write_text(
        f"revision = '9000'\ndown_revision = '{migrations.latest_revision()}'\ndef upgrade(): pass\n"
    )
    monkeypatch.setattr(migrations, "FOLDER", folder)
    if database.is_postgres:
        with pytest.raises(ClaimstreamError, match="run `claimstream migrate`"):
            open_database(database.settings)
        upgrade_schema(database)
    with open_database(database.settings) as reopened:
        assert schema_revision(reopened) == "9000"


def test_another_programs_tables_are_left_alone(database_url):
    settings = Settings(database_url=database_url)
    with Database(settings) as database, database.write() as transaction:
        transaction.execute(text("CREATE TABLE posts (title text)"))
    with pytest.raises(ClaimstreamError, match=r"another program's tables \(posts\)"):
        open_database(settings)


@pytest.mark.parametrize(
    ("url", "error"),
    [
        ("postgresql://ann:hunter2@127.0.0.1:{port}/db", UnavailableError),
        (" POSTGRES://ann@127.0.0.1:{port}/db?password=hunter2 ", UnavailableError),
        ("postgresql://ann:x@hunter2@127.0.0.1:{port}/db", UsageError),
        ("postgresql://ann:hunter2", UsageError),
        ("postgresql://ann:hunter2@127.0.0.1:{port}/db?colour=red", UsageError),
        ("mysql://ann:hunter2@127.0.0.1:{port}/db", UsageError),
        ("hunter2", UsageError),
        ("sqlite://", UsageError),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, error):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings = Settings(database_url=url.format(port=deaf.getsockname()[1]))
        with pytest.raises(error, match="CLAIMSTREAM_DATABASE_URL") as raised:
            open_database(settings)
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))


def test_a_database_that_cannot_hold_every_character_is_refused(postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE narrow ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    with pytest.raises(ClaimstreamError, match="encoded as LATIN1"):
        open_database(Settings(database_url=postgres_url.rpartition("/")[0] + "/narrow"))


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "posts.csv").write_text("id,text\n" * 200)
    with pytest.raises(UnavailableError, match=r"posts\.csv: file is not a database"):
        open_database(Settings(database_url=f"sqlite:///{tmp_path}/posts.csv"))


def test_a_failed_statement_does_not_quote_the_row(database):
    row = {"id": "1", "text": "zanzibar"}
    with pytest.raises(RuntimeError, match="first_seen_at") as raised, database.write() as transaction:
        transaction.execute(claims.insert(), row)
    assert row["text"] not in "".join(traceback.format_exception(raised.value))


def test_a_transaction_that_fails_leaves_no_counts_and_no_gap_in_the_change_log(database):
    with pytest.raises(KeyError), database.write() as transaction:  # noqa: PT012
        transaction.log(ChangeKind.PASSAGE, ["lost"])
        transaction.count("accepted")
        raise KeyError
    with database.write() as transaction:
        transaction.log(ChangeKind.PASSAGE, [7])
        transaction.log(ChangeKind.CLAIM, ["a"])
    with database.read() as transaction:
        assert changes_after(transaction, 0, [ChangeKind.PASSAGE]) == [Change(1, ChangeKind.PASSAGE, "7")]
        assert latest_change(transaction, [ChangeKind.PASSAGE, ChangeKind.FACT_CHECK]) == 1
    assert Ledger(database).status().accepted == 0


def test_a_reader_of_the_change_log_misses_nothing_while_writers_race(database):
    def write(number):
        with database.write() as transaction:
            transaction.log(ChangeKind.PASSAGE, [f"{number}a", f"{number}b"])

    seen = []

    def catch_up():
        with database.read() as transaction:
            seen.extend(changes_after(transaction, seen[-1].number if seen else 0, list(ChangeKind)))

    with ThreadPoolExecutor(4) as pool:
        for _ in pool.map(write, range(60)):
            catch_up()
    assert [change.number for change in seen] == list(range(1, 121))


def test_a_process_that_differs_from_the_deployment_is_told_how_to_switch(database_url):
    same_embedder = {"database_url": database_url, "embedding_model": "one"}
    with (
        open_database(Settings(**same_embedder)) as first,
        open_database(Settings(**same_embedder, profile="accurate")) as second,
        open_database(Settings(database_url=database_url, embedding_model="two")) as third,
    ):
        require_deployment(first)
        with pytest.raises(UsageError, match=r"embedder one, and this process two.*evidence reindex"):
            require_deployment(third)
        with pytest.raises(UsageError, match=r"profile fast, and this process accurate.*--switch-profile"):
            require_deployment(second)
        beat(first, "worker", "old-1")
        with pytest.raises(UsageError, match="running: old-1"):
            switch_profile(second)
        sign_off(first, "worker", "old-1")
        switch_profile(second)
        require_deployment(second)


def test_scrubbing_gives_way_to_another_programs_reader(home):
    with open_database(Settings()) as database, closing(sqlite3.connect(database.name)) as reader:
        reader.executescript("BEGIN; SELECT * FROM posts; SELECT * FROM counters;")
        Ledger(database).accept([arrival("1")], Lane.LIVE)
        assert not database.scrub()
        reader.rollback()
        assert database.scrub()


def test_a_lease_outlives_its_connections(postgres_url):
    with open_database(Settings(database_url=postgres_url)) as database:
        ledger = Ledger(database)
        ledger.accept([arrival("1")], Lane.LIVE)
        lease = take(ledger)
        with psycopg.connect(postgres_url) as other:
            other.execute(
                "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        ledger.commit(lease, [checked(lease.posts[0])])
        assert states(ledger) == {"checked": 1}


def test_a_process_that_freezes_in_a_transaction_loses_its_locks(postgres_url):
    with open_database(Settings(database_url=postgres_url, lease_seconds=10)) as database:
        ledger = Ledger(database)
        ledger.accept([arrival("1")], Lane.LIVE)
        with pytest.raises(UnavailableError), database.write() as frozen:  # noqa: PT012
            frozen.execute(select(posts).with_for_update())
            wait_for(lambda: ledger.pick(Lane.LIVE, 1), "the lock to go")


def test_the_loser_of_a_deadlock_runs_again(postgres_url):
    both_hold_one = threading.Barrier(2)
    runs = []

    @retried
    def hold_both(names):
        runs.append(names)
        with database.write() as transaction:
            transaction.hold(names[0])
            if runs.count(names) == 1:
                both_hold_one.wait()
            transaction.hold(names[1])

    with open_database(Settings(database_url=postgres_url)) as database, ThreadPoolExecutor(2) as pool:
        list(pool.map(hold_both, ["ab", "ba"]))
    assert len(runs) > 2
