import json
import logging

import pytest

from claimstream.errors import UnavailableError
from claimstream.monitoring.logs import configure_logs, get_logger
from claimstream.settings import Settings

log = get_logger("claimstream.test")


@pytest.fixture
def logged(capsys, monkeypatch):
    """Configure the logs, and give a function that returns the records written so far."""
    monkeypatch.setattr(logging.root, "handlers", [])
    configure_logs(Settings())
    yield lambda: [json.loads(line) for line in capsys.readouterr().err.splitlines()]
    logging.getLogger("claimstream").setLevel(logging.NOTSET)


def test_a_record_is_one_json_line_with_its_fields(logged):
    log.info("Worker ready", name="a\nb", posts=3)
    log.debug("Below the level")

    (record,) = logged()
    assert record.pop("timestamp").endswith("Z")
    assert record == {"event": "Worker ready", "level": "info", "name": "a\nb", "posts": 3}


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("redis://:hunter2@db:6379/0", "redis://:***@db:6379/0"),
        ("postgresql://ann:hunter@2@db/posts", "postgresql://ann:***@db/posts"),
        ("postgresql://db/posts?password=hunter2&port=1", "postgresql://db/posts?password=***&port=1"),
        ("wss://db:443/stream?access_token=hunter2", "wss://db:443/stream?access_token=***"),
    ],
)
def test_passwords_are_hidden_in_our_records_and_in_other_libraries(logged, written, shown):
    log.warning("Cannot connect", url=written)
    logging.getLogger("kombu").warning("Cannot connect to %s", written)

    ours, theirs = logged()
    assert ours["url"] == shown
    assert theirs["event"] == f"Cannot connect to {shown}"


def test_a_foreign_error_is_logged_by_type_and_place_because_it_may_quote_a_post(logged):
    try:
        float("the text of a post")
    except ValueError as error:
        log.error("Batch failed", error=error)
        log.exception("Batch failed")
        logging.getLogger("celery").exception("Task raised")

    records = logged()
    assert [record["error"].split(":")[0] for record in records] == ["ValueError at test_logs.py"] * 3
    assert "text of a post" not in str(records)


def test_our_own_error_is_logged_in_full(logged):
    log.warning("Waiting", error=UnavailableError("Cannot reach Redis."))

    assert logged()[0]["error"] == "Cannot reach Redis."


def test_readable_logs_do_not_pass_on_terminal_escapes(logged, capsys):
    configure_logs(Settings(log_format="TEXT"))
    log.info("Source connected", source="\x1b[2Jfeed")

    line = capsys.readouterr().err
    assert "Source connected" in line
    assert "\x1b" not in line
