"""An evaluation's report for a person at a terminal."""

from typing import Any

from rich import box
from rich.table import Table
from rich.text import Text

from claimstream.cli.console import out
from claimstream.evaluation.report import PRODUCT, Estimate, Report


def print_report(report: Report) -> None:
    names = [*report.systems[PRODUCT]]
    cells = {system: [_cell(scores.get(name)) for name in names] for system, scores in report.systems.items()}
    # The longer side runs down the page.
    if len(names) > len(cells):
        _print_table(["", *cells], [*zip(names, *cells.values(), strict=True)])
    else:
        _print_table(["", *names], [(system, *row) for system, row in cells.items()])
    if report.kinds:
        by_kind = [
            (kind, *(_cell(scores.get(name)) for name in names)) for kind, scores in report.kinds.items()
        ]
        _print_table(["kind", *names], by_kind)
    out.print(f"{report.rows:,} rows. Ranges are 95% bootstrap intervals.", style="dim")

    for name, detail in report.details.items():
        if detail:
            out.print(f"\n{name.replace('_', ' ').capitalize()}", style="bold")
            _print_detail(detail)


def _print_detail(detail: Any) -> None:
    if isinstance(detail, list):
        _print_table([*detail[0]], [[*map(str, point.values())] for point in detail])
    elif isinstance(detail, dict) and isinstance(first := next(iter(detail.values())), dict):
        _print_table(
            ["label \\ verdict", *first], [[key, *map(str, row.values())] for key, row in detail.items()]
        )
    else:
        out.print(
            ", ".join(f"{key} {value}" for key, value in detail.items())
            if isinstance(detail, dict)
            else detail
        )


def _print_table(header: list[str], rows: list[Any]) -> None:
    table = Table(
        *(name.replace("_", " ") for name in header), box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False
    )
    for first, *rest in rows:
        table.add_row(first.replace("_", " "), *rest)
    out.print(table)


def _cell(score: Estimate | None) -> Text:
    if score is None or score.value is None:
        return Text("")
    return Text.assemble(f"{score.value:.3f} ", (f"{score.low:.2f}–{score.high:.2f}", "dim"))
