"""Text and Markdown files as documents."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from markdown_it import MarkdownIt

from claimstream.english.sentences import split_sentences
from claimstream.errors import InputError
from claimstream.formats.blocks import IMPLIED_HEADING, Block, Document, Kind, document_of
from claimstream.formats.bylines import is_byline
from claimstream.formats.footnotes import without_marks
from claimstream.formats.html_blocks import read_html

_BULLET = re.compile(r"(?:[-*•▪–]|\d{1,3}[.)])\s")
_SHORTEST_WRAPPED_LINE = 40
_HEADING = re.compile(r"[^\Wa-z].{0,99}(?<![.!,;:\"”。।])")
_RULE = re.compile(r"[-=*_~ ]{3,}")
_FRONT_MATTER = re.compile(r"---[ \t]*\n((?:.*\n){1,100}?)---[ \t]*\n")
_FRONT_MATTER_FIELD = re.compile(r"^([\w-]+):(.*)", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^[\w-]{1,40}\]: *|\[\^[\w-]{1,40}\]", re.MULTILINE)


def read_text(text: str) -> Document:
    """A short line with no full stop is a heading if prose follows it, and the title if it opens the file."""
    lines = ["" if _RULE.fullmatch(line) else line for line in text.strip().splitlines()]
    if lines[1:] and is_byline(lines[1].strip()):
        lines[1:2] = ["", lines[1], ""]
    blocks = blocks_of_lines(lines)
    stands_apart = len(blocks) > 1 and not lines[1].strip() and any(map(_is_prose, lines))
    first = lines[0].strip() if stands_apart else ""
    if _HEADING.fullmatch(first) and not is_byline(first) and not _BULLET.match(first):
        blocks[0] = Block(Kind.HEADING, blocks[0].text, 1)
    return document_of(blocks, {})


def blocks_of_lines(lines: Iterable[str]) -> list[Block]:
    """Lines that were broken only for their width are joined."""
    return [_block(*pair) for pair in pairwise([*_unwrapped(map(without_marks, lines)), ""])]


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
    html = MarkdownIt().enable(["table", "strikethrough"]).render(_FOOTNOTE.sub("", text))
    try:
        return document_of(read_html(html), {key: value for key, value in about.items() if value})
    except ValueError as error:
        raise InputError(f"{name} is not usable: {error}.") from error


def _unquoted(value: str) -> str:
    value = value.strip()
    is_quoted = value[:1] in {'"', "'"} and value.endswith(value[0])
    return value[1:-1].replace('\\"', '"') if is_quoted else value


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
