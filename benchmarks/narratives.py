"""Whether a claim's time to join grows with the stream, and how long the narratives' pages take.

Claims come with invented vectors, so no model runs. Half of them retell a story, a few stories are huge, and
every story shares a topic with many others.
"""

import argparse
import gc
import statistics
import tempfile
import time
from contextlib import ExitStack
from itertools import islice

import numpy as np
from fastapi.testclient import TestClient
from sqlalchemy import func, select

from benchmarks.pages import report
from claimstream.narratives.joining import Joiner
from claimstream.schemas.claims import CheckedClaim, StoredClaim, unsettled
from claimstream.schemas.events import Arrival, Lane
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result, Status, Versions
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store import tables
from claimstream.store.database import open_database
from claimstream.store.ledger.ledger import Ledger
from claimstream.web.app import create_app
from scripts.servers import Postgres

MOST_SLOWDOWN = 1.5
_DIMENSION = 384
_POSTS_A_STEP = 200
_TOPICS = 50


def invent_claims():
    chance = np.random.default_rng(0)
    topics = chance.normal(size=(_TOPICS, _DIMENSION))
    for number in range(10**9):
        story = int(10_000 ** chance.random()) if number % 2 else 10_000 + number
        vector = np.random.default_rng(story).normal(size=_DIMENSION) + 0.7 * chance.normal(size=_DIMENSION)
        vector += 0.9 * topics[story % _TOPICS]
        text = f"The council of {digest(str(story))[:6].title()} closed {number} schools last year."
        packed = (vector / np.linalg.norm(vector)).astype("<f2").tobytes()
        yield CheckedClaim.of(
            StoredClaim(digest(text), text, vector=packed), unsettled(text, "Invented."), None
        )


def unpack(claims):
    return np.array([np.frombuffer(claim.vector, "<f2") for claim in claims], np.float32)


def store(ledger, claims):
    by_id = {claim.claim_id: claim for claim in claims}
    ledger.accept(
        [Arrival(Post(id=id, text=one.text, author=id[:4])) for id, one in by_id.items()], Lane.LIVE
    )
    checked = {"status": Status.CHECKED, "versions": Versions(profile="fast", models="none", evidence="0")}
    while batch := ledger.pick(Lane.LIVE, _POSTS_A_STEP):
        lease = ledger.lease(batch.numbers)
        results = [Result(post_id=p.id, text=p.text, claims=(by_id[p.id],), **checked) for p in lease.posts]
        ledger.commit(lease, results)


def time_joining(database, total, clock):
    """Milliseconds a claim, for each step of the stream."""
    ledger, joiner, claims = Ledger(database), Joiner(database, unpack), invent_claims()
    step = min(_POSTS_A_STEP, total // 100)
    for _ in range(total // step):
        store(ledger, islice(claims, step))
        started = clock()
        joined = joiner.join()
        yield 1000 * (clock() - started) / joined


def time_pages(database, requests, clock):
    def new_client():
        return TestClient(create_app(database), base_url="http://127.0.0.1:8000")

    def measure(path):
        client = new_client()  # so that no first request finds what another address left in memory
        gc.freeze()  # as `serve` does
        for _ in range(requests):
            started = clock()
            client.get(path).raise_for_status()
            yield 1000 * (clock() - started)

    paths = (
        "/narratives",
        "/narratives?window=24h&order=growth",
        "/narratives?q=1234",
        "/v1/narratives",
        "/",
    )
    times = {path: list(measure(path)) for path in paths}
    largest = new_client().get("/v1/narratives?limit=1").json()["items"][0]["narrative_id"]
    return times | {"/narratives/{largest}": list(measure(f"/narratives/{largest}"))}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=100_000, help="at least 100; compared with a tenth")
    parser.add_argument("--requests", type=int, default=40, help="for each address, the first one included")
    parser.add_argument("--sqlite", action="store_true", help="in place of Postgres")
    parser.add_argument("--processor-time", action="store_true", help="for a busy machine; implies --sqlite")
    parser.add_argument(
        "--keep", metavar="URL", help="a database to fill and keep; a filled one is only read"
    )
    options = parser.parse_args()
    clock = time.process_time if options.processor_time else time.perf_counter

    with ExitStack() as stack:
        if options.keep:
            url = options.keep
        elif options.sqlite or options.processor_time:
            url = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/claimstream.db"
        else:
            url = stack.enter_context(Postgres()).create_database()
        database = stack.enter_context(open_database(Settings(database_url=url)))
        with database.read() as transaction:
            stored = transaction.scalar(select(func.count()).select_from(tables.claims))
        if stored:
            raise SystemExit(report(time_pages(database, options.requests, clock), stored))
        steps = list(time_joining(database, options.claims, clock))
        pages = time_pages(database, options.requests, clock)

    tenth = len(steps) // 10
    early, late = (statistics.median(steps[end - tenth // 2 : end]) for end in (tenth, len(steps)))
    print(
        f"A claim joins in {early:.2f} ms at {options.claims // 10:,} claims, and in {late:.2f} ms at "
        f"{options.claims:,}: {late / early:.2f} times as long. The target is {MOST_SLOWDOWN}."
    )
    raise SystemExit(report(pages, options.claims) or int(late > MOST_SLOWDOWN * early))


if __name__ == "__main__":
    main()
