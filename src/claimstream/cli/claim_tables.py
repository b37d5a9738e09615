"""Claims, their histories and their narratives, for a person at a terminal."""

from collections.abc import Sequence

from rich import box
from rich.table import Column, Table
from rich.text import Text

from claimstream.cli.console import out
from claimstream.cli.display import grounds_cell, in_words, one_line, verdict_cell
from claimstream.schemas.claims import PastVerdict, RankedClaim, Reversal
from claimstream.schemas.narratives import Narrative

_ID_SHOWN = 8


def print_ranking(claims: Sequence[RankedClaim]) -> None:
    figures = ["Spread", *(["Growth"] if claims[0].growth is not None else []), "Posts"]
    table = _table(
        *(Column(name, justify="right") for name in figures),
        Column("Verdict", max_width=13),
        Column("Claim", overflow="fold"),
        Column("Id", style="dim", min_width=_ID_SHOWN),
    )
    for claim in claims:
        growth = [] if claim.growth is None else [f"{claim.growth:+,}"]
        counts = f"{claim.spread:,}", *growth, f"{claim.posts:,}"
        table.add_row(*counts, verdict_cell(claim), one_line(claim.text), claim.claim_id[:_ID_SHOWN])
    out.print(table)


def print_narratives(narratives: Sequence[Narrative]) -> None:
    table = _table(
        *(Column(name, justify="right") for name in ("Spread", "Growth", "Posts")),
        Column("Its posts", max_width=16),
        Column("Narrative", overflow="fold"),
        Column("Id", style="dim", min_width=_ID_SHOWN),
    )
    for one in narratives:
        counts = f"{one.spread:,}", f"{one.growth:+,}", f"{one.posts:,}"
        kinds = [*one.verdicts.items(), ("denying", one.denials), ("asking", one.questions)]
        shares = "\n".join(f"{posts:,} {in_words(name)}" for name, posts in kinds if posts)
        table.add_row(*counts, shares, one_line(one.title), one.narrative_id[:_ID_SHOWN])
    out.print(table)


def print_history(history: Sequence[PastVerdict]) -> None:
    out.print(Text(one_line(history[0].text), "bold"))
    table = _table(Column("When (UTC)"), Column("Verdict", max_width=13), Column("Why", overflow="fold"))
    for entry in history:
        notes = [*(["current"] if entry.current else []), *([f"as of {entry.as_of}"] if entry.as_of else [])]
        table.add_row(
            "\n".join([f"{entry.created_at:%Y-%m-%d %H:%M}", *notes]),
            verdict_cell(entry),
            grounds_cell(entry),
        )
    out.print(table)


def print_reversal(change: Reversal) -> None:
    as_of = f" as of {change.as_of}" if change.as_of else ""
    verdicts = f"{in_words(change.previous)} → {in_words(change.verdict)}{as_of}"
    out.print(f"{change.claim_id[:_ID_SHOWN]}  {verdicts}: {one_line(change.text)}", soft_wrap=True)


def _table(*columns: Column) -> Table:
    return Table(
        *columns, box=box.HORIZONTALS, show_lines=True, show_edge=False, pad_edge=False, border_style="dim"
    )
