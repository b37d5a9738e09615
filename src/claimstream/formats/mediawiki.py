"""The articles of a MediaWiki XML export or dump, one at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO
from urllib.parse import quote

from defusedxml import ElementTree

_MAIN_NAMESPACE = "0"


@dataclass(frozen=True, slots=True)
class Article:
    wikitext: str
    about: dict[str, str]  # title, url, publisher and published_at, which is the day of its last edit


class _Bounded:
    """Refuses to read on once one page has passed the limit, since a page is held in memory whole."""

    def __init__(self, content: IO[bytes], most_bytes: int) -> None:
        self._content, self._most_bytes = content, most_bytes
        self.since_last_page = 0

    def read(self, size: int = 2**14, /) -> bytes:
        if self.since_last_page > self._most_bytes:
            raise ValueError(
                f"a page is larger than {self._most_bytes:,} bytes (CLAIMSTREAM_MAX_DOCUMENT_BYTES)"
            )
        data = self._content.read(size)
        self.since_last_page += len(data)
        return data


def read_articles(content: IO[bytes], most_bytes: int) -> Iterator[Article]:
    """The last revision of each. Redirects and talk pages are passed over. Raises `ValueError`."""
    source = _Bounded(content, most_bytes)
    site: dict[str, str] = {}
    folder, text, edited_at = "", "", ""
    try:
        events = ElementTree.iterparse(source, events=("start", "end"))
        _, root = next(events)
        for event, element in events:
            tag = element.tag.rpartition("}")[2] if event == "end" else None
            if tag == "siteinfo":
                site = {"publisher": element.findtext("{*}sitename", "")}
                folder = element.findtext("{*}base", "").rpartition("/")[0]
            elif tag == "revision":
                if (time := element.findtext("{*}timestamp", "")) >= edited_at:
                    text, edited_at = element.findtext("{*}text", ""), time
                element.clear()
                source.since_last_page = 0
            elif tag == "page":
                is_article = element.findtext("{*}ns", _MAIN_NAMESPACE) == _MAIN_NAMESPACE
                if is_article and element.find("{*}redirect") is None and text[:9].upper() != "#REDIRECT":
                    title = element.findtext("{*}title", "")
                    url = folder and f"{folder}/{quote(title.replace(' ', '_'), safe='/:(),')}"
                    yield Article(text, site | {"title": title, "url": url, "published_at": edited_at})
                text, edited_at = "", ""
                root.clear()
    except (SyntaxError, LookupError) as error:
        raise ValueError(f"its XML is broken or cut short ({error})") from error
