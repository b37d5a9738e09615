"""Labelled files, in this project's formats and in the official ones of CheckThat! and QuanTemp."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from claimstream.errors import InputError
from claimstream.formats.columns import find_column, list_columns, plain_name
from claimstream.formats.reader import open_records
from claimstream.formats.records import BrokenRecord
from claimstream.printing import printable
from claimstream.schemas.results import Verdict
from claimstream.schemas.values import storable
from claimstream.settings import Settings

_POST = ("post", "text", "tweet_text", "sentence")
_CLAIM = ("normalized claim", "claim")
_HAS_CLAIM = ("has_claim", "class_label")
_VERDICTS = {plain_name(verdict): verdict for verdict in Verdict} | {
    "true": Verdict.SUPPORTED,
    "false": Verdict.REFUTED,
    "halftruefalse": Verdict.CONFLICTING,
}
_YES_OR_NO = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


@dataclass(frozen=True)
class LabelledPost:
    text: str
    has_claim: bool


@dataclass(frozen=True)
class NormalizedPost:
    post: str
    claim: str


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


@dataclass(frozen=True)
class LabelledRow:
    place: str
    fields: Mapping[str, Any]

    def get(self, *names: str) -> Any:
        return self.fields.get(find_column(self.fields, names) or "")

    def text(self, *names: str) -> str:
        if not isinstance(value := self.get(*names), str):
            raise InputError(
                f"{self.place} has no text under {names[0]!r} (found: {list_columns(self.fields)})."
            )
        return storable(value).strip()

    def texts(self, name: str) -> tuple[str, ...]:
        values = self.get(name) or []
        values = [values] if isinstance(values, str) else values
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise InputError(f"{self.place}: {name!r} must be a list of texts.")
        return tuple(map(storable, values))

    def label(self, value: object, meanings: Mapping[str, Any]) -> Any:
        if (name := plain_name(str(value))) not in meanings:
            raise InputError(
                f"{self.place}: the label {printable(value)!r} is not one of {', '.join(meanings)}."
            )
        return meanings[name]


def read_labelled_posts(path: Path, settings: Settings) -> list[LabelledPost]:
    """An unlabelled row is an everyday post, unless it comes with a claim or a fact-check."""
    return [
        LabelledPost(
            row.text(*_POST, "claim"),
            row.label(label, _YES_OR_NO)
            if (label := row.get(*_HAS_CLAIM)) is not None
            else bool(row.get(*_CLAIM, "matches")),
        )
        for row in labelled_rows(path, settings)
    ]


def read_normalized_posts(path: Path, settings: Settings) -> list[NormalizedPost]:
    """A row that is only a claim stands as its own post."""
    return [
        NormalizedPost(row.text(*_POST, "claim"), row.text(*_CLAIM)) for row in labelled_rows(path, settings)
    ]


def read_labelled_claims(path: Path, settings: Settings) -> list[LabelledClaim]:
    return [
        LabelledClaim(
            row.text("claim"),
            row.label(row.get("label"), _VERDICTS),
            row.texts("evidence"),
            tuple(row.label(label, _VERDICTS) for label in row.texts("evidence_labels")),
            " ".join(row.texts("doc")),
            path.name,
            tuple(row.label(label, _VERDICTS) for label in row.texts("tolerated")),
        )
        for row in labelled_rows(path, settings)
    ]


def read_corpus(path: Path, settings: Settings) -> list[str]:
    """The passages of a file that holds no claims, to search for claims that come without evidence."""
    return [row.text("text") for row in labelled_rows(path, settings) if row.get("claim") is None]


def labelled_rows(path: Path, settings: Settings) -> Iterator[LabelledRow]:
    """A score over part of a file would mislead, so one broken row stops the run."""
    with open_records(path, settings, (*_POST, *_CLAIM), has_fields=True) as file:
        for record in file:
            if isinstance(record, BrokenRecord):
                raise InputError(str(record))
            yield LabelledRow(f"{path.name}, record {record.number}", record.fields)
