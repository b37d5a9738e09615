"""What `doctor` looks at. It changes no database, and goes on after a fault to find the others."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from claimstream.checker import Checker
from claimstream.errors import ClaimstreamError
from claimstream.models.runtime import choose_runtime
from claimstream.queues.broker import Broker
from claimstream.schemas.events import Lane
from claimstream.schemas.ledger import Summary
from claimstream.settings import Settings
from claimstream.store import migrations
from claimstream.store.database import Database, schema_revision
from claimstream.store.deployment import require_deployment
from claimstream.store.engines import database_url
from claimstream.store.evidence.items import count_evidence
from claimstream.store.ledger.summary import read_summary
from claimstream.workers.loaded import blaming_the_machine

_LOW_DISK_BYTES = 10**9


class Health(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "fault"


@dataclass(frozen=True, slots=True)
class Diagnosis:
    subject: str
    health: Health
    detail: str


def diagnose(settings: Settings, *, load_models: bool) -> Iterator[Diagnosis]:
    examinations: dict[str, Callable[[Settings], Iterator[Diagnosis]]] = {
        "home": _home,
        "database": _database,
        "redis": _redis,
        "device": _device,
    }
    if load_models:
        examinations["models"] = _models
    for subject, examine in examinations.items():
        try:
            yield from examine(settings)
        except (ClaimstreamError, OSError) as error:
            yield Diagnosis(subject, Health.FAULT, str(error))


def _home(settings: Settings) -> Iterator[Diagnosis]:
    home = settings.home.expanduser().absolute()
    existing = next(folder for folder in (home, *home.parents) if folder.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK | os.X_OK):
        raise ClaimstreamError(f"{existing} is not a folder that this user may write. Set CLAIMSTREAM_HOME.")
    free = shutil.disk_usage(existing).free
    health = Health.WARNING if free < _LOW_DISK_BYTES else Health.OK
    yield Diagnosis("home", health, f"{home}, with {free / 1e9:.1f} GB free")


def _database(settings: Settings) -> Iterator[Diagnosis]:
    url = database_url(settings)
    if url.drivername == "sqlite" and not Path(str(url.database)).exists():
        yield Diagnosis("database", Health.OK, f"{url.database} will be created on first use")
        return
    with Database(settings) as database:
        revision = schema_revision(database)
        if revision is None:
            yield Diagnosis(
                "database", Health.OK, f"{database.name}; its tables will be created on first use"
            )
        elif revision != migrations.latest_revision():
            migrations.refuse_unknown(revision, database.name)
            health = Health.FAULT if database.is_postgres else Health.WARNING
            yield Diagnosis(
                "database", health, f"{database.name} has an older schema. Run `claimstream migrate`."
            )
        else:
            yield Diagnosis("database", Health.OK, f"{database.name}, schema {revision}")
            summary = read_summary(database)
            yield _evidence(database)
            yield from _work(settings, summary)
            if summary.profile and summary.embedder:  # with both recorded, this only compares
                require_deployment(database)


def _evidence(database: Database) -> Diagnosis:
    counts = count_evidence(database)
    if not counts.passages and not counts.fact_checks:
        advice = "None, so every verdict is not_enough_evidence. Add some with `claimstream evidence add`."
        return Diagnosis("evidence", Health.WARNING, advice)
    stock = f"{counts.passages:,} passages and {counts.fact_checks:,} fact-checks"
    if counts.unembedded:
        return Diagnosis("evidence", Health.WARNING, f"{stock}; {counts.unembedded:,} wait to be indexed")
    return Diagnosis("evidence", Health.OK, stock)


def _work(settings: Settings, summary: Summary) -> Iterator[Diagnosis]:
    for role in ("dispatch", "worker") if settings.redis_url else ():
        if alive := sum(process.alive for process in summary.processes if process.role == role):
            yield Diagnosis(role, Health.OK, f"{alive} running")
        else:
            health = Health.FAULT if summary.pending else Health.WARNING
            yield Diagnosis(
                role, health, f"None is running, so no post is checked. Run `claimstream {role}`."
            )
    if summary.failed:
        yield Diagnosis(
            "posts", Health.WARNING, f"{summary.failed:,} failed. `claimstream retry` tries again."
        )


def _redis(settings: Settings) -> Iterator[Diagnosis]:
    if not settings.redis_url:
        yield Diagnosis("redis", Health.OK, "Not set, so the command that accepts posts also checks them")
        return
    with closing(Broker(settings)) as broker:
        waiting = sum(broker.waiting(lane) for lane in Lane)
    yield Diagnosis("redis", Health.OK, f"{broker.address}, with {waiting} batches queued")
    if database_url(settings).drivername == "sqlite":
        advice = "With SQLite, workers must run on this machine. Set CLAIMSTREAM_DATABASE_URL to use others."
        yield Diagnosis("redis", Health.WARNING, advice)


def _device(settings: Settings) -> Iterator[Diagnosis]:
    runtime = choose_runtime(settings)
    yield Diagnosis(
        "device", Health.OK, runtime.device if runtime.is_cuda else f"cpu, {runtime.threads} threads"
    )


def _models(settings: Settings) -> Iterator[Diagnosis]:
    with blaming_the_machine(), Checker(settings, evidence=[]) as checker:
        checker.warm_up()
    yield Diagnosis("models", Health.OK, f"Every model of the {settings.profile} profile loads and runs")
