"""Passages from a SearXNG instance, for claims that the index cannot settle. They are cited, never stored."""

import io
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from datetime import date

import httpx
from pydantic import BaseModel, Field, ValidationError

from claimstream.errors import ClaimstreamError
from claimstream.evidence.copies import without_copies
from claimstream.evidence.publishers import is_excluded
from claimstream.evidence.retrieval.words import WordIndex
from claimstream.evidence.rows import RowReader
from claimstream.evidence.web.fetching import Fetcher, PrivateAddressError
from claimstream.formats.blocks import Document, paragraphs
from claimstream.formats.claimreview import reviews_in
from claimstream.formats.pages import WebPage, read_page
from claimstream.formats.urls import web_link
from claimstream.monitoring.logs import get_logger
from claimstream.schemas.evidence import Passage
from claimstream.settings import Settings

log = get_logger(__name__)

_RESULTS_READ = 4
_SEARCHES_AT_ONCE = 8
_MOST_PARAGRAPHS = 500


class _Result(BaseModel):
    url: str | None = None
    title: str | None = None
    content: str | None = None
    published: str | None = Field(None, alias="publishedDate")


class _Reply(BaseModel):
    results: list[_Result]


def search_web(
    claims: Sequence[str], settings: Settings, depth: int, as_of: date | Sequence[date | None] | None = None
) -> list[list[Passage]]:
    """Up to `depth` passages for each claim, best first. A search that fails or is late gives none."""
    found: list[list[Passage]] = [[] for _ in claims]
    if settings.search_url is None:
        return found
    deadline = time.monotonic() + settings.search_seconds

    def search(claim: str, passages: list[Passage]) -> None:
        for result in _results(claim, settings):
            if time.monotonic() < deadline:
                passages += list(_read(result, settings))

    pool = ThreadPoolExecutor(_SEARCHES_AT_ONCE)
    searches = [pool.submit(search, *task) for task in zip(claims, found, strict=True)]
    done, _ = wait(searches, timeout=settings.search_seconds)
    pool.shutdown(wait=False, cancel_futures=True)
    for future in done:
        future.result()
    days = as_of if isinstance(as_of, Sequence) else [as_of] * len(claims)
    return [
        _best(claim, [passage for passage in passages if _is_usable(passage, day, settings)], depth)
        for claim, passages, day in zip(claims, found, days, strict=True)
    ]


def _results(claim: str, settings: Settings) -> list[_Result]:
    # At the start of a word, these would choose SearXNG's engine, language or time-out.
    query = " ".join(word.lstrip("!:<?") for word in claim.split())
    url = str(settings.search_url).rstrip("/").removesuffix("/search")
    try:
        response = httpx.get(
            f"{url}/search", params={"q": query, "format": "json"}, timeout=settings.search_seconds
        )
        if response.is_success:
            return _Reply.model_validate_json(response.content).results[:_RESULTS_READ]
        if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
            log.warning(
                "SearXNG's limiter refused the search. Turn it off, or add this machine to its pass_ip."
            )
            return []
        fault = f"it answered {response.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL, ValidationError) as error:
        fault = type(error).__name__  # the message would hold the query, and so the claim
    log.warning("The search service failed. Is json among SearXNG's search.formats?", fault=fault)
    return []


def _read(result: _Result, settings: Settings) -> Iterator[Passage]:
    if not (url := web_link(result.url)):
        return
    about = {"url": url} | ({"published_at": result.published} if result.published else {})
    titled = {"title": result.title} if result.title else {}
    document = Document(paragraphs(result.content or ""), titled | about)
    try:
        page = _page_at(url, settings)
    except PrivateAddressError:
        return
    except (ClaimstreamError, ValueError):
        page = None  # the service's excerpt stands in
    if page:
        if any(reviews_in(page.linked_data)):  # its text repeats the rumour
            return
        article = page.article.blocks[:_MOST_PARAGRAPHS] or document.blocks
        document = replace(document, blocks=article, about=titled | page.article.about | about)
    yield from (item for item in RowReader(url, lambda: None).document(document) if isinstance(item, Passage))


def _page_at(url: str, settings: Settings) -> WebPage | None:
    body = io.BytesIO()
    with Fetcher(settings) as fetcher:
        download = fetcher.get(url, body, "max_document_bytes")
    if download is None or download.media_type != "text/html":
        return None
    return read_page(body.getvalue(), download.encoding)


def _is_usable(passage: Passage, as_of: date | None, settings: Settings) -> bool:
    is_known_by_then = as_of is None or (passage.published_at is not None and passage.published_at <= as_of)
    return is_known_by_then and not is_excluded(passage, settings.excluded_publishers)


def _best(claim: str, passages: list[Passage], depth: int) -> list[Passage]:
    if not (passages := without_copies(passages)):
        return []
    words = WordIndex()
    words.add(range(len(passages)), (passage.searched_text for passage in passages), [0] * len(passages))
    return [passages[key] for key in words.search(claim, depth)]
