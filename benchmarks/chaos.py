"""Posts through real servers and real models while one thing after another breaks, in a seeded order.

It passes if every post ends with exactly one result, only the poison post fails, and each rumour whose
debunk came later is refuted exactly once. The only help that the system gets is what compose would give it: a
process that has exited is started again.
"""

import argparse
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeVar

import psutil

from benchmarks.faulty import POISON
from benchmarks.invented import invent_evidence, invent_posts, write_posts, write_rows
from claimstream.evidence import library
from claimstream.schemas.events import Arrival, Lane
from claimstream.schemas.posts import Post
from claimstream.schemas.results import Status, Verdict
from claimstream.store.claims.history import read_history
from claimstream.store.evidence.items import count_evidence
from claimstream.store.ledger.ledger import Ledger
from claimstream.store.reports.results import Results
from scripts.deployment import Deployment, Process
from scripts.servers import Postgres, Redis, wait_for

T = TypeVar("T")

LEASE_SECONDS = 3
SETTINGS = {
    "threads": 1,
    "decider": False,  # every restarted worker would load it again
    "lease_seconds": LEASE_SECONDS,
    "batch_seconds": 0.5,
    "batch_timeout_seconds": 15,
    "shutdown_seconds": 1,
}
POISON_POST = Post(id="poison", text=POISON)
_PLACES = [
    start + end
    for end in ("wick", "stead", "mouth", "holm")
    for start in ("Orr", "Tarn", "Selm", "Vey", "Quill", "Nor")
]


class Chaos:
    def __init__(self, deployment: Deployment, postgres: Postgres, redis: Redis, seed: int) -> None:
        self._deployment = deployment
        self._ledger = deployment.ledger
        self._postgres = postgres
        self._redis = redis
        self._chance = random.Random(seed)
        self._services = [(name, self._start(name)) for name in ("dispatch", "worker", "worker")]
        self.restarts: Counter[str] = Counter()
        self.rumours: list[Post] = []

    def run(self, posts: Sequence[Post], rounds: int) -> None:
        """Each fault gets a share of the posts, and strikes while they are under way."""
        faults: list[Callable[[Sequence[Post]], None]] = rounds * [
            self.worker_killed,
            self.worker_frozen_past_its_lease,
            self.worker_fails_every_batch,
            self.model_hangs,
            self.worker_killed_in_a_search,
            self.worker_killed_in_a_recheck,
            self.worker_frozen_in_a_recheck,
            self.dispatch_killed,
            self.producer_killed,
            self.redis_flushed,
            self.redis_restarted,
            self.postgres_restarted,
        ]
        self._chance.shuffle(faults)
        self._deployment.wait_until_ready(*(process for _, process in self._services))
        self._ledger.accept([Arrival(post) for post in (POISON_POST, *posts[:8])], Lane.BACKFILL)
        for turn, fault in enumerate(faults):
            share = posts[8 + turn :: len(faults)]
            print(f"{turn + 1:>3}/{len(faults)}  {fault.__name__.replace('_', ' ')}", file=sys.stderr)
            fault(share)
            # The next fault comes before this one is cleared up.
            self._wait(lambda: self._pending() <= max(len(share), 32), "the backlog to fall")  # noqa: B023
        self._wait(self._is_idle, "the last posts and jobs")

    def worker_killed(self, posts: Sequence[Post]) -> None:
        self._cue("kill", posts)

    def worker_frozen_past_its_lease(self, posts: Sequence[Post]) -> None:
        self._cue("freeze", posts)
        self._thaw_after_its_lease()

    def worker_fails_every_batch(self, posts: Sequence[Post]) -> None:
        self._cue("break", posts)

    def model_hangs(self, posts: Sequence[Post]) -> None:
        self._cue("hang", posts)

    def worker_killed_in_a_search(self, posts: Sequence[Post]) -> None:
        self._debunk_a_rumour("kill-search", posts)

    def worker_killed_in_a_recheck(self, posts: Sequence[Post]) -> None:
        self._debunk_a_rumour("kill-recheck", posts)

    def worker_frozen_in_a_recheck(self, posts: Sequence[Post]) -> None:
        self._debunk_a_rumour("freeze-recheck", posts)
        self._thaw_after_its_lease()

    def dispatch_killed(self, posts: Sequence[Post]) -> None:
        self._under_way(posts)
        self._services[0][1].kill()

    def producer_killed(self, posts: Sequence[Post]) -> None:
        file = write_posts(self._deployment.folder / f"from-{posts[0].id}.jsonl", posts)
        before = self._ledger.status().accepted
        producer = self._deployment.start("ingest", "replay", file, "--rate", len(posts) / 4)
        self._wait(lambda: self._ledger.status().accepted > before, "the producer's first posts")
        producer.kill()
        again = self._deployment.start("ingest", "replay", file, "--rate", len(posts))
        self._wait(lambda: again.poll() is not None, "the producer to finish")

    def redis_flushed(self, posts: Sequence[Post]) -> None:
        self._under_way(posts)
        self._redis.flush()

    def redis_restarted(self, posts: Sequence[Post]) -> None:
        self._under_way(posts)
        self._redis.process.kill()
        self._redis.process.wait()
        self._sleep(self._chance.uniform(0.5, 2))
        self._redis.start()

    def postgres_restarted(self, posts: Sequence[Post]) -> None:
        self._under_way(posts)
        self._postgres.process.send_signal(signal.SIGQUIT)  # as in a crash: it recovers from its log
        self._postgres.process.wait()
        self._sleep(self._chance.uniform(1, 1.5) * LEASE_SECONDS)
        self._postgres.start()

    def _accept(self, posts: Sequence[Post]) -> None:
        live = len(posts) // 3
        self._ledger.accept([Arrival(post) for post in posts[:live]], Lane.LIVE)
        self._ledger.accept([Arrival(post) for post in posts[live:]], Lane.BACKFILL)

    def _under_way(self, posts: Sequence[Post]) -> None:
        self._accept(posts)
        pending = self._pending()
        self._wait(lambda: self._pending() < max(pending, 1), "a first result")

    def _cue(self, fault: str, posts: Sequence[Post]) -> None:
        cue = self._deployment.folder / fault
        cue.touch()
        self._accept(posts)
        self._wait(lambda: not cue.exists(), f"a worker to {fault}")

    def _debunk_a_rumour(self, fault: str, posts: Sequence[Post]) -> None:
        """No other job is left when the debunk comes, so the fault strikes one that it caused."""
        place = _PLACES[len(self.rumours)]
        self.rumours.append(Post(id=place, text=f"The {place} lighthouse was demolished in 2024."))
        self._ledger.accept([Arrival(self.rumours[-1])], Lane.LIVE)
        self._wait(self._is_idle, "the rumour's first verdict")
        cue = self._deployment.folder / fault
        cue.touch()
        debunk = f"The {place} lighthouse was not demolished in 2024. It is still standing."
        library.add_rows(self._ledger.database, [{"text": debunk}], origin=place)
        self._wait(lambda: not cue.exists(), f"a worker to {fault}")
        self._accept(posts)

    def _thaw_after_its_lease(self) -> None:
        frozen = self._wait(self._frozen_worker, "the worker to freeze")
        self._sleep(2 * LEASE_SECONDS)
        frozen.send_signal(signal.SIGCONT)

    def _is_idle(self) -> bool:
        if count_evidence(self._ledger.database).unembedded:
            return False
        summary = self._ledger.status()
        return not summary.pending and not any(jobs.pending for jobs in summary.jobs.values())

    def _pending(self) -> int:
        return sum(self._ledger.pending().values())

    def _frozen_worker(self) -> Process | None:
        running = (process for _, process in self._services if process.poll() is None)
        return next((p for p in running if psutil.Process(p.pid).status() == psutil.STATUS_STOPPED), None)

    def _start(self, name: str) -> Process:
        faulty = ("-m", "benchmarks.faulty", str(self._deployment.folder))
        return (
            self._deployment.start(name, program=faulty) if name == "worker" else self._deployment.start(name)
        )

    def _sleep(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self._wait(lambda: time.monotonic() > end, "time to pass")

    def _wait(self, condition: Callable[[], T | None], what: str) -> T:
        def supervised() -> T | None:
            for slot, (name, process) in enumerate(self._services):
                if process.poll() is not None:
                    self.restarts[name] += 1
                    self._services[slot] = name, self._start(name)
            return condition()

        return wait_for(supervised, what, seconds=900)


def find_violations(ledger: Ledger, posts: Sequence[Post], rumours: Sequence[Post] = ()) -> list[str]:
    """The counters rise with every commit, so a result that was stored twice would show in them."""
    results = list(Results(ledger.database).stream())
    summary = ledger.status()
    debunked = [one for one in results if one.post_id in {rumour.id for rumour in rumours}]
    histories = [read_history(ledger.database, claim.claim_id) for one in debunked for claim in one.claims]
    promises = {
        "every post has exactly one result": Counter(result.post_id for result in results)
        == Counter(post.id for post in (POISON_POST, *posts, *rumours)),
        "only the poison post failed": [
            result.post_id for result in results if result.status is Status.FAILED
        ]
        == [POISON_POST.id],
        "each state was counted once": Counter(summary.states)
        == Counter(result.status for result in results),
        "each verdict was counted once": sum(summary.verdicts.values())
        == sum(len(result.claims) for result in results),
        "nothing is pending": not summary.pending,
        "no job is pending or failed": not any(jobs.pending + jobs.failed for jobs in summary.jobs.values()),
        "each rumour was refuted by its debunk": [
            any(
                one.post_id in cited.text and claim.verdict is Verdict.REFUTED
                for claim in one.claims
                for cited in claim.evidence
            )
            for one in debunked
        ]
        == [True] * len(rumours),
        "no recheck was stored twice": all(
            len(history) == len({past.versions for past in history}) for history in histories
        ),
    }
    return [promise for promise, kept in promises.items() if not kept]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3, help="how often each fault strikes")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--logs", type=Path, help="a new folder in which to keep the processes' logs")
    options = parser.parse_args(arguments)
    if options.posts < 100 * options.rounds:
        parser.error("each round needs 100 posts")
    if 3 * options.rounds > len(_PLACES):
        parser.error(f"there are rumours for {len(_PLACES) // 3} rounds")
    posts = list(islice(invent_posts(options.seed), options.posts - 1))

    started = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch, Postgres() as postgres, Redis() as redis:
        folder = options.logs or Path(scratch)
        with Deployment(folder, database_url=postgres.url(), redis_url=redis.url, **SETTINGS) as deployment:
            deployment.run("evidence", "add", write_rows(folder / "evidence.jsonl", invent_evidence()))
            chaos = Chaos(deployment, postgres, redis, options.seed)
            chaos.run(posts, options.rounds)
            violations = find_violations(deployment.ledger, posts, chaos.rumours)
            states = deployment.ledger.status().states

    print(f"{options.posts:,} posts in {time.monotonic() - started:.0f} s, seed {options.seed}")
    print("States:", ", ".join(f"{state} {count:,}" for state, count in states.items() if count))
    print("Restarts:", ", ".join(f"{name} {count}" for name, count in chaos.restarts.items()))
    if violations:
        sys.exit("It is not true that " + ", nor that ".join(violations) + ".")
    print("Every post has exactly one result, and only the poison post failed.")
    print(f"Each of {len(chaos.rumours)} rumours was refuted once, by a debunk that came after it.")


if __name__ == "__main__":
    main()
