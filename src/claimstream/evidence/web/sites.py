"""Adding a URL: a page or a data file, or a feed or sitemap with the pages that it lists."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from claimstream.errors import InputError
from claimstream.evidence.file_kinds import SUFFIXES, FileKind
from claimstream.evidence.intake import Listener, take_in
from claimstream.evidence.reading import EvidenceFile, summary_of
from claimstream.evidence.rows import Caveat, Found, RowReader
from claimstream.evidence.web.fetching import Fetcher, SiteUnavailableError, SizeLimit
from claimstream.formats.blocks import Document
from claimstream.formats.sitemaps import read_sitemap
from claimstream.formats.streams import format_suffix
from claimstream.formats.urls import web_link
from claimstream.schemas.events import Reject
from claimstream.schemas.evidence import Tally, Validators
from claimstream.store.database import Database
from claimstream.store.evidence.origins import OriginPass, last_readings

_SUFFIX_BY_MEDIA_TYPE = {
    "text/html": ".html",
    "text/csv": ".csv",
    "text/markdown": ".md",
    "application/json": ".json",
}
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class _Link:
    url: str
    changed_at: datetime | None
    summary: Document | None = None  # a feed's own words, for when the page cannot be read
    is_sitemap: bool = False


def read_site(database: Database, url: str, listener: Listener, text_field: str | None = None) -> Tally:
    with Fetcher(database.settings, named=url) as fetcher:
        return _Visit(database, url, fetcher, listener, text_field).read()


class _Visit:
    """Each listed page is an origin of its own, so it stays when it drops off the end of its feed."""

    def __init__(
        self, database: Database, url: str, fetcher: Fetcher, listener: Listener, text_field: str | None
    ) -> None:
        self._database = database
        self._url = url
        self._fetcher = fetcher
        self._listener = listener
        self._text_field = text_field
        self._pages_left = database.settings.max_linked_pages
        self._tally = Tally()

    def read(self) -> Tally:
        with self._download(self._url) as (file, validators):
            if file is None:
                return Tally()
            origin_pass = OriginPass(self._database, self._url)
            if file.kind() in {FileKind.FEED, FileKind.SITEMAP}:
                links = list(self._links(file))
                origin_pass.add([])  # so that the pages are listed under it, even if this visit is cut short
                is_whole = self._read_links(links)
                # Next time, a 304 must hide neither pages left unread nor the sitemaps behind an index.
                if not is_whole or any(link.is_sitemap for link in links):
                    validators = Validators()
            else:
                self._tally += take_in(
                    file.read(self._listener.forecast), origin_pass, self._url, self._listener
                )
        if self._pages_left < 0:
            reason = "more pages wait (CLAIMSTREAM_MAX_LINKED_PAGES). Add it again to read on"
            self._listener.notice(Caveat(self._url, None, reason))
        return self._tally + origin_pass.finish(validators)

    def _links(self, file: EvidenceFile) -> Iterator[_Link]:
        if file.kind() is FileKind.FEED:
            feed = file.feed()
            if feed.fault:
                self._reject(file.name, feed.fault)
            for entry in feed.entries:
                url = web_link(entry.url) or f"{self._url}#{entry.id}"
                yield _Link(url, entry.published_at, summary_of(entry, feed))
            return
        try:
            for location, changed_at, is_sitemap in read_sitemap(file.data()):
                if address := web_link(location, file.url):
                    yield _Link(address, changed_at, is_sitemap=is_sitemap)
        except ValueError as error:
            raise InputError(f"{file.name} is not a usable sitemap: {error}.") from error

    def _read_links(self, links: Iterable[_Link]) -> bool:
        """New pages first, the newest leading, and then changed ones. False if any is left for later."""
        by_url = {link.url: link for link in links if link.url != self._url}
        readings = last_readings(self._database, by_url)
        due = [
            link
            for link in by_url.values()
            if link.url not in readings
            or (link.changed_at > readings[link.url][0] if link.changed_at else link.is_sitemap)
        ]
        due.sort(key=lambda link: (link.url not in readings, link.changed_at or _LONG_AGO), reverse=True)
        is_whole = True
        for number, link in enumerate(due, 1):
            self._pages_left -= 1
            if self._pages_left < 0:
                return False
            self._listener.progress(f"Reading {self._url}: page {number:,} of {len(due):,}")
            is_whole &= self._read_link(link)
        return is_whole

    def _read_link(self, link: _Link) -> bool:
        origin_pass = OriginPass(self._database, link.url, parent=self._url)
        validators = Validators()
        try:
            if link.url.startswith(f"{self._url}#"):  # an entry with no page of its own
                self._take_summary(link, origin_pass)
            else:
                with self._download(link.url) as (file, validators):
                    if file is None:
                        return True
                    if not link.is_sitemap:
                        self._tally += take_in(
                            _dated(file.read(), link), origin_pass, link.url, self._listener
                        )
                    # An index may not list indexes, which also rules out a loop.
                    elif not self._read_links(page for page in self._links(file) if not page.is_sitemap):
                        return False
        except (InputError, SiteUnavailableError) as error:
            if origin_pass.is_outdated():
                self._listener.notice(Caveat(self._url, None, f"{error} What it gave before is kept."))
                return not isinstance(error, SiteUnavailableError)
            if self._take_summary(link, origin_pass):
                self._listener.notice(
                    Caveat(self._url, None, f"{error} The feed's summary stands in for it.")
                )
            else:
                self._reject(self._url, str(error))
            if isinstance(error, SiteUnavailableError):
                return False
        self._tally += origin_pass.finish(validators)
        return True

    def _take_summary(self, link: _Link, origin_pass: OriginPass) -> bool:
        if link.summary is None or not link.summary.blocks:
            return False
        found = RowReader(link.url, lambda: None).document(link.summary)
        self._tally += take_in(found, origin_pass, link.url, self._listener)
        return True

    def _reject(self, origin: str, reason: str) -> None:
        self._listener.notice(Reject(origin, None, reason))
        self._tally += Tally(rejects=1)

    @contextmanager
    def _download(self, url: str) -> Iterator[tuple[EvidenceFile | None, Validators]]:
        """No file if the URL has not changed since it was last read to its end."""
        settings = self._database.settings
        _, known = last_readings(self._database, [url]).get(url, (None, Validators()))

        def show(done: int, total: int | None) -> None:
            if done > 2**20:
                share = f" of {total / 1e6:,.0f}" if total else ""
                self._listener.progress(f"Downloading {url}: {done / 1e6:,.0f}{share} MB")

        with TemporaryDirectory(prefix="claimstream-") as folder:
            path = Path(folder, "download")
            with path.open("wb") as body:
                limit: SizeLimit = "max_download_bytes" if url == self._url else "max_document_bytes"
                download = self._fetcher.get(url, body, limit, known, show)
            if download is None:
                yield None, known
                return
            path = path.rename(path.with_name(_file_name(download.url, download.media_type)))
            file = EvidenceFile(path, url, settings, self._text_field, download.url, download.encoding)
            yield file, download.validators


def _file_name(url: str, media_type: str) -> str:
    """The readers go by a file's suffix where its content leaves a doubt."""
    if media_type.startswith(("image/", "audio/", "video/")):
        raise InputError(f"{url} is not text but {media_type}.")
    name = re.sub(r"[^\w.-]", "_", PurePosixPath(urlsplit(url).path).name, flags=re.ASCII)[-80:].strip(".")
    if media_type == "text/html" or format_suffix(Path(name)) not in SUFFIXES:
        return (name or "page") + _SUFFIX_BY_MEDIA_TYPE.get(media_type, "")
    return name


def _dated(found: Iterable[Found], link: _Link) -> Iterator[Found]:
    """A feed tells when a page was published, which the page may not. A sitemap tells only of edits."""
    for item in found:
        if isinstance(item, Reject) or item.published_at or not (link.summary and link.changed_at):
            yield item
        else:
            yield item.model_copy(update={"published_at": link.changed_at.date()})
