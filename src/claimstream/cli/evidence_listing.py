"""What `evidence list` prints."""

import json
from collections.abc import Collection, Iterable, Sequence

from rich import box
from rich.table import Column, Table
from rich.text import Text

from claimstream.cli.console import err, out
from claimstream.formats.blocks import path
from claimstream.printing import counted, printable
from claimstream.schemas.evidence import EvidenceCounts, FactCheck, Origin, Passage


def print_origins(
    origins: Sequence[Origin], outdated: Collection[str], counts: EvidenceCounts, as_json: bool
) -> None:
    if as_json:
        for origin in origins:
            fields = origin.model_dump(mode="json") | {"outdated": origin.name in outdated}
            print(json.dumps(fields, ensure_ascii=False, separators=(",", ":")))
        return
    if not origins:
        err.print("There is no evidence yet. Add some with `claimstream evidence add PATH|URL`.")
        return
    numbers = (Column(title, justify="right") for title in ("Passages", "Fact-checks"))
    table = Table(
        Column("File or URL", overflow="fold"), *numbers, "Last read", "Followed", box=box.SIMPLE_HEAD
    )
    for origin in origins:
        table.add_row(
            printable(origin.name, 1000),
            f"{origin.passages:,}",
            f"{origin.fact_checks:,}",
            f"{origin.added_at:%Y-%m-%d %H:%M}" if origin.added_at else "never",
            f"failing: {printable(origin.error, 300)}" if origin.error else "yes" if origin.followed else "",
        )
    # In a pipe, a name that is folded could not be found with grep, nor given to `evidence remove`.
    out.width = out.width if out.is_terminal else 2000
    out.print(table)
    waiting = f" {counts.unembedded:,} of them wait to be indexed." if counts.unembedded else ""
    out.print(
        f"{counted(counts.passages, 'passage')} and {counted(counts.fact_checks, 'fact-check')}.{waiting}"
    )
    if outdated:
        out.print("\nAn earlier version read these. Add them again to get their titles, sections and tables:")
        for name in sorted(outdated):
            out.print(Text(f"  {printable(name, 1000)}"), soft_wrap=True)


def print_items(items: Iterable[Passage | FactCheck], as_json: bool) -> None:
    for item in items:
        if as_json:
            print(item.model_dump_json())
        else:
            text = item.text if isinstance(item, Passage) else f"[{item.rating}] {item.claim}"
            cells = (item.id, item.published_at or "", item.publisher or "", text, *_context(item))
            print(*(printable(" ".join(str(cell).split()), 5000) for cell in cells), sep="\t")


def _context(item: Passage | FactCheck) -> tuple[str, str]:
    """The title with the section, and the stretches that are only reported."""
    if isinstance(item, FactCheck):
        return item.title or "", ""
    reported = " ".join(f"“{stretch}”" for stretch in item.reported or ())
    return path(item.title, item.section) or "", reported and f"Only reported: {reported}"
