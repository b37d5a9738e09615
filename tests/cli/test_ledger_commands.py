import json
import re

import pytest
from typer.testing import CliRunner

from claimstream.cli.app import app
from claimstream.errors import UsageError
from claimstream.schemas.events import Lane, Reject
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.heartbeats import beat
from claimstream.store.ledger.ledger import Ledger
from tests.store.scenes import arrival, drain, results, states, take


@pytest.fixture
def ledger():
    """Holds one checked post and two failed ones, where the commands look by default."""
    with open_database(Settings()) as database:
        ledger = Ledger(database)
        ledger.accept(
            [arrival("1", author="ann"), Reject("a.csv", 3, "no text")], Lane.LIVE, sampled_out=1200
        )
        drain(ledger)
        ledger.accept([arrival("2", source="a.csv"), arrival("3", source="b.csv")], Lane.LIVE)
        while lease := take(ledger):
            ledger.fail(lease, "broken")
        yield ledger


def run(*arguments):
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return " ".join(done.output.split())


def test_the_six_states_of_status_add_up_to_accepted(ledger, claimstream):
    ledger.accept([arrival("4")], Lane.BACKFILL)
    status = json.loads(claimstream("status", "--json").stdout)
    counts = {"pending": 1, "checked": 1, "no_claim": 0, "unsupported_language": 0, "failed": 2, "deleted": 0}
    assert status.items() >= (counts | {"accepted": 4, "rejected": 1, "sampled_out": 1200}).items()
    assert status["lanes"]["backfill"]["lag_seconds"] > 0


def test_status_tells_a_person_what_needs_attention(ledger):
    ledger.accept([arrival("4")], Lane.LIVE)
    beat(ledger.database, "source", "[red]feed")
    shown = run("status")
    for part in ("accepted 4", "source [red]feed", "overload: 1,200", "claimstream retry"):
        assert part in shown
    assert re.search(r"live 1 [\d.]+ m?s ", shown)


def test_retry_queues_only_the_failed_posts_that_were_asked_for(ledger):
    assert "queued again: 1." in run("retry", "--source", "b.csv", "--detach")
    assert "queued again: 0." in run("retry", "--post", "1")
    assert [result.status for result in results(ledger).values()] == ["checked", "failed", "pending"]


def test_without_redis_retry_also_checks_the_posts(ledger, claimstream):
    assert "Failed posts now: 0." in claimstream("retry").stderr
    assert not states(ledger).keys() & {"pending", "failed"}


def test_erase_needs_a_target_and_says_what_it_did(ledger):
    with pytest.raises(UsageError, match="--post, --author or --source"):
        run("erase")
    assert "Nothing matches" in run("erase", "--author", "")
    assert "Posts erased: 1." in run("erase", "--author", "ann")
    assert "Posts erased: 1." in run("erase", "--post", "2")
    assert states(ledger) == {"deleted": 2, "failed": 1}


def test_migrate_creates_the_tables_and_switches_the_profile(database_url, monkeypatch):
    monkeypatch.setenv("CLAIMSTREAM_DATABASE_URL", database_url)
    monkeypatch.setenv("CLAIMSTREAM_PROFILE", "accurate")
    assert "from no tables" in run("migrate")
    assert "up to date" in run("migrate", "--switch-profile")
    assert json.loads(run("status", "--json"))["profile"] == "accurate"
