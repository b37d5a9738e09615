"""Any evidence file as a stream of passages, fact-checks and rejects."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from claimstream.errors import InputError
from claimstream.evidence.file_kinds import FileKind, kind_of
from claimstream.evidence.rows import NAMES, Caveat, Found, RowReader
from claimstream.evidence.wiki import Forecast, read_wiki
from claimstream.formats import streams
from claimstream.formats.blocks import Document, paragraphs
from claimstream.formats.claimreview import REVIEW_NAMES, reviews_in
from claimstream.formats.dates import date_order
from claimstream.formats.documents import read_markdown, read_text
from claimstream.formats.json_cursor import JsonError, parse_json
from claimstream.formats.pages import read_page
from claimstream.formats.pdf import read_pdf
from claimstream.formats.platforms.feeds import Entry, Feed, read_feed
from claimstream.formats.reader import RecordFile, open_records
from claimstream.formats.records import Record
from claimstream.formats.urls import web_link
from claimstream.schemas.events import Reject
from claimstream.settings import Settings
from claimstream.settings.input import DateOrder

_SCRIPT_TAGS = re.compile(r"^<script[^>]*>|</script>$")


@dataclass(frozen=True, slots=True)
class EvidenceFile:
    path: Path
    name: str  # for messages
    settings: Settings
    text_field: str | None = None
    # Of a download: where it is from, and the encoding that the server named.
    url: str | None = None
    encoding: str | None = None

    def kind(self) -> FileKind:
        return kind_of(self.path, self.settings)

    def read(self, forecast: Callable[[Forecast], None] = lambda _: None) -> Iterator[Found]:
        """Raises `InputError` for a file that is unusable."""
        rows = RowReader(self.name, cache(self._date_order), self.text_field)
        match self.kind():
            case FileKind.RECORDS:
                yield from self._records(rows)
            case FileKind.SCRIPTS:
                yield from self._scripts(rows)
            case FileKind.MARKDOWN:
                yield from self._passages(rows, read_markdown(self._text(), self.name))
            case FileKind.PAGE:
                yield from self._page(rows)
            case FileKind.PDF:
                yield from self._passages(
                    rows, read_pdf(self.data(), self.name, self.settings.max_document_bytes)
                )
            case FileKind.FEED:
                feed = self.feed()
                if feed.fault:
                    yield Reject(self.name, None, feed.fault)
                for entry in feed.entries:
                    yield from rows.document(summary_of(entry, feed))
            case FileKind.WIKI:
                yield from read_wiki(self.path, self.name, self.settings, forecast)
            case FileKind.SITEMAP:
                raise InputError(f"{self.name} is a sitemap, which has no text. Add it by its URL.")

    def data(self) -> bytes:
        limit = self.settings.max_document_bytes
        with streams.open_bytes(self.path, self.settings) as (_, content):
            data = content.read(limit + 1)
        if len(data) > limit:
            raise InputError(f"{self.name} is larger than {limit:,} bytes (CLAIMSTREAM_MAX_DOCUMENT_BYTES).")
        return data

    def feed(self) -> Feed:
        media_type = f"application/xml; charset={self.encoding}" if self.encoding else "application/xml"
        try:
            return read_feed(self.data(), self.url or "", media_type)
        except ValueError as error:
            raise InputError(f"{self.name} is not usable: {error}.") from error

    def _text(self) -> str:
        data = self.data()
        encoding = self.encoding or streams.encoding_of(data, self.settings)
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except UnicodeError as error:
            raise InputError(
                f"{self.name} is not {encoding} text. Save it as UTF-8, or name its encoding with --encoding."
            ) from error

    def _records(self, rows: RowReader) -> Iterator[Found]:
        with self._open_records() as file:
            if file.format == "text":
                yield from self._passages(rows, read_text(self._text()))
                return
            if file.columns and (fault := rows.fault_in(file.columns)):
                raise InputError(f"{self.name} {fault}.")
            for record in file:
                if isinstance(record, Record):
                    yield from rows.record(record.fields, record.line)
                    if record.doubt:
                        yield Caveat(self.name, record.line, record.doubt)
                else:
                    yield Reject(self.name, record.line, record.reason)

    def _open_records(self) -> AbstractContextManager[RecordFile]:
        names = (self.text_field,) if self.text_field else (*NAMES["text"], *NAMES["claim"], *REVIEW_NAMES)
        return open_records(self.path, self.settings, names)

    def _date_order(self) -> DateOrder | None:
        """From the setting, or else from the file's other dates, if they agree."""
        if self.settings.date_order or self.kind() is not FileKind.RECORDS:
            return self.settings.date_order
        rows = RowReader(self.name, lambda: None)
        with self._open_records() as file:
            orders = {date_order(rows.named(record.fields).get("published_at")) for record in file} - {None}
        return orders.pop() if len(orders) == 1 else None

    def _scripts(self, rows: RowReader) -> Iterator[Found]:
        with streams.open_bytes(self.path, self.settings) as (_, content):
            pieces = streams.read_pieces(content, self.name, self.settings)
            for line, text in streams.numbered_lines(pieces, self.settings):
                try:
                    value = parse_json(_SCRIPT_TAGS.sub("", text.strip()) or "[]", self.settings)
                except JsonError as error:
                    yield Reject(self.name, line, str(error))
                else:
                    yield from rows.reviews(reviews_in(value), line)

    def _page(self, rows: RowReader) -> Iterator[Found]:
        try:
            page = read_page(self.data(), self.encoding)
        except ValueError as error:
            raise InputError(f"{self.name} is not a usable page: {error}.") from error
        about = page.article.about | ({"url": self.url} if self.url else {})
        reviews = list(reviews_in(page.linked_data))
        broken = [script for script in page.broken_scripts if "ClaimReview" in script]
        # A fact-checker's article repeats the rumour in many ways, so none of it becomes a passage.
        if not reviews and not broken:
            yield from self._passages(rows, replace(page.article, about=about))
        stated = ({name: value for name, value in review.items() if value} for review in reviews)
        # The page's headline stays off its reviews, as a page may hold several.
        about.pop("title", None)
        yield from rows.reviews((about | review for review in stated), None)
        for _ in broken:
            yield Reject(self.name, None, "a ClaimReview script is not valid JSON")

    def _passages(self, rows: RowReader, document: Document) -> Iterator[Found]:
        if self.url:
            return rows.document(replace(document, about=document.about | {"url": self.url}))
        return rows.document(document, self.name)


def summary_of(entry: Entry, feed: Feed) -> Document:
    """The headline is left out: in a fact-checker's feed it is often the rumour, word for word."""
    about = {
        "url": web_link(entry.url),
        "publisher": None if web_link(entry.url) else feed.title,
        "published_at": entry.published_at and entry.published_at.isoformat(),
    }
    return Document(
        paragraphs(entry.content or entry.summary), {name: value for name, value in about.items() if value}
    )
