import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
import redis

from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.results import Results
from scripts.servers import wait_for
from tests.fixtures.networks import FeedServer, JetstreamServer, MastodonServer

TEXTS = [f"post {number}" for number in range(400)]


@pytest.fixture
def ledger(postgres_url, redis_url, monkeypatch):
    """Distributed, with no worker, so that no model is loaded."""
    monkeypatch.setenv("CLAIMSTREAM_DATABASE_URL", postgres_url)
    monkeypatch.setenv("CLAIMSTREAM_REDIS_URL", redis_url)
    monkeypatch.setenv("CLAIMSTREAM_MASTODON_TOKEN", MastodonServer.token)
    monkeypatch.setenv("CLAIMSTREAM_FEED_POLL_SECONDS", "0.05")
    with open_database(Settings()) as database:
        yield Ledger(database)


@contextmanager
def ingest(*arguments, stdin=subprocess.DEVNULL):
    command = [sys.executable, "-m", "claimstream", "ingest", *map(str, arguments)]
    with subprocess.Popen(command, stdin=stdin, stderr=subprocess.PIPE, text=True, env=os.environ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_accepted(ledger, process, count):
    wait_for(lambda: ledger.status().accepted >= count or process.poll() is not None, "posts", pause=0.02)
    assert process.poll() in (None, 0), process.stderr.read()


@pytest.fixture(params=["jetstream-v1", "jetstream-v2", "mastodon", "rss", "redis", "replay"])
def network(request, tmp_path, redis_url):
    """The arguments of `ingest`, and a function that publishes a post."""
    kind = request.param
    with ExitStack() as stack:
        if kind == "redis":
            client = stack.enter_context(redis.Redis.from_url(redis_url))
            yield [kind, "--url", redis_url], lambda text: client.xadd("posts", {"text": text})
        elif kind == "replay":
            (tmp_path / "posts.txt").write_text("\n".join(TEXTS))
            yield [kind, tmp_path / "posts.txt", "--rate", 400], lambda _: None
        elif kind == "rss":
            feed = stack.enter_context(FeedServer())
            feed.length = len(TEXTS)
            yield [kind, "--url", feed.url], feed.post
        elif kind == "mastodon":
            mastodon = stack.enter_context(MastodonServer("http"))
            mastodon.pace = 0.005
            yield [kind, "--url", mastodon.url], mastodon.post
        else:
            server = stack.enter_context(JetstreamServer(int(kind[-1])))
            server.pace = 0.002

            def post(text):
                server.post(text.split()[1], text)
                server.live_from = len(server.events) if server.requests else 0

            yield ["jetstream", "--url", server.url], post


def test_after_a_kill_and_a_restart_nothing_is_lost_or_doubled(ledger, network):
    arguments, publish = network
    for text in TEXTS[:300]:
        publish(text)
    with ingest(*arguments) as process:
        wait_for_accepted(ledger, process, 1)
    assert process.returncode in (-signal.SIGKILL, 0)
    for text in TEXTS[300:]:
        publish(text)

    with ingest(*arguments) as process:
        wait_for_accepted(ledger, process, len(TEXTS))

    assert sorted(result.text for result in Results(ledger.database).stream()) == sorted(TEXTS)
    assert (ledger.status().accepted, ledger.status().gaps) == (len(TEXTS), 0)


def test_a_line_on_an_open_pipe_is_accepted_at_once_and_sigterm_stops_cleanly(ledger):
    with ingest("stdin", "--source", "tips", stdin=subprocess.PIPE) as process:
        process.stdin.write(
            '{"id": 1, "text": "The dam broke."}\n{"text": "cut\n{"id": 2, "text": "Again."}\n'
        )
        process.stdin.flush()
        wait_for_accepted(ledger, process, 2)
        process.terminate()

        assert process.wait(60) == 0
        assert process.stderr.read().endswith("tips: 2 accepted, 1 rejected.\n")
    assert ledger.status().processes == ()


def test_embedded_it_checks_what_it_read_before_it_ends(claimstream):
    claimstream("ingest", "stdin", stdin="Good morning!\nThe Tarnby dam cost 40 million euros in 2021.\n")

    results = [json.loads(line) for line in claimstream("export").stdout.splitlines()]

    assert [(result["source"], result["status"]) for result in results] == [
        ("stdin", "no_claim"),
        ("stdin", "checked"),
    ]


@pytest.mark.long
def test_embedded_the_socket_is_read_while_the_models_are_behind():
    with JetstreamServer(1) as server, open_database(Settings()) as database:
        ledger = Ledger(database)
        for number in range(3000):
            server.post(number, f"The council of ward {number} spent {number + 7} million euros on a dam.")
        with ingest("jetstream", "--url", server.url) as process:
            wait_for(lambda: ledger.status().checked or process.poll() is not None, "a first result", 600)
            server.post("late", "The dam broke on Monday.")
            wait_for_accepted(ledger, process, 3001)
            behind = ledger.status().pending
            process.terminate()

            assert process.wait(120) == 0
    assert behind > 1
    assert len(server.requests) == 1


@pytest.mark.long
def test_a_restart_of_postgres_loses_nothing(ledger, postgres_server):
    with JetstreamServer(2) as server, ingest("jetstream", "--url", server.url) as process:
        server.post("first", "first")
        wait_for_accepted(ledger, process, 1)
        postgres_server.stop()
        try:
            for number, text in enumerate(TEXTS):
                server.post(number, text)
            assert any("waits for the database" in line for line in process.stderr)
        finally:
            postgres_server.start()

        wait_for_accepted(ledger, process, len(TEXTS) + 1)
