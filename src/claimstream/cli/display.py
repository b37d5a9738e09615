"""Results for a person at a terminal."""

from collections.abc import Iterable

from rich import box
from rich.table import Table
from rich.text import Text

from claimstream.cli.console import out
from claimstream.printing import percent, printable
from claimstream.schemas.evidence import FactCheck, Passage
from claimstream.schemas.results import Basis, Citation, Claim, Result, Stance, Status, Verdict

_STYLES = {
    Verdict.SUPPORTED: "bold green",
    Verdict.REFUTED: "bold red",
    Verdict.CONFLICTING: "bold yellow",
    Verdict.NOT_ENOUGH_EVIDENCE: "bold",
}
_MOST_CHARACTERS = 240


def print_results(results: Iterable[Result]) -> None:
    table = Table(box=box.HORIZONTALS, show_lines=True, show_edge=False, pad_edge=False, border_style="dim")
    table.add_column("Verdict", max_width=13)
    table.add_column("Claim", ratio=2, overflow="fold")
    table.add_column("Why", ratio=3, overflow="fold")
    for result in results:
        for claim in result.claims:
            table.add_row(verdict_cell(claim), one_line(claim.text), grounds_cell(claim))
        if not result.claims:
            table.add_row(
                in_words(result.status), one_line(result.text or ""), _why_unchecked(result), style="dim"
            )
    out.print(table)


def verdict_cell(claim: Claim) -> Text:
    verdict = Text(in_words(claim.verdict), _STYLES[claim.verdict])
    return (
        verdict
        if claim.verdict is Verdict.NOT_ENOUGH_EVIDENCE or claim.explained_by
        else Text.assemble(verdict, f"\n{percent(claim.confidence)}")
    )


def grounds_cell(claim: Claim) -> Text:
    if claim.basis is Basis.FACT_CHECK:
        match = claim.fact_checks[0]
        return Text.assemble(one_line(f"Rated “{match.rating}”: {match.claim}"), _credit(match))
    if claim.basis is Basis.REVIEW:
        return Text("A reviewer's verdict.")
    if claim.explanation:
        credit = Text(f" (second opinion by {printable(claim.explained_by, 100)})", "dim")
        opinion = Text.assemble(printable(claim.explanation, 1000), credit)
        return Text("\n").join(
            [opinion, Text(claim.reason, "dim") if claim.reason else _citation(claim.evidence[0])]
        )
    if claim.reason:
        return Text(claim.reason, "dim")
    deciding = list(claim.evidence[:1])
    if claim.verdict is Verdict.CONFLICTING:
        deciding += [c for c in claim.evidence if c.stance not in (deciding[0].stance, Stance.NEUTRAL)][:1]
    return Text("\n").join(map(_citation, deciding))


def _citation(citation: Citation) -> Text:
    title = Text(f"{printable(citation.title, 100)}: ", "italic") if citation.title else ""
    return Text.assemble(title, one_line(citation.quote or citation.text), _credit(citation))


def _credit(source: Passage | FactCheck) -> Text:
    parts = [source.publisher or source.url or source.id, source.published_at]
    return Text(f" ({printable(', '.join(str(part) for part in parts if part), 100)})", "dim")


def _why_unchecked(result: Result) -> str:
    if result.status is Status.UNSUPPORTED_LANGUAGE:
        return f"The post is in “{result.language}”, and only English is checked."
    return "Nothing in it could be checked."


def one_line(text: str) -> str:
    return printable(" ".join(text.replace("\ufe0f", "").split()), _MOST_CHARACTERS)


def in_words(name: str) -> str:
    return name.replace("_", " ")
