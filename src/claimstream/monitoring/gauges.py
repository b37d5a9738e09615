"""The whole deployment, read from the ledger at each scrape. Every process gives the same figures."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from claimstream.errors import ClaimstreamError
from claimstream.monitoring.logs import without_secrets
from claimstream.monitoring.metrics import REGISTRY
from claimstream.schemas.ledger import Summary


class LedgerGauges(Collector):
    read_summary: Callable[[], Summary] | None = None

    def collect(self) -> Iterator[Metric]:
        if self.read_summary is None:
            return
        try:
            summary = self.read_summary()
        except ClaimstreamError:
            summary = None
        yield GaugeMetricFamily(
            "claimstream_ledger_up", "1 if this process can read the database.", value=summary is not None
        )
        if summary:
            yield from _describe(summary)


def _describe(summary: Summary) -> Iterator[Metric]:
    for name, description, value in [
        ("accepted_posts", "Posts accepted.", summary.accepted),
        ("rejected_records", "Records that could not be used.", summary.rejected),
        ("sampled_out_posts", "Live posts left out under overload.", summary.sampled_out),
        ("source_gaps", "Stretches of a live source that could not be read.", summary.gaps),
    ]:
        yield CounterMetricFamily(f"claimstream_{name}", description, value=value)

    yield _gauge("posts", "Posts in each state.", "state", summary.states)
    backlogs = {lane: backlog.pending for lane, backlog in summary.lanes.items()}
    yield _gauge("backlog_posts", "Pending posts.", "lane", backlogs)
    lags = {lane: backlog.lag_seconds for lane, backlog in summary.lanes.items()}
    yield _gauge("oldest_pending_seconds", "How long the oldest pending post has waited.", "lane", lags)

    for name, description, field in [
        ("backlog_jobs", "Pending jobs on claims.", "pending"),
        ("failed_jobs", "Jobs on claims that have failed.", "failed"),
        ("oldest_job_seconds", "How long the oldest pending job has waited.", "lag_seconds"),
    ]:
        yield _gauge(
            name, description, "kind", {kind: getattr(jobs, field) for kind, jobs in summary.jobs.items()}
        )

    opinions = CounterMetricFamily(
        "claimstream_second_opinions", "Second opinions sought.", labels=["outcome"]
    )
    for outcome, count in summary.second_opinions.items():
        opinions.add_metric([outcome], count)
    yield opinions
    yield GaugeMetricFamily(
        "claimstream_opinion_calls_today",
        "Calls spent of the daily budget.",
        value=summary.opinion_calls_today,
    )

    alive = Counter({"worker": 0, "dispatch": 0, "source": 0})
    alive.update(process.role for process in summary.processes if process.alive)
    yield _gauge("processes", "Processes with a recent heartbeat.", "role", alive)
    silences = {
        without_secrets(process.name): process.silent_seconds + process.details.get("quiet_seconds", 0)
        for process in summary.processes
        if process.role == "source"
    }
    yield _gauge("source_silence_seconds", "Time since a live source last delivered.", "source", silences)


def _gauge(name: str, description: str, label: str, values: Mapping[Any, float]) -> Metric:
    gauge = GaugeMetricFamily(f"claimstream_{name}", description, labels=[label])
    for key, value in values.items():
        gauge.add_metric([str(key)], value)
    return gauge


LEDGER = LedgerGauges()
REGISTRY.register(LEDGER)
