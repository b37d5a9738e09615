"""From a row, whatever its columns are called, to passages or a fact-check."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from claimstream.errors import InputError
from claimstream.evidence.cells import cell_text, passage_text
from claimstream.evidence.splitting import Piece, split_blocks, split_row
from claimstream.formats.blocks import Document
from claimstream.formats.claimreview import reviews_in
from claimstream.formats.columns import find_column, list_columns
from claimstream.formats.dates import AmbiguousDateError, parse_time
from claimstream.formats.urls import host_of, is_url, web_link
from claimstream.printing import printable
from claimstream.schemas.events import Reject
from claimstream.schemas.evidence import FactCheck, Passage, Place
from claimstream.schemas.values import digest
from claimstream.settings.input import DateOrder

# Best first. "Claim" is no name for a passage's text: a rumour indexed as evidence would support itself.
NAMES = {
    "text": ("text", "passage", "passagetext", "evidence", "content", "contents", "body", "snippet"),
    "claim": ("claimreviewed", "claim", "claimtext", "statement"),
    "rating": ("textualrating", "rating", "reviewrating", "reviewratingalternatename", "verdict"),
    "id": ("id", "passageid", "evidenceid", "docid"),
    "title": ("title", "headline"),
    "url": ("url", "link", "sourceurl", "source"),
    "publisher": ("publisher", "publishername", "sitename", "outlet", "source"),
    "published_at": (
        *("publishedat", "published", "datepublished", "publisheddate", "publicationdate"),
        *("publishdate", "publishedon", "pubdate", "reviewdate", "date"),
    ),
}
_LONGEST_CLAIM = 5000
_LONGEST_TITLE = 300  # every passage of a document repeats it


@dataclass(frozen=True, slots=True)
class Caveat(Reject):
    """The record was added, but a part of it is in doubt."""


Found = Passage | FactCheck | Reject


class RowReader:
    """`date_order` is asked only when a date such as 01/02/2024 turns up."""

    def __init__(
        self, origin: str, date_order: Callable[[], DateOrder | None], text_field: str | None = None
    ) -> None:
        self._origin = origin
        self._date_order = date_order
        self._text_field = text_field

    def record(self, fields: Mapping[str, Any], line: int | None) -> Iterator[Found]:
        # A spreadsheet of reviews has `claimReviewed` too, beside plain columns.
        is_plain = not any(isinstance(value, dict | list) for value in fields.values())
        reviews = [] if is_plain and "@type" not in fields else list(reviews_in(fields))
        if reviews:
            yield from self.reviews(reviews, line)
        elif fault := self.fault_in(fields):
            yield Reject(self._origin, line, f"the record {fault}")
        elif _is_fact_check(row := self.named(fields)):
            yield from self._fact_check(row, line, in_table=True)
        else:
            yield from self._passages(row, line)

    def fault_in(self, columns: Iterable[str]) -> str | None:
        """Why no row with these columns can be evidence."""
        roles = _roles(tuple(columns), self._text_field)
        if "text" in roles or _is_fact_check(roles):
            return None
        found = f"(found: {list_columns(columns)})"
        if "claim" in roles and not self._text_field:
            return f"has claims but no rating column {found}. Add one, as a claim alone is not evidence"
        return f"has no {self._text_field or 'text'} column {found}. Name one with --text-field"

    def named(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        return {role: fields[column] for role, column in _roles(tuple(fields), self._text_field).items()}

    def reviews(self, reviews: Iterable[Mapping[str, Any]], line: int | None) -> Iterator[Found]:
        """Many publishers write one feed, so one's order of day and month says nothing of another's."""
        for review in reviews:
            yield from self._fact_check(review, line, in_table=False)

    def document(self, document: Document, label: str = "") -> Iterator[Found]:
        """A passage's id comes from its text, so an edit to one paragraph changes no other's id."""
        about, caveats = self._about(self.named(document.about), None, in_table=False)
        pieces = split_blocks(document.blocks)
        whole = _digest_of(about["url"] or label, about, pieces)
        seen: Counter[str] = Counter()
        for number, piece in enumerate(pieces):
            name = digest(piece.text, str(seen[piece.text])) if seen[piece.text] else digest(piece.text)
            seen[piece.text] += 1
            yield Passage(
                id=f"{label}#{name[:8]}" if label else name[:16],
                text=piece.text,
                section=piece.section,
                place=Place(whole, number),
                **about,
            )
        yield from caveats

    def _fact_check(self, row: Mapping[str, Any], line: int | None, in_table: bool) -> Iterator[Found]:
        claim, rating = cell_text(row.get("claim")), cell_text(row.get("rating"))
        if not claim or not rating:
            lacking = "rating (reviewRating)" if claim else "claim (claimReviewed)"
            # A feed may be one long line, where only its address tells a review from the others.
            where = f" at {printable(url, 200)}" if (url := cell_text(row.get("url"))) else ""
            yield Reject(self._origin, line, f"the fact-check{where} has no {lacking}")
        elif len(claim) > _LONGEST_CLAIM:
            yield Reject(self._origin, line, f"the claim is longer than {_LONGEST_CLAIM:,} characters")
        else:
            about, caveats = self._about(row, line, in_table)
            name = cell_text(row.get("id")) or digest(about["url"] or "", claim)[:16]
            about["title"] = cell_text(row.get("title"))
            yield FactCheck(id=name, claim=claim, rating=rating, **about)
            yield from caveats

    def _passages(self, row: Mapping[str, Any], line: int | None) -> Iterator[Found]:
        try:
            text = passage_text(row["text"])
        except ValueError as error:
            yield Reject(self._origin, line, str(error))
            return
        about, caveats = self._about(row, line)
        name = cell_text(row.get("id")) or digest(text)[:16]
        pieces = split_row(text)
        if len(pieces) == 1:
            yield Passage(id=name, text=pieces[0].text, **about)
        else:
            whole = _digest_of(name, about, pieces)
            for number, piece in enumerate(pieces):
                yield Passage(id=f"{name}#{number + 1}", text=piece.text, place=Place(whole, number), **about)
        yield from caveats

    def _about(
        self, row: Mapping[str, Any], line: int | None, in_table: bool = True
    ) -> tuple[dict[str, Any], list[Caveat]]:
        link, publisher = cell_text(row.get("url")), cell_text(row.get("publisher"))
        # One `source` column may be either. An address with no scheme is kept, and `javascript:` is not.
        url = web_link(link) or (link if link and link != publisher and ":" not in link else None)
        if not publisher or is_url(publisher):
            publisher = host_of(publisher or url)
        written, day, caveats = row.get("published_at"), None, []
        try:
            day = self._day(written, in_table)
        except ValueError as error:
            if in_table and isinstance(error, AmbiguousDateError):
                raise InputError(
                    f"{Reject(self._origin, line, printable(written))} may be day first or month first. "
                    "Say which with --date-order dmy or mdy."
                ) from None
            reason = f"kept without a date, as {printable(written)} does not name one day"
            caveats.append(Caveat(self._origin, line, reason))
        title = " ".join((cell_text(row.get("title")) or "").split())[:_LONGEST_TITLE] or None
        return {"title": title, "url": url, "publisher": publisher, "published_at": day}, caveats

    def _day(self, written: object, in_table: bool) -> date | None:
        try:
            time = parse_time(written)
        except AmbiguousDateError:
            time = parse_time(written, self._date_order() if in_table else None)
        return time.date() if time else None


def _digest_of(name: str, about: Mapping[str, Any], pieces: Iterable[Piece]) -> str:
    content = (part for piece in pieces for part in (piece.section or "", piece.text))
    return digest(name, *(str(value or "") for value in about.values()), *content)


@lru_cache(maxsize=256)
def _roles(columns: tuple[str, ...], text_field: str | None) -> dict[str, str]:
    names = NAMES | {"text": (text_field,), "claim": ()} if text_field else NAMES
    roles = {role: column for role in names if (column := find_column(columns, names[role]))}
    if not text_field and "claim" not in roles and {"text", "rating"} <= roles.keys():
        roles["claim"] = roles.pop("text")  # a text that has been rated is a rumour, as in Google's API
    return roles


def _is_fact_check(roles: Mapping[str, Any]) -> bool:
    return "claim" in roles and "rating" in roles
