"""What kind of evidence a file holds, by its first bytes or else by its suffix."""

import re
from enum import Enum, auto
from pathlib import Path

from claimstream.formats import streams
from claimstream.formats.reader import RECORD_SUFFIXES
from claimstream.settings.input import InputSettings


class FileKind(Enum):
    RECORDS = auto()  # or plain text: the record reader tells them apart
    SCRIPTS = auto()  # one JSON-LD script a line, as in Data Commons' older dumps
    MARKDOWN = auto()
    PAGE = auto()
    PDF = auto()
    FEED = auto()
    SITEMAP = auto()
    WIKI = auto()  # MediaWiki XML


_BY_SUFFIX = {
    **dict.fromkeys((*RECORD_SUFFIXES, ".jsonld", ".txt", ".text"), FileKind.RECORDS),
    **dict.fromkeys((".md", ".markdown"), FileKind.MARKDOWN),
    **dict.fromkeys((".html", ".htm", ".xhtml"), FileKind.PAGE),
    **dict.fromkeys((".rss", ".atom", ".xml"), FileKind.FEED),
    ".pdf": FileKind.PDF,
}
SUFFIXES = tuple(_BY_SUFFIX)

_PROLOGUE = rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE (?!(?i:html))[^>\[]*(?:\[.*?\])?>)*+"
_BY_START = {
    re.compile(rb"%PDF-"): FileKind.PDF,
    re.compile(
        _PROLOGUE + rb"<script type=.application/ld\+json.>[^\n]*</script>\s*<script", re.I
    ): FileKind.SCRIPTS,
    re.compile(_PROLOGUE + rb"<(?:rss|feed|rdf:RDF)\b", re.S): FileKind.FEED,
    re.compile(_PROLOGUE + rb"<(?:urlset|sitemapindex)\b", re.S): FileKind.SITEMAP,
    re.compile(_PROLOGUE + rb"<mediawiki\b", re.S): FileKind.WIKI,
    re.compile(_PROLOGUE + rb"<(?:!doctype html|html|head|body|script)\b", re.I | re.S): FileKind.PAGE,
}


def kind_of(path: Path, settings: InputSettings) -> FileKind:
    by_suffix = _BY_SUFFIX.get(streams.format_suffix(path), FileKind.RECORDS)
    with streams.open_bytes(path, settings) as (_, content):
        start = content.read(2**16)
    by_start = next((found for pattern, found in _BY_START.items() if pattern.match(start)), None)
    return by_suffix if by_suffix is FileKind.PAGE and by_start is FileKind.SCRIPTS else by_start or by_suffix
