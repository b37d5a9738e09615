import pytest

from claimstream.cli.commands import demo


@pytest.mark.parametrize(("chosen", "used"), [("auto", "text"), ("json", "json")])
def test_the_demo_logs_text_unless_json_is_asked_for(monkeypatch, chosen, used):
    formats = []
    monkeypatch.setenv("CLAIMSTREAM_LOG_FORMAT", chosen)
    monkeypatch.setattr(demo, "_print", lambda database, *_: formats.append(database.settings.log_format))

    demo.demo()

    assert formats == [used]
