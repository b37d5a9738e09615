"""Sitemaps, and indexes of them."""

import io
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from defusedxml import ElementTree

from claimstream.formats.dates import parse_time


def read_sitemap(data: bytes) -> Iterator[tuple[str, datetime | None, bool]]:
    """Each URL, when it last changed, and whether it is a sitemap. Raises `ValueError` for bad XML."""
    try:
        for _, element in ElementTree.iterparse(io.BytesIO(data.lstrip())):
            if (tag := element.tag.rpartition("}")[2]) in {"url", "sitemap"}:
                changed_at = None
                with suppress(ValueError):
                    changed_at = parse_time(element.findtext("{*}lastmod"))
                if location := element.findtext("{*}loc"):
                    yield location.strip(), changed_at, tag == "sitemap"
                element.clear()
    except (SyntaxError, LookupError) as error:
        raise ValueError(f"broken XML ({error})") from error
