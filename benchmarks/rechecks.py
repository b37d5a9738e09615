"""What new evidence costs among many claims, and how much of what `recheck` would change is found.

    python -m benchmarks.rechecks --data ../shared/data

Real claims are checked by the real models, with the evidence of some held back. They are then hidden among
stand-in claims, each spliced from two of Snopes's, with the mean of their vectors. At each size, the
held-back passages are added ten at a time, and a worker's own code does the jobs. The real claims' verdicts
are compared with those that `recheck` gives on the same evidence. The cost is processor time.
"""

import argparse
import json
import random
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from more_itertools import chunked

from claimstream.checker import Checker, recheck
from claimstream.claim_checker import ClaimChecker
from claimstream.evidence import library
from claimstream.evidence.embedding import embed_pending
from claimstream.models.embedder import Embedder
from claimstream.monitoring.metrics import REGISTRY
from claimstream.pipeline.stored import pack
from claimstream.queues.crew import Crew
from claimstream.schemas.claims import CheckedClaim, StoredClaim, unsettled
from claimstream.schemas.events import Arrival, Lane
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Result, Status, Verdict
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from claimstream.store.claims.lookup import read_verdicts
from claimstream.store.database import Database, open_database
from claimstream.store.jobs.leases import Jobs
from claimstream.store.ledger.ledger import Ledger
from claimstream.workers.rechecking import Rechecking
from claimstream.workers.shift import Shift
from claimstream.workers.watchdog import Watchdog

_PASSAGES_AT_A_TIME = 10
_SETS = [
    f"verdicts/{name}_dev.jsonl" for name in ("averitec", "check_covid", "climate_fever", "fever_symmetric")
]


def read_rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def add_evidence(database: Database, embedder: Embedder, texts: Sequence[str]) -> None:
    library.add_rows(database, [{"text": text} for text in texts], origin=digest(*texts))
    while embed_pending(database, embedder, 256):
        pass


def commit(ledger: Ledger, results: Sequence[Result]) -> None:
    ledger.accept([Arrival(Post(id=one.post_id, text=one.text)) for one in results], Lane.BACKFILL)
    lease = ledger.lease(ledger.pick(Lane.BACKFILL, len(results)).numbers)
    by_id = {result.post_id: result for result in results}
    ledger.commit(lease, [by_id[post.id] for post in lease.posts])


def stand_ins(
    texts: Sequence[str], vectors: np.ndarray, like: Result, chance: random.Random
) -> Iterator[Result]:
    """Distinct claims that no passage bore on."""
    seen = set()
    while True:
        first, second = chance.sample(range(len(texts)), 2)
        start, end = texts[first].split(), texts[second].split()
        text = " ".join(start[: len(start) // 2] + end[len(end) // 2 :])
        if text not in seen:
            seen.add(text)
            vector = vectors[first] + vectors[second]
            stored = StoredClaim(digest(text), text, vector=pack(vector / np.linalg.norm(vector)))
            claims = (CheckedClaim.of(stored, unsettled(text, "Not read."), None),)
            yield Result(
                post_id=stored.id, text=text, status=Status.CHECKED, claims=claims, versions=like.versions
            )


def verdicts_of(database: Database, ids: Sequence[str]) -> dict[str, Verdict]:
    with database.read() as transaction:
        found = read_verdicts(transaction, [(id, None) for id in ids])
    return {id: found[id, None].claim.verdict for id in ids}


def follow(
    settings: Settings, passages: Sequence[str], ids: Sequence[str]
) -> tuple[float, float, dict[str, Verdict]]:
    """The seconds and the rechecks for each ten passages, and the real claims' verdicts afterwards."""

    def rechecks() -> float:
        return REGISTRY.get_sample_value("claimstream_finished_jobs_total", {"kind": "recheck"})

    with open_database(settings) as database, ClaimChecker(settings) as checker, Crew(0) as crew:
        shift, embedder = Shift(Jobs(database), crew, checker.warm_up), Embedder(settings)
        work = Rechecking(Ledger(database), checker, shift, crew, Watchdog(settings.batch_timeout_seconds))
        checker.check(["The indexes of the evidence are built before the clock starts."], as_claims=True)
        started, before = time.process_time(), rechecks()
        for some in chunked(passages, _PASSAGES_AT_A_TIME):
            add_evidence(database, embedder, some)
            while work.do_a_batch():
                pass
        rounds = len(passages) / _PASSAGES_AT_A_TIME
        return (
            (time.process_time() - started) / rounds,
            (rechecks() - before) / rounds,
            verdicts_of(database, ids),
        )


def copy_of(settings: Settings, name: str) -> Settings:
    home = settings.home.with_name(name)
    shutil.copytree(settings.home, home)
    return settings.model_copy(update={"home": home})


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, help="the folder of the public data sets")
    parser.add_argument("--sets", nargs="+", default=_SETS, help="files of claims with their evidence")
    parser.add_argument("--real", type=int, default=240, help="how many of them are checked")
    parser.add_argument("--passages", type=int, default=300, help="how many passages are held back")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--spliced-from", type=int, default=5000, help="how many of Snopes's claims")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    chance = random.Random(options.seed)
    share = options.real // len(options.sets)
    rows = [row for name in options.sets for row in chance.sample(read_rows(options.data / name), share)]
    chance.shuffle(rows)
    passages = list(dict.fromkeys(text for row in rows for text in row["evidence"]))
    held_back, known = passages[: options.passages], passages[options.passages :]
    snopes = [row["claim"] for row in read_rows(options.data / "matching" / "fact_checks.jsonl")]
    snopes = chance.sample(snopes, options.spliced_from)

    with tempfile.TemporaryDirectory() as scratch:
        settings = Settings(home=Path(scratch, "seed"), database_url=None, redis_url=None, recent_claims=0)
        embedder = Embedder(settings)
        with open_database(settings) as database, Checker(settings) as checker:
            add_evidence(database, embedder, known)
            real = checker.check([Post(id=row["id"], text=row["claim"]) for row in rows], as_claims=True)
            commit(Ledger(database), real)
            ids = sorted({claim.claim_id for result in real for claim in result.claims})
            before = verdicts_of(database, ids)

        with open_database(copy_of(settings, "recheck")) as database:
            add_evidence(database, embedder, held_back)
            list(recheck(database))
            changes = {id: new for id, new in verdicts_of(database, ids).items() if new is not before[id]}
        print(
            f"{len(ids)} real claims, {len(held_back)} new passages, and {len(changes)} changes by `recheck`."
        )

        others, count, costs = stand_ins(snopes, embedder.embed(snopes), real[0], chance), len(ids), []
        for size in sorted(options.sizes):
            with open_database(settings) as database:
                for some in chunked((next(others) for _ in range(size - count)), 1000):
                    commit(Ledger(database), some)
            count = size
            seconds, rechecks, after = follow(copy_of(settings, str(size)), held_back, ids)
            found = sum(after[id] is new for id, new in changes.items())
            costs.append(seconds)
            print(
                f"{size:>9,} claims: ten passages cost {seconds:.1f} s (x {seconds / costs[0]:.2f}) "
                f"and {rechecks:.0f} rechecks. Found {found} of {len(changes)} changes.",
                flush=True,
            )


if __name__ == "__main__":
    main()
