"""`python -m tests.store.make_dumps` saves a small database of the current schema, of each kind.

Run it for each release that adds a migration. Dumps of released schemas are never made again.
"""

import json
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import psycopg

from claimstream.audit.sampling import write_sample
from claimstream.evidence import library
from claimstream.schemas.events import Cursor, Deletion, Lane, Reject, Repost
from claimstream.schemas.jobs import JobKind
from claimstream.schemas.ledger import ResultFilter
from claimstream.schemas.results import Result, Status, Verdict
from claimstream.schemas.reviews import Ruling
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.claims.alerts import raise_alerts
from claimstream.store.claims.merging import merge_claims
from claimstream.store.claims.reviews import record_ruling
from claimstream.store.database import open_database
from claimstream.store.deployment import require_deployment
from claimstream.store.evidence.follows import follow
from claimstream.store.heartbeats import beat
from claimstream.store.jobs.queueing import ask_for
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.migrations import latest_revision
from claimstream.store.narratives.editing import rename_narrative
from claimstream.store.narratives.lookup import narrative_of
from claimstream.store.sign_outs import sign_out
from claimstream.store.tables.base import metadata
from scripts.servers import Postgres, find_program
from tests.narratives.stories import join_all
from tests.store.scenes import arrival, at_minute, count_rows, drain, no_claim, results, states, take

FOLDER = Path(__file__).with_name("dumps")


def fill(ledger):
    """Leaves rows in every table, and posts in every state."""
    database = ledger.database
    require_deployment(database)
    library.add_rows(database, [{"id": "p1", "text": "The bridge opened in May."}], origin="notes")
    follow(database, ["https://example.org/feed.xml"])
    sign_out(database, "cookie", timedelta(days=30))
    beat(database, "worker", "one", {"posts": 3})

    ledger.accept([arrival("poison")], Lane.LIVE)
    while lease := take(ledger):
        ledger.fail(lease, "ValueError")
    texts = ["The bridge is closed.", "The bridge is shut.", "Tolls doubled – €4 now 🌉", "It's gone."]
    streamed = [
        arrival(id, text, platform="bluesky", author=f"author {id}", created_at=at_minute(id))
        for id, text in enumerate(texts)
    ]
    ledger.accept([*streamed, Repost("bluesky", "0", "bob")], Lane.LIVE, cursor=Cursor("jetstream", "42"))
    ledger.accept([arrival("dated", texts[0], as_of=date(2026, 4, 1), file="a.csv", record=1)], Lane.BACKFILL)
    drain(ledger)
    ledger.accept(
        [arrival("chatter", "Good morning!", context="Hello.", context_id="hello"), Deletion("bluesky", "3")],
        Lane.LIVE,
    )
    drain(ledger, no_claim)
    ledger.accept([arrival("french", "Le pont est fermé."), Reject("a.csv", 3, "no text")], Lane.BACKFILL)
    drain(ledger, lambda post: Result(post_id=post.id, text=post.text, status=Status.UNSUPPORTED_LANGUAGE))

    merge_claims(database, digest(texts[1]), digest(texts[0]), reviewer="ann")
    record_ruling(
        database, digest(texts[2]), Ruling(verdict=Verdict.SUPPORTED, reviewer="ann", note="It did.")
    )
    join_all(database)
    rename_narrative(database, narrative_of(database, digest(texts[0])), "The bridge", reviewer="ann")
    with tempfile.TemporaryDirectory() as folder:
        write_sample(database, ResultFilter(), 5, 1, Path(folder, "sheet.csv"))
    raise_alerts(database, "spreading", [digest(texts[0])])
    ask_for(database, JobKind.RECHECK, digest(texts[0]))
    ledger.accept([arrival("held"), arrival("waiting")], Lane.BACKFILL)
    take(ledger, Lane.BACKFILL, 1)


def save(kind, url, dump):
    with open_database(Settings(database_url=url)) as database:
        ledger = Ledger(database)
        fill(ledger)
        contents = {
            "rows": {name: count_rows(ledger, table) for name, table in metadata.tables.items()},
            "states": states(ledger),
            "results": [result.model_dump(mode="json") for result in results(ledger).values()],
        }
    if empty := [name for name, count in contents["rows"].items() if not count]:
        raise SystemExit(
            f"fill() leaves {', '.join(empty)} empty, so no migration of theirs would be tested."
        )
    path = FOLDER / f"{latest_revision()}-{kind}.sql"
    path.write_text("\n".join(dump()) + "\n", encoding="utf-8")
    path.with_suffix(".json").write_text(json.dumps(contents) + "\n")


def dump_sqlite(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def dump_postgres(url):
    command = [find_program("pg_dump", "postgresql"), "--inserts", "--no-owner", "--no-privileges", url]
    lines = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout.splitlines()
    # Only psql understands a line that starts with a backslash.
    return [line for line in lines if line and not line.startswith(("--", "\\"))]


def restore(database, url, script):
    if database.is_postgres:
        with psycopg.connect(url) as connection:
            connection.execute(script)
    else:
        with closing(sqlite3.connect(database.name)) as connection:
            connection.executescript(script)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Postgres() as server:
        save("sqlite", f"sqlite:///{folder}/db", lambda: dump_sqlite(f"{folder}/db"))
        url = server.create_database()
        save("postgres", url, lambda: dump_postgres(url))
