"""What this process has done, as Prometheus metrics. `gauges.py` adds the ledger's view of everything."""

from collections.abc import Iterable
from itertools import product

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    start_http_server,
)

from claimstream.errors import UsageError
from claimstream.schemas.events import Lane
from claimstream.schemas.faults import Fault
from claimstream.schemas.jobs import JobKind
from claimstream.schemas.results import Basis, Result, Status, Verdict

disable_created_metrics()  # type: ignore[no-untyped-call]

# Not the library's global registry, which belongs to whichever program imports claimstream.
REGISTRY = CollectorRegistry()
ProcessCollector(namespace="claimstream", registry=REGISTRY)


def _counter(name: str, description: str, **labels: Iterable[str]) -> Counter:
    counter = Counter(f"claimstream_{name}", description, list(labels), registry=REGISTRY)
    # A series that first appears at 1 has no rate, so every one starts at zero.
    for values in product(*labels.values()) if labels else ():
        counter.labels(*values)
    return counter


def _histogram(name: str, description: str, label: str, buckets: list[float]) -> Histogram:
    return Histogram(f"claimstream_{name}", description, [label], buckets=buckets, registry=REGISTRY)


_OUTCOMES = (Status.CHECKED, Status.NO_CLAIM, Status.UNSUPPORTED_LANGUAGE)

RESULTS = _counter("results", "Results stored.", lane=Lane, status=_OUTCOMES)
VERDICTS = _counter("verdicts", "Verdicts in the results stored.", verdict=Verdict, basis=Basis)
FALLBACKS = _counter("fallbacks", "Results for which a model's wording was refused.", reason=Fault)
RETRIES = _counter("retries", "Posts taken up again after a failed attempt.", lane=Lane)
BATCH_ERRORS = _counter("batch_errors", "Batches that raised an error.", lane=Lane)
DISPATCHED = _counter("dispatched_batches", "Batches sent to Redis.", lane=Lane)
JOBS = _counter("finished_jobs", "Jobs on claims that were finished.", kind=JobKind)
REVERSALS = _counter("changed_verdicts", "Verdicts that a recheck changed, by the new one.", verdict=Verdict)
EMBEDDED = _counter("embedded_evidence", "Passages and fact-checks embedded.")
UNANSWERED = _counter("unanswered_calls", "Calls that the database, Redis or an LLM server could not serve.")

STAGE_SECONDS = _histogram(
    "stage_seconds",
    "A post's share of its batch's time in each stage.",
    "stage",
    [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15],
)
LATENCY_SECONDS = _histogram(
    "latency_seconds",
    "Time from accepting a post to storing its result.",
    "lane",
    [0.1, 0.25, 0.5, 1, 2, 3, 5, 10, 30, 60, 300, 900, 3600, 6 * 3600, 24 * 3600],
)
BATCH_POSTS = _histogram("batch_posts", "Posts in a batch.", "lane", [2**power for power in range(11)])
BATCH_SECONDS = _histogram(
    "batch_seconds", "Time that the models took for a batch.", "lane", [0.05, 0.25, 0.5, 1, 2, 3, 5, 15, 60]
)


def count_results(lane: Lane, results: Iterable[Result]) -> None:
    """Call this after the commit, so that a refused or repeated batch is not counted."""
    for result in results:
        RESULTS.labels(lane, result.status).inc()
        if result.fallback:
            FALLBACKS.labels(result.fallback).inc()
        for claim in result.claims:
            VERDICTS.labels(claim.verdict, claim.basis).inc()
        for stage, milliseconds in result.timings_ms.items():
            if stage == "end_to_end":
                LATENCY_SECONDS.labels(lane).observe(milliseconds / 1000)
            elif stage not in {"queue", "total"}:
                STAGE_SECONDS.labels(stage).observe(milliseconds / 1000)


def serve_metrics(host: str, port: int) -> None:
    """Answer scrapes from a thread, until the process ends."""
    try:
        start_http_server(port, addr=host, registry=REGISTRY)
    except OSError as error:
        raise UsageError(
            f"Cannot serve metrics on {host}:{port} ({error.strerror}). "
            "Give each process its own --metrics-port."
        ) from error
