"""A MediaWiki export or dump as passages, with an early word on how long all of it will take."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from claimstream.errors import InputError
from claimstream.evidence.rows import Found, RowReader
from claimstream.formats import streams
from claimstream.formats.blocks import Document
from claimstream.formats.mediawiki import Article, read_articles
from claimstream.formats.wikitext import read_wikitext
from claimstream.printing import printable
from claimstream.schemas.events import Reject
from claimstream.schemas.evidence import Passage
from claimstream.settings import Settings

# Of wikitext. bzip2 is read 900 kB at a time, so a much smaller sample would misjudge the share that is done.
SAMPLE_CHARACTERS = 3_000_000
_PASSAGES_SHOWN = 64


@dataclass(frozen=True, slots=True)
class Forecast:
    """For a whole file, from its start."""

    name: str
    passages: int
    reading_seconds: float
    sample: list[Passage]


def read_wiki(
    path: Path, name: str, settings: Settings, foretell: Callable[[Forecast], None]
) -> Iterator[Found]:
    rows, started = RowReader(name, lambda: None), time.monotonic()
    characters = 0
    sample: list[Passage] | None = []
    with streams.open_bytes(path, settings) as (file, content):
        try:
            for article in read_articles(content, settings.max_document_bytes):
                for item in _passages(article, rows, name):
                    if sample is not None and isinstance(item, Passage):
                        sample.append(item)
                    yield item
                characters += len(article.wikitext)
                if sample and characters > SAMPLE_CHARACTERS:
                    times = path.stat().st_size / file.tell()
                    seconds = (time.monotonic() - started) * times
                    spread = sample[:: len(sample) // _PASSAGES_SHOWN + 1]
                    foretell(Forecast(name, round(len(sample) * times), seconds, spread))
                    sample = None
        except ValueError as error:
            raise InputError(f"{name} is not a usable MediaWiki export: {error}.") from error


def _passages(article: Article, rows: RowReader, name: str) -> Iterator[Found]:
    title = article.about["title"]
    try:
        blocks = read_wikitext(article.wikitext)
    except ValueError as error:
        yield Reject(name, None, f"the page {printable(title, 200)} is not usable: {error}")
    else:
        yield from rows.document(Document(blocks, article.about), title)
