import json
import os
import re
import signal
import subprocess
import sys

from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from tests.formats.saved import save

POSTS = "Posts from March\nID;Text\n1;The Eiffel Tower is 330 metres tall.\n2;good morning!\n3;\n"


def summary():
    with open_database(Settings()) as database:
        return Ledger(database).status()


def test_a_file_is_checked_and_a_rerun_adds_nothing(claimstream, tmp_path):
    path = save(tmp_path / "posts.csv", POSTS)
    first = claimstream("backfill", path)
    assert first.stdout == ""
    for said in (
        "text from 'Text', id from 'ID'",
        "line 5: 'Text' is empty",
        "1 rejected",
        "no evidence",
        "Done",
    ):
        assert said in first.stderr
    assert (summary().accepted, summary().pending, summary().failed) == (2, 0, 0)

    assert "0 new posts accepted, 2 already known" in claimstream("backfill", path).stderr


def test_a_folder_and_standard_input_are_read(claimstream, tmp_path):
    (folder := tmp_path / "posts" / "march").mkdir(parents=True)
    files = {"a.csv": POSTS, "b.JSON": '["One"]', "c.json": '{"version": 2}', "photo.jpg": "x"}
    for name, content in (
        files | dict.fromkeys(["README.txt", ".a.csv", "~$a.csv"], "text\nNo post")
    ).items():
        save(folder / name, content)
    done = claimstream("backfill", "--detach", folder.parent, "-", stdin=json.dumps({"text": "Piped"}))
    assert "left out 1 file of other kinds: photo.jpg" in done.stderr
    assert "c.json has no text field" in done.stderr
    assert summary().pending == 4


def test_an_unusable_file_ends_in_an_error_but_holds_up_no_other(claimstream, tmp_path):
    empty, broken = save(tmp_path / "empty.csv", ""), save(tmp_path / "broken.jsonl", '{"text"\n')
    done = claimstream("backfill", "--detach", empty, broken, save(tmp_path / "a.csv", POSTS), exit_code=2)
    assert "empty.csv is empty" in done.stderr
    assert "broken.jsonl has no usable post" in done.stderr
    assert summary().accepted == 2


def test_a_mistyped_name_stops_it_before_anything_is_stored(claimstream, tmp_path, home):
    done = claimstream("backfill", save(tmp_path / "a.csv", POSTS), "b.csv", exit_code=2)
    assert "no file or folder b.csv" in done.stderr
    assert not home.exists()


def test_a_dry_run_shows_the_reading_and_stores_nothing(claimstream, tmp_path, home):
    path = save(tmp_path / "a.csv", "nr;words;day\n7;Café \x1b[2J;01/02/2024\n8;Later;\n".encode("cp1252"))
    flags = "--text-field words --id-field nr --time-field day --encoding cp1252 --date-order DMY --limit 1"
    shown = claimstream("backfill", "--dry-run", path, *flags.split()).stdout
    assert "7 | 2024-02-01 00:00 UTC | no author | Café \ufffd[2J" in shown
    assert "would read 1 post." in shown
    assert "Estimated time" in shown
    assert not home.exists()


def test_it_says_when_no_worker_is_alive_and_stops_cleanly(tmp_path, redis_url, postgres_url):
    services = {"CLAIMSTREAM_REDIS_URL": redis_url, "CLAIMSTREAM_DATABASE_URL": postgres_url}
    command = [sys.executable, "-m", "claimstream", "backfill", save(tmp_path / "a.csv", POSTS)]
    with subprocess.Popen(command, env=os.environ | services, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("no worker and no dispatch is alive" in line for line in process.stderr)
        finally:
            process.send_signal(signal.SIGTERM)
        assert "Run the same command again to resume" in process.stderr.read()
    assert process.returncode == 1


def test_a_dry_run_of_many_posts_times_the_models(claimstream, tmp_path):
    shown = claimstream("backfill", "--dry-run", save(tmp_path / "a.txt", "good morning!\n" * 250)).stdout
    assert "would read 250 posts" in shown
    assert re.search(r"Estimated time: about \d+ .* posts a second", shown)
    assert summary().accepted == 0


def test_several_text_fields_and_an_author_field_reach_backfill_and_join(claimstream, tmp_path):
    path = save(tmp_path / "a.csv", "head,rest,who\nThe dam,is empty,ana\n")
    flags = ["--text-field", "head", "--text-field", "rest", "--author-field", "who"]
    said = claimstream("backfill", "--detach", path, *flags).stderr
    assert "text from 'head' and 'rest', author from 'who'" in said
    assert json.loads(claimstream("export", "--join", path, *flags).stdout)["status"] == "pending"
