import json
import re

import pytest

from claimstream.cli.commands import demo
from claimstream.errors import UsageError


def test_the_demo_shows_every_verdict_a_table_row_and_a_narrative_and_leaves_nothing(claimstream, home):
    table = claimstream("demo", env={"COLUMNS": "300"}).stdout
    verdicts = re.findall(r"^(supported|refuted|conflicting|not enough|no claim|unsupported)\b", table, re.M)
    assert verdicts == [
        *("supported", "refuted", "refuted", "refuted", "supported", "supported"),
        *("refuted", "conflicting", "not enough", "no claim", "unsupported"),
    ]
    assert "Wrenhaven Water" in table
    assert "Homes flooded: 214" in table
    assert re.search(r"2 refuted .*reservoir.*\s+1 denying\s+1 asking", table)
    assert not home.exists()


def test_the_demo_prints_results_as_json(claimstream):
    done = claimstream("demo", "--json")
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [result["post_id"] for result in results] == [str(number) for number in range(1, 12)]
    assert [result["claims"][0]["post_stance"] for result in results[2:5]] == ["asserts", "asks", "denies"]


def test_the_demo_does_not_serve_json():
    with pytest.raises(UsageError, match="leave out --json"):
        demo.demo(serve=True, as_json=True)


@pytest.mark.parametrize(("chosen", "used"), [("auto", "text"), ("json", "json")])
def test_the_demo_logs_text_unless_json_is_asked_for(monkeypatch, chosen, used):
    formats = []
    monkeypatch.setenv("CLAIMSTREAM_LOG_FORMAT", chosen)
    monkeypatch.setattr(
        demo, "_check", lambda database, *_: formats.append(database.settings.log_format) or []
    )

    demo.demo(as_json=True)

    assert formats == [used]
