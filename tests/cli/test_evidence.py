import json
import subprocess
import sys
from pathlib import Path

from claimstream.schemas.evidence import EvidenceCounts
from claimstream.store.evidence.items import count_evidence
from scripts.servers import wait_for
from tests.evidence.samples import BRIDGE, FERRY, data_feed, jsonl, page, review

# With a broker, embedding is left to the workers. `evidence` never connects to it.
NO_MODELS = {"CLAIMSTREAM_REDIS_URL": "redis://broker.invalid"}


def test_add_embeds_and_goes_on_past_a_bad_target_and_list_and_remove_agree(claimstream, shelf):
    shelf.write("a.jsonl", jsonl({"id": "p1", "text": BRIDGE}, review()) + "{broken\n")
    added = claimstream("evidence", "add", "missing.csv", "a.jsonl", cwd=shelf.folder, exit_code=2)
    assert "missing.csv is not a file" in added.stderr
    assert "a.jsonl, line 3: not valid JSON" in added.stderr
    assert "a.jsonl: added 1 passage and 1 fact-check, 1 rejected." in added.stderr
    assert count_evidence(shelf.database) == EvidenceCounts(passages=1, fact_checks=1, unembedded=0)

    assert str(shelf.folder / "a.jsonl") in claimstream("evidence", "list").stdout
    claimstream("evidence", "remove", "p1")
    listed = claimstream("evidence", "list", "a.jsonl", "--json", cwd=shelf.folder)
    assert json.loads(listed.stdout)["rating"] == "False"


def test_follow_remembers_its_urls_and_one_that_fails_holds_up_no_other(claimstream, shelf, website):
    env = NO_MODELS | {"CLAIMSTREAM_FETCH_PAUSE_SECONDS": "0"}
    urls = website.put("/a", status=500), website.put("/b", page(BRIDGE))
    assert (
        "/a answered 500" in claimstream("evidence", "follow", "--once", *urls, env=env, exit_code=1).stderr
    )
    assert shelf.texts == [BRIDGE]

    website.put("/a", page(FERRY))
    claimstream("evidence", "follow", "--once", env=env)
    assert shelf.texts == [BRIDGE, FERRY]


def test_an_import_that_is_killed_resumes(claimstream, shelf):
    path = shelf.write("feed.json", json.dumps(data_feed(review(f"Claim {n}.") for n in range(5000))))
    command = [Path(sys.executable).with_name("claimstream"), "evidence", "add", path]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        wait_for(lambda: count_evidence(shelf.database).fact_checks, "the first batch")
        process.kill()
    assert "already there" in claimstream("evidence", "add", path, env=NO_MODELS).stderr
    assert count_evidence(shelf.database).fact_checks == 5000
