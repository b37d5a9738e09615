"""Jetstream events a second, from a loopback WebSocket through `claimstream ingest` into Postgres.

    python -m benchmarks.ingest --events 200000

The server sends as fast as the command reads. No worker runs, and Postgres syncs every commit.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection, serve

from claimstream.formats.platforms.jetstream import POSTS, REPOSTS
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from scripts.servers import Postgres, Redis

# The shares of posts, reposts and deletes. `network` is about what a subscription to posts and reposts gets.
MIXES = {"network": (50, 45, 5), "posts": (1, 0, 0)}
SENTENCE = "the council said that river levels rose by two metres after days of rain in northern towns"


def frames(count: int, mix: str) -> Iterator[tuple[str, bool]]:
    """Each frame, and whether it is a new post. The first and the last are."""
    chance, now = random.Random(0), datetime.now(UTC)
    posted: list[tuple[str, str]] = []
    for number in range(count):
        [kind] = (
            chance.choices(["post", "repost", "delete"], MIXES[mix]) if 0 < number < count - 1 else ["post"]
        )
        did, rkey = f"did:plc:{chance.getrandbits(96):024x}", f"{number:013}"
        commit: dict[str, object] = {"rev": rkey, "operation": "create", "collection": POSTS, "cid": "b" * 59}
        if kind == "post":
            posted.append((did, rkey))
            text = " ".join(chance.choices(SENTENCE.split(), k=chance.randint(5, 50)))
            commit["record"] = {"$type": POSTS, "createdAt": now.isoformat(), "langs": ["en"], "text": text}
        elif kind == "repost":
            subject = {"cid": "b" * 59, "uri": f"at://{{}}/{POSTS}/{{}}".format(*chance.choice(posted))}
            commit |= {"collection": REPOSTS, "record": {"createdAt": now.isoformat(), "subject": subject}}
        else:
            did, rkey = chance.choice(posted)
            commit["operation"] = "delete"
        time_us = int(now.timestamp() * 1e6) + number
        frame = {"did": did, "time_us": time_us, "kind": "commit", "commit": commit | {"rkey": rkey}}
        yield json.dumps(frame), kind == "post"


def measure(count: int, mix: str, database_url: str, redis_url: str) -> dict[str, object]:
    stream = list(frames(count, mix))
    posts = sum(is_post for _, is_post in stream)
    connected_at: list[float] = []

    def send(connection: ServerConnection) -> None:
        connected_at.append(time.monotonic())
        with suppress(ConnectionClosed):
            for frame, _ in stream:
                connection.send(frame)
            connection.recv()

    environment = {
        "CLAIMSTREAM_DATABASE_URL": database_url,
        "CLAIMSTREAM_REDIS_URL": redis_url,
        "CLAIMSTREAM_MAX_BACKLOG": str(count),
        "CLAIMSTREAM_LOG_LEVEL": "warning",
    }
    with (
        serve(send, "127.0.0.1", 0, compression=None, ping_interval=None) as server,
        open_database(Settings(database_url=database_url)) as database,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}/subscribe"
        command = [sys.executable, "-m", "claimstream", "ingest", "jetstream", "--url", url]
        ledger, memory = Ledger(database), []
        with subprocess.Popen(command, env=os.environ | environment) as ingest:
            try:
                process = psutil.Process(ingest.pid)
                while (accepted := ledger.status().accepted) < posts:
                    if ingest.poll() is not None:
                        raise SystemExit("ingest ended early.")
                    if accepted:
                        memory.append(process.memory_info().rss / 2**20)
                    time.sleep(0.2)
                seconds = time.monotonic() - connected_at[0]
                memory.append(process.memory_info().rss / 2**20)
                cpu_seconds = sum(process.cpu_times()[:2])
            finally:
                ingest.terminate()
    return {
        "mix": mix,
        "events": count,
        "posts": accepted,
        "events_per_second": round(count / seconds),
        "events_per_cpu_second": round(count / cpu_seconds),
        "megabytes_after_a_quarter": round(memory[len(memory) // 4]),
        "megabytes_at_most": round(max(memory)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--events", type=int, default=200_000)
    count = parser.parse_args().events
    with Postgres(durable=True) as postgres, Redis() as redis:
        for mix in MIXES:
            print(json.dumps(measure(count, mix, postgres.create_database(), redis.url)), flush=True)


if __name__ == "__main__":
    main()
