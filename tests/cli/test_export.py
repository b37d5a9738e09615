import hashlib
import json
import os
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import get_args

import pytest
from typer.testing import CliRunner

from claimstream.cli import result_filters
from claimstream.cli.commands import export as command
from claimstream.errors import UsageError
from claimstream.exports.saving import save
from claimstream.schemas.events import Lane
from claimstream.schemas.exports import Format, Per
from claimstream.schemas.results import Status, Verdict
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from tests.store.scenes import arrival, drain


@pytest.fixture
def export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with open_database(Settings()) as database:
        ledger = Ledger(database)
        old = arrival("1", "Café shut", created_at=datetime.now(UTC) - timedelta(days=9))
        ledger.accept([old, arrival("2", "Dam broke")], Lane.LIVE)
        drain(ledger)
    return lambda *arguments: CliRunner().invoke(command.app, arguments, catch_exceptions=False)


def test_the_default_is_json_lines_on_standard_output(export, claimstream):
    done = claimstream("export")

    assert [json.loads(line)["text"] for line in done.stdout.splitlines()] == ["Café shut", "Dam broke"]
    assert done.stderr == ""


@pytest.mark.parametrize(
    ("flags", "ids"),
    [("--since 7d", "2"), ("--until 1W", "1"), ("--since 2020-01-01 --verdict Refuted", "12")],
)
def test_times_are_ages_or_dates(export, flags, ids):
    assert "".join(json.loads(line)["post_id"] for line in export(*flags.split()).stdout.splitlines()) == ids


def test_a_file_takes_its_format_from_its_name_and_gets_a_manifest(export, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAIMSTREAM_API_TOKEN", "hunter2-hunter2-hunter2")

    export("--output", "Out.CSV", "--verdict", "refuted")

    data, text = (tmp_path / "Out.CSV").read_bytes(), (tmp_path / "Out.CSV.manifest.json").read_text()
    manifest = json.loads(text)
    assert data.startswith(b"\xef\xbb\xbfpost_id,")
    assert manifest["sha256"] == hashlib.sha256(data).hexdigest()
    assert (manifest["rows"], manifest["filters"]) == (2, {"verdict": "refuted"})
    assert manifest["versions"] == [{"profile": "fast", "models": "m1", "evidence": "1", "results": 2}]
    assert manifest["settings"]["profile"] == "fast"
    assert {"claimstream", "onnxruntime", "ctranslate2"} <= manifest["packages"].keys()  # as in 0.1.0
    assert "hunter2" not in text


def test_joining_a_file_that_was_never_backfilled_says_what_to_do(export, tmp_path):
    (tmp_path / "p.csv").write_text("id,text\n2,Dam broke\n3,Something else\n")

    done = export("--join", "p.csv")

    assert [json.loads(line)["status"] for line in done.stdout.splitlines()] == ["checked", "not_accepted"]
    assert "claimstream backfill" in done.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--join p.csv --output ./p.csv", "different files"),
        ("--join p.csv --verdict refuted", "takes no filter"),
        ("--join missing.csv", "not a file"),
        ("--output out.xlsx", "writes no .xlsx"),
        ("--output nowhere/out.csv", "no folder nowhere"),
        ("--since 1d --until 7d", "must be earlier"),
    ],
)
def test_a_wrong_call_is_explained(export, flags, message):
    with pytest.raises(UsageError, match=message):
        export(*flags.split())


@pytest.mark.parametrize("age", ["7", "3 months", "999999999w", "01/02/2026"])
def test_an_unclear_age_is_refused(export, age):
    assert export("--since", age).exit_code == 2


def test_an_export_that_fails_leaves_the_last_one_in_place(tmp_path):
    def failing():
        yield b"half"
        raise OSError

    save([b"whole"], tmp_path / "out")
    with pytest.raises(OSError):  # noqa: PT011
        save(failing(), tmp_path / "out")

    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"out": b"whole"}


def test_a_terminal_is_not_sent_a_posts_control_codes():
    screen, terminal = os.openpty()

    save(["é\x1b[2J\x9b\rx".encode()], Path(os.ttyname(terminal)))

    assert os.read(screen, 100).decode() == "é?[2J??x"
    os.close(screen)
    os.close(terminal)


def test_the_flags_offer_every_value_of_their_enums():
    choices = [command._Format, command._Per, result_filters.Verdicts, result_filters.Statuses]

    assert list(map(get_args, choices)) == list(map(tuple, [Format, Per, Verdict, Status]))
