"""Text, Markdown and PDF files as paragraphs."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from markdown_it import MarkdownIt
from pypdf import PdfReader

from claimstream.english.sentences import split_sentences
from claimstream.errors import InputError
from claimstream.formats.html import html_to_text

_BULLET = re.compile(r"(?:[-*•▪–]|\d{1,3}[.)])\s")
_SHORTEST_WRAPPED_LINE = 40
_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:.*\n){1,100}?)---[ \t]*\n")
_FRONT_MATTER_FIELD = re.compile(r"^([\w-]+):(.*)", re.MULTILINE)
_HYPHENATED = re.compile(r"(?<=[a-z])[-\xad]\n(?=[a-z])")


@dataclass(frozen=True, slots=True)
class Document:
    paragraphs: Sequence[str]
    # What the document says about itself, under the names that a row would use, such as `url`.
    about: dict[str, str] = field(default_factory=dict)


def read_text(text: str) -> Document:
    return Document(list(_unwrapped(text.splitlines())))


def read_markdown(text: str, name: str) -> Document:
    text, about = "\n".join(text.splitlines()) + "\n", {}
    if (front := _FRONT_MATTER.match(text)) and (fields := _FRONT_MATTER_FIELD.findall(front[1])):
        text, about = text[front.end() :], {name: value.strip(" \t\"'") for name, value in fields}
    # Struck-out text is what the author has withdrawn.
    html = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    html = html.replace("<s>", "<template>").replace("</s>", "</template>")
    try:
        return Document(html_to_text(html).splitlines(), about)
    except ValueError as error:
        raise InputError(f"{name} is not usable: {error}.") from error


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
