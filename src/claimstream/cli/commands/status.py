from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from claimstream.cli.console import out
from claimstream.printing import duration

if TYPE_CHECKING:
    from claimstream.schemas.ledger import Summary

app = typer.Typer()


@app.command(rich_help_panel="Operate")
def status(as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False) -> None:
    """Show how many posts are in each state, how far behind the lanes are, and what is running."""
    from claimstream.settings import Settings
    from claimstream.store.database import open_database
    from claimstream.store.ledger.ledger import Ledger

    with open_database(Settings()) as database:
        summary = Ledger(database).status()
    if as_json:
        print(summary.model_dump_json())
        return
    out.print(f"Database: {database.name}", soft_wrap=True)
    if summary.profile:
        out.print(f"Profile: {summary.profile}")
    for table in (_posts(summary), _lanes(summary), _jobs(summary), _opinions(summary), _processes(summary)):
        if table.rows:
            out.print()
            out.print(table)
    if notes := _notes(summary):
        out.print("", *notes, sep="\n")


def _posts(summary: "Summary") -> Table:
    table = _table("Posts", "")
    table.add_row("accepted", f"{summary.accepted:,}")
    for state, count in summary.states.items():
        table.add_row(f"  {state}", f"{count:,}")
    return table


def _lanes(summary: "Summary") -> Table:
    table = _table("Lane", "Pending", "Lag")
    for lane, backlog in summary.lanes.items():
        if backlog.pending:
            table.add_row(lane, f"{backlog.pending:,}", duration(backlog.lag_seconds))
    return table


def _jobs(summary: "Summary") -> Table:
    table = _table("Job on claims", "Pending", "Lag")
    for kind, backlog in summary.jobs.items():
        if backlog.pending:
            table.add_row(kind, f"{backlog.pending:,}", duration(backlog.lag_seconds))
    return table


def _opinions(summary: "Summary") -> Table:
    table = _table("Second opinions", "")
    for outcome, count in [*summary.second_opinions.items(), ("calls today", summary.opinion_calls_today)]:
        if count:
            table.add_row(outcome, f"{count:,}")
    return table


def _processes(summary: "Summary") -> Table:
    table = _table("Process", "")
    for process in summary.processes:
        state = "running" if process.alive else f"silent for {duration(process.silent_seconds)}"
        table.add_row(f"{process.role} {process.name}", state, style=None if process.alive else "yellow")
    return table


def _notes(summary: "Summary") -> list[str]:
    notes = [
        ("Rejected records", summary.rejected, ""),
        ("Live posts sampled out under overload", summary.sampled_out, ""),
        ("Gaps in live sources", summary.gaps, ""),
        ("Pruned posts", summary.pruned, " They are still counted above."),
        ("Failed posts", summary.failed, " `claimstream retry` queues them again."),
        (
            "Failed jobs",
            sum(jobs.failed for jobs in summary.jobs.values()),
            " `claimstream retry` queues them again.",
        ),
    ]
    return [f"{name}: {count:,}.{advice}" for name, count, advice in notes if count]


def _table(first: str, *figures: str) -> Table:
    table = Table(first, box=None, pad_edge=False)
    for header in figures:
        table.add_column(header, justify="right")
    return table
