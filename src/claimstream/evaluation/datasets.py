"""Labelled claims with their evidence, in this project's formats and in QuanTemp's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from claimstream.english.spelling import plain
from claimstream.evaluation.rows import LabelledRow, labelled_rows
from claimstream.evaluation.stories import read_story
from claimstream.formats.columns import plain_name
from claimstream.schemas.evidence import Passage
from claimstream.schemas.results import Verdict
from claimstream.schemas.values import digest
from claimstream.settings import Settings

VERDICT_LABELS = {plain_name(verdict): verdict for verdict in Verdict} | {
    "true": Verdict.SUPPORTED,
    "false": Verdict.REFUTED,
    "halftruefalse": Verdict.CONFLICTING,
}


@dataclass(frozen=True)
class LabelledClaim:
    text: str
    verdict: Verdict
    evidence: tuple[str, ...]
    # What each passage says alone, where the file tells.
    evidence_verdicts: tuple[Verdict, ...] = ()
    # QuanTemp's fact-check article. It gives the verdict away, so only the reranker may learn from it.
    article: str = ""
    file: str = ""
    # Other verdicts that the file's authors would not count as an error.
    tolerated: tuple[Verdict, ...] = ()
    title: str | None = None
    # For a claim of a story: every passage of its documents. `evidence` is then the one that settles it.
    story: tuple[Passage, ...] = ()
    quote: str = ""  # the words of that passage that settle it
    subject: str = ""
    # Passages that a search found for it, and that are about another matter.
    unrelated: tuple[str, ...] = ()

    @property
    def passages(self) -> tuple[Passage, ...]:
        """What an index must hold for this claim."""
        return self.story or tuple(as_passages(self.evidence, self.title))


def as_passages(texts: Iterable[str], title: str | None = None) -> list[Passage]:
    return [Passage(id=digest(text), text=text, title=title) for text in texts if text.strip()]


def read_labelled_claims(path: Path, settings: Settings) -> list[LabelledClaim]:
    """A row is a claim with its evidence, or a story: whole `documents`, and `claims` about them."""
    return [
        claim
        for row in labelled_rows(path, settings)
        for claim in (
            _story_claims(row, path.name) if row.get("documents") else [_labelled_claim(row, path.name)]
        )
    ]


def _labelled_claim(row: LabelledRow, file: str) -> LabelledClaim:
    text, title = row.text("claim"), " ".join(row.texts("title")) or None
    return LabelledClaim(
        text,
        row.label(row.get("label"), VERDICT_LABELS),
        row.texts("evidence"),
        tuple(row.label(label, VERDICT_LABELS) for label in row.texts("evidence_labels")),
        " ".join(row.texts("doc")),
        file,
        tuple(row.label(label, VERDICT_LABELS) for label in row.texts("tolerated")),
        title,
        subject=title or text,
        unrelated=row.texts("unrelated"),
    )


def _story_claims(row: LabelledRow, file: str) -> Iterator[LabelledClaim]:
    documents = read_story(row)
    story = tuple(passage for some in documents for passage in some)
    for claim in row.rows("claims"):
        number, quote = claim.get("doc"), plain(" ".join(claim.texts("quote")))
        settling = documents[number] if number in range(len(documents)) else []
        evidence = tuple(passage.text for passage in settling if quote in plain(passage.text))
        verdict = claim.label(claim.get("label"), VERDICT_LABELS)
        yield LabelledClaim(
            claim.text("claim"),
            verdict,
            evidence,
            file=file,
            story=story,
            quote=quote,
            subject=row.text("subject"),
        )


def read_corpus(path: Path, settings: Settings) -> list[str]:
    """The passages of a file that holds no claims, to search for claims that come without evidence."""
    return [
        row.text("text")
        for row in labelled_rows(path, settings)
        if row.get("claim") is None and not row.get("documents")
    ]
