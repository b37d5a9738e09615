"""The docs' examples. Those that need the network or a server are only held to the commands' flags."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from itertools import dropwhile, takewhile

import openpyxl
import pytest
import typer

from claimstream import Settings
from claimstream.cli.app import app
from claimstream.demo import EVIDENCE
from claimstream.producer.watchlist import Watchlist
from scripts.deployment import ROOT

FOLDERS = (".", "docs", "models", "monitoring", "producer", "schemas", "workers")
PAGES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for folder in FOLDERS
    for path in sorted((ROOT / folder).glob("*.md"))
}
SELF_CONTAINED = {"backfill", "check", "claims", "erase", "evidence", "export", "recheck", "retry", "status"}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.M | re.S)


def calls(page):
    """The arguments of each `claimstream` line."""
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        words = list(dropwhile("claimstream".__ne__, shlex.split(line, comments=True)))
        if words and not line.startswith("docker"):
            yield list(takewhile(lambda word: word not in ("&", ">", "|"), words[1:]))


def anchors(text):
    return {
        re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        for title in re.findall(r"^#+ (.*)", text, re.M)
    }


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists()
        assert not anchor or anchor in anchors(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", PAGES)
def test_every_command_flag_and_variable_exists(page):
    for arguments in calls(page):
        command = root = typer.main.get_command(app)
        for word in arguments:
            if word.startswith("--"):
                assert word in {flag for parameter in command.params for flag in parameter.opts}, arguments
            command = getattr(command, "commands", {}).get(word, command)
        assert command is not root, arguments
    named = {name.lower() for name in re.findall(r"CLAIMSTREAM_([A-Z_]*[A-Z])\b", PAGES[page])}
    assert named <= {"config", *Settings.model_fields}


def test_the_examples_that_need_only_files_run(claimstream, tmp_path):
    rows = [["id", "text"], ["1", "Youth unemployment in Wrenhaven fell to 7.5% in 2025."]]
    (tmp_path / "archive").mkdir()
    for name in ("posts.csv", "archive/more.csv"):
        (tmp_path / name).write_text("\n".join(map(",".join, rows)))
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "posts.xlsx")
    shutil.copy(EVIDENCE, tmp_path / "passages.jsonl")

    for page in ("README.md", "docs/files.md", "docs/exports.md"):
        for arguments in calls(page):
            if arguments[0] in SELF_CONTAINED and not re.search("follow|://", shlex.join(arguments)):
                claimstream(*arguments, cwd=tmp_path)
    assert "supported" in (tmp_path / "checked.csv").read_text(encoding="utf-8-sig")
    assert json.loads(claimstream("status", "--json").stdout)["checked"] >= 1


def test_the_python_example_runs():
    [example] = blocks("docs/architecture.md", "python")
    done = subprocess.run([sys.executable, "-c", example], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_toml_examples_load(tmp_path, monkeypatch):
    file = tmp_path / "example.toml"
    file.write_text(blocks("docs/sources.md", "toml")[0])
    assert Watchlist.load(file).hashtags == {"h5n1"}
    monkeypatch.setenv("CLAIMSTREAM_CONFIG", str(file))
    file.write_text("".join(blocks("docs/api.md", "toml") + blocks("docs/evidence.md", "toml")), "utf-8")
    assert set(Settings().alerts) == {"desk", "newsroom"}
    assert len(Settings().ratings) == 2
