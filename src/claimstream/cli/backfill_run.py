"""A backfill as the user sees it: each file's fields and rejects, progress, and the outcome."""

import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from claimstream.cli.console import say
from claimstream.cli.meter import Meter
from claimstream.errors import InputError, UnavailableError
from claimstream.formats.columns import list_columns
from claimstream.formats.folders import files_in, may_hold_posts
from claimstream.formats.streams import STDIN, file_name
from claimstream.printing import counted, printable
from claimstream.producer.backfill import Backfill
from claimstream.schemas.events import Reject
from claimstream.schemas.ledger import Receipt
from claimstream.schemas.results import Status
from claimstream.store.database import Database
from claimstream.store.evidence.items import has_evidence
from claimstream.store.heartbeats import read_heartbeats

REJECTS_SHOWN = 10
_STALL_SECONDS = 3
_OUTAGE_PATIENCE_SECONDS = 300
_OUTCOMES = {
    Status.CHECKED: "checked",
    Status.NO_CLAIM: "with no claim",
    Status.UNSUPPORTED_LANGUAGE: "in an unsupported language",
    Status.FAILED: "failed (`claimstream retry` tries them again)",
    Status.DELETED: "deleted",
}


@dataclass(frozen=True, slots=True)
class Input:
    path: Path
    named: bool  # as against found in a folder, where a file of something else is no fault


def find_inputs(paths: Sequence[Path]) -> list[Input]:
    """A mistyped name stops the command before anything is accepted."""
    inputs = []
    for path in paths:
        if path == STDIN or not path.is_dir():
            if path != STDIN and not path.exists():
                raise InputError(f"There is no file or folder {path}.")
            inputs.append(Input(path, named=True))
            continue
        files = list(files_in(path))
        if others := [file.name for file in files if not may_hold_posts(file)]:
            say(f"{path}: left out {counted(len(others), 'file')} of other kinds: {list_columns(others, 5)}")
        if len(others) == len(files):
            raise InputError(f"The folder {path} has no files of posts, such as .csv, .jsonl or .xlsx.")
        inputs += [Input(file, named=False) for file in files if may_hold_posts(file)]
    return inputs


class Faults:
    """One unusable file does not hold up the others, but the command still ends in an error."""

    def __init__(self, inputs: Sequence[Input]) -> None:
        self._files = len(inputs)
        self._errors: list[tuple[InputError, bool]] = []

    def add(self, file: Input, error: InputError, posts_read: int) -> None:
        self._errors.append((error, file.named or posts_read > 0))
        if self._files > 1:
            say(f"{'Stopped reading' if posts_read else 'Skipped'} {file.path}: {error}")

    def raise_any(self) -> None:
        if not self._errors:
            return
        if self._files == 1:
            raise self._errors[0][0]
        message = f"{len(self._errors):,} of {self._files:,} files could not be read, for the reasons above."
        if len(self._errors) == self._files or any(matters for _, matters in self._errors):
            raise InputError(message)
        say(f"Warning: {message}")


def accept_files(backfill: Backfill, inputs: Sequence[Input], faults: Faults) -> None:
    for file in inputs:
        if backfill.is_full:
            return
        name, receipt, shown = file_name(file.path), Receipt(), 0
        try:
            with Meter(f"Reading {printable(name)}") as meter:
                for step in backfill.accept(file.path, say):
                    receipt += step.receipt
                    shown += _show_rejects(step.rejects[: REJECTS_SHOWN - shown])
                    posts = _posts_in(receipt)
                    meter.show(posts, posts / step.fraction_read if step.fraction_read else None, exact=False)
            if receipt.rejects and receipt == Receipt(rejects=receipt.rejects):
                raise InputError(f"{name} has no usable post: {counted(receipt.rejects, 'row')} rejected.")
        except InputError as error:
            faults.add(file, error, _posts_in(receipt))
            if not _posts_in(receipt):
                continue
        say(f"{name}: {_describe(receipt)}.")


def _show_rejects(rejects: Sequence[Reject]) -> int:
    for reject in rejects:
        say(f"Rejected {reject}")
    return len(rejects)


def _posts_in(receipt: Receipt) -> int:
    return receipt.new + receipt.duplicates + receipt.edits


def _describe(receipt: Receipt) -> str:
    more = f" (the first {REJECTS_SHOWN} are above)" * (receipt.rejects > REJECTS_SHOWN)
    others = {
        "already known": receipt.duplicates,
        "to be checked again": receipt.edits,
        "reposted": receipt.reposts,
        "deleted": receipt.deletions,
        f"rejected{more}": receipt.rejects,
    }
    parts = (f"{count:,} {what}" for what, count in others.items() if count)
    return ", ".join([f"{counted(receipt.new, 'new post')} accepted", *parts])


def wait_for_posts(backfill: Backfill, database: Database) -> None:
    states: Mapping[Status, int] = {}
    obstacles = _Obstacles(database)
    with Meter("Checking") as meter:
        while not states or states.get(Status.PENDING):
            try:
                for states in backfill.follow():
                    if not (total := sum(states.values())):
                        return
                    meter.show(total - states.get(Status.PENDING, 0), total)
                    obstacles.look(states.get(Status.PENDING, 0))
            except UnavailableError as error:
                obstacles.sit_out(error)
    outcomes = ", ".join(
        f"{states[state]:,} {words}" for state, words in _OUTCOMES.items() if states.get(state)
    )
    say(f"Done: {outcomes}. See the results with `claimstream export` or `claimstream serve`.")


class _Obstacles:
    """Says why nothing is moving, once for each cause."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._pending: int | None = None
        self._moved_at = self._answered_at = time.monotonic()
        self._said: str | None = None

    def look(self, pending: int) -> None:
        self._answered_at = now = time.monotonic()
        is_first_look = pending and self._pending is None
        if is_first_look and not (has_evidence(self._database) or self._database.settings.search_url):
            say("Warning: there is no evidence yet. Add some with `claimstream evidence add`.")
        if pending != self._pending:
            self._pending, self._moved_at, self._said = pending, now, None
        elif self._database.settings.redis_url and now - self._moved_at > _STALL_SECONDS:
            self._moved_at = now
            self._say_once(self._missing_service())

    def sit_out(self, outage: UnavailableError) -> None:
        if time.monotonic() - self._answered_at > _OUTAGE_PATIENCE_SECONDS:
            raise outage
        self._say_once(f"{outage} Still waiting.")
        time.sleep(1)

    def _missing_service(self) -> str | None:
        from claimstream.queues.broker import Broker  # Celery is slow to import

        try:
            with closing(Broker(self._database.settings)) as broker:
                broker.ping()
        except UnavailableError as error:
            return f"Waiting. {error}"
        alive = {process.role for process in read_heartbeats(self._database) if process.alive}
        if missing := [role for role in ("worker", "dispatch") if role not in alive]:
            commands = " and ".join(f"`claimstream {role}`" for role in missing)
            return (
                f"Waiting, but no {' and no '.join(missing)} is alive. Start {commands}; the posts are safe."
            )
        return None

    def _say_once(self, message: str | None) -> None:
        if message and message != self._said:
            say(message)
        self._said = message
