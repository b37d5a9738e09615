"""Text, Markdown and PDF files as documents."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from markdown_it import MarkdownIt
from pypdf import PdfReader
from selectolax.lexbor import LexborHTMLParser

from claimstream.english.sentences import split_sentences
from claimstream.errors import InputError
from claimstream.formats.blocks import IMPLIED_HEADING, Block, Document, Kind, document_of
from claimstream.formats.bylines import is_byline
from claimstream.formats.html import refuse_deep_nesting
from claimstream.formats.html_blocks import blocks_in

_BULLET = re.compile(r"(?:[-*•▪–]|\d{1,3}[.)])\s")
_SHORTEST_WRAPPED_LINE = 40
_HEADING = re.compile(r"[^\Wa-z].{0,99}(?<![.!,;:\"”。।])")
_RULE = re.compile(r"[-=*_~ ]{3,}")
_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:.*\n){1,100}?)---[ \t]*\n")
_FRONT_MATTER_FIELD = re.compile(r"^([\w-]+):(.*)", re.MULTILINE)
_HYPHENATED = re.compile(r"(?<=[a-z])[-\xad]\n(?=[a-z])")


def read_text(text: str) -> Document:
    """A short line with no full stop is a heading if prose follows it, and the title if it opens the file."""
    lines = ["" if _RULE.fullmatch(line) else line for line in text.strip().splitlines()]
    blocks = [_block(*pair) for pair in pairwise([*_unwrapped(lines), ""])]
    if len(blocks) > 1 and _HEADING.fullmatch(lines[0].strip()) and not is_byline(blocks[0].text):
        stands_apart = not lines[1].strip() or is_byline(lines[1].strip())
        if stands_apart and blocks[0].kind is not Kind.ITEM and any(map(_is_prose, lines)):
            blocks[0] = Block(Kind.HEADING, blocks[0].text, 1)
    return document_of(blocks, {})


def _block(text: str, following: str) -> Block:
    if _BULLET.match(text):
        return Block(Kind.ITEM, text if text[0].isdigit() else text[2:].strip())
    if text.startswith(">"):
        return Block(Kind.QUOTATION, text.lstrip("> ").replace(" > ", " "))
    if _HEADING.fullmatch(text) and ": " not in text and (_is_prose(following) or _BULLET.match(following)):
        return Block(Kind.HEADING, text, IMPLIED_HEADING)
    return Block(Kind.PARAGRAPH, text)


def _is_prose(text: str) -> bool:
    return text.rstrip(" \"”’')").endswith((".", "!", ":", "。", "।"))


def read_markdown(text: str, name: str) -> Document:
    text, about = "\n".join(text.splitlines()) + "\n", {}
    if (front := _FRONT_MATTER.match(text)) and (fields := _FRONT_MATTER_FIELD.findall(front[1])):
        text, about = text[front.end() :], {key.lower(): _unquoted(value) for key, value in fields}
    html = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    try:
        refuse_deep_nesting(html)
    except ValueError as error:
        raise InputError(f"{name} is not usable: {error}.") from error
    body = LexborHTMLParser(html).body
    return document_of(blocks_in(body) if body else [], {key: value for key, value in about.items() if value})


def _unquoted(value: str) -> str:
    value = value.strip()
    is_quoted = value[:1] in {'"', "'"} and value.endswith(value[0])
    return value[1:-1].replace('\\"', '"') if is_quoted else value


def read_pdf(data: bytes, name: str) -> Document:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it logs each flaw that it has worked around
    try:
        pages = [page.extract_text() for page in PdfReader(io.BytesIO(data)).pages]
    except Exception as error:  # a damaged file can raise any error from inside pypdf
        raise InputError(f"{name} is damaged or has a password. Save it again as a plain PDF.") from error
    if not any(page.strip() for page in pages):
        raise InputError(f"{name} has no text. If it is a scan, run it through OCR first.")
    text = "\n".join(_without_running_lines([page.strip().splitlines() for page in pages]))
    return read_text(_HYPHENATED.sub("", text))


def _without_running_lines(pages: Sequence[Sequence[str]]) -> Iterator[str]:
    """Page numbers, headers and footers would land in the middle of a sentence that crosses a page."""
    edges = Counter(shape for page in pages if page for shape in {_shape(page[0]), _shape(page[-1])})
    running = {shape for shape, count in edges.items() if count > max(1, len(pages) // 2)}
    for page in pages:
        for number, line in enumerate(page):
            if 0 < number < len(page) - 1 or line.rstrip().endswith(".") or _shape(line) not in running:
                yield line


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", line.strip())


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    paragraph: list[str] = []
    for line, following in pairwise([*map(str.strip, lines), ""]):
        if line:
            paragraph.append(line)
            if not _runs_on(line, following):
                yield " ".join(paragraph)
                paragraph = []


def _runs_on(line: str, following: str) -> bool:
    """Whether the line was broken for its width, and not because a heading, an item or a sentence ended."""
    if not following or _BULLET.match(following):
        return False
    if following[0].islower() and not line.endswith("."):
        return True
    joint = f"{line[-20:].split()[-1]} {following[:20].split()[0]}"
    return len(line) >= _SHORTEST_WRAPPED_LINE and len(split_sentences(joint)) == 1
