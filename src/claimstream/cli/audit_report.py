"""An audit's estimate in a terminal."""

from collections.abc import Iterator, Sequence

from rich.table import Column, Table

from claimstream.cli.console import out, say
from claimstream.printing import counted
from claimstream.schemas.audits import Estimate

_MOST_NAMED = 20


def print_estimate(found: Estimate) -> None:
    say(
        f"Labelled yes: {found.estimate:.1%} of {counted(found.posts, 'post')} "
        f"(95% interval {found.low:.1%} to {found.high:.1%}), "
        f"from {found.labelled:,} labelled of {found.sampled:,} sampled.",
        out,
    )
    say(f"The models' own count of refuted posts: {found.model_count:,} ({found.model_share:.1%}).", out)
    counts = (Column(name, justify="right") for name in ("Posts", "Sampled", "Labelled", "Yes"))
    table = Table("Stratum", *counts, box=None, pad_edge=False)
    for one in found.strata:
        table.add_row(one.stratum, f"{one.posts:,}", f"{one.sampled:,}", f"{one.labelled:,}", f"{one.yes:,g}")
    out.print(table)
    if found.agreement is not None:
        kappa = "undefined" if found.kappa is None else f"{found.kappa:.2f}"
        shared = counted(found.compared, "post")
        say(f"The coders agree on {found.agreement:.1%} of {shared}. Cohen's kappa is {kappa}.", out)
    for split in found.disagreements:
        labels = ", ".join(f"{label} in {file}" for file, label in split.labels.items())
        say(f"Disagreement on {split.post_id}: {labels}", out)


def warnings_about(found: Estimate) -> Iterator[str]:
    for sheet in found.sheets:
        for rows, what in (
            (sheet.blank, "with a blank label"),
            (sheet.odd, "with an odd label, not yes or no"),
            (sheet.removed, "removed"),
            (sheet.unknown, "not of this sample"),
        ):
            if rows:
                yield f"{sheet.file}: {counted(len(rows), 'row')} {what}: {_some(rows)}"
    for one in found.strata:
        if not one.labelled:
            yield f"No post of the stratum {one.stratum} is labelled, so the interval allows it any share."
    if missing := found.sampled - found.labelled:
        yield f"Left out for want of a label: {missing:,}. The interval takes them to be like the others."


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more:,} more, which --json lists" * (more > 0)
