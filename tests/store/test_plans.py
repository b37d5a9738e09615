import re
import sqlite3
from contextlib import closing

from sqlalchemy import Engine, event

from claimstream.schemas.events import AccountRemoval, Deletion, Lane, Reject, Repost
from claimstream.schemas.ledger import ResultFilter
from claimstream.schemas.results import Status
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.results import Results
from tests.store.scenes import arrival, at_minute, drain, take

SMALL_TABLES = {"counters", "deployment", "heartbeats"}
SMALL_INDEXES = {"ix_posts_streaming"}  # it holds only unfinished posts


def live_a_day(ledger):
    ledger.accept([arrival(id, platform="p", author=id, file="a", record=1) for id in "abc"], Lane.BACKFILL)
    ledger.accept([arrival("d"), arrival("e"), Reject("a", 1, "broken")], Lane.LIVE)
    ledger.release(ledger.pick(Lane.LIVE, 1).numbers)
    ledger.refund(take(ledger))
    ledger.fail(take(ledger), "broken")
    ledger.renew(take(ledger))
    ledger.reclaim()
    drain(ledger)
    edit = arrival("a", "Edited.", platform="p", edited_at=at_minute(1))
    ledger.accept([edit, Repost("p", "a", "z"), Deletion("p", "b"), AccountRemoval("p", "c")], Lane.LIVE)
    for read in (ledger.status, ledger.live_backlog, ledger.retry, ledger.housekeeping):
        read()
    ledger.progress(["a"])
    Results(ledger.database).page(after=1)
    for only in (ResultFilter(source="a"), *(ResultFilter(status=status) for status in Status)):
        Results(ledger.database).page(only)
    Results(ledger.database).by_id("a")


def test_no_routine_statement_reads_a_growing_table_from_end_to_end():
    statements = {}

    def note(connection, cursor, statement, parameters, context, many):
        if statement.startswith(("SELECT", "UPDATE", "DELETE")):
            statements[statement] = parameters[0] if many else parameters

    with open_database(Settings(keep_checked_days=1e-9)) as database:
        event.listen(Engine, "before_cursor_execute", note)
        try:
            live_a_day(Ledger(database))
        finally:
            event.remove(Engine, "before_cursor_execute", note)
    with closing(sqlite3.connect(database.name)) as connection:
        scans = [
            (step, statement)
            for statement, parameters in statements.items()
            for *_, step in connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)
            if re.match(r"SCAN [a-z_]+\b(?!\d)", step)
            and not (SMALL_TABLES | SMALL_INDEXES) & set(step.split())
        ]
    assert len(statements) > 40
    assert scans == []
