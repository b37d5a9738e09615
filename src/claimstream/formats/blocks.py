"""A document as its title and a run of blocks, whatever kind of file it came from."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import groupby

from claimstream.formats.bylines import day_in, is_byline

# The level of a heading that is only a short line, or a bold one. It ranks below <h6>.
IMPLIED_HEADING = 7
LONGEST_HEADING = 150

_CAPTION = re.compile(r"(?:Table|TABLE)(?: [A-Z]?[\d.]*\d\w?)? ?[:.–—-] ")


class Kind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    QUOTATION = auto()
    ITEM = auto()  # of a list
    ROW = auto()  # of a table


@dataclass(frozen=True, slots=True)
class Block:
    kind: Kind
    text: str
    level: int = 0  # of a heading, from 1
    caption: str | None = None  # of a row's table
    is_link: bool = False  # all of its text is
    is_boxed: bool = False  # in a fact box or the like, whose heading ends with it


@dataclass(frozen=True, slots=True)
class Document:
    blocks: Sequence[Block]
    # What the document says about itself, under the names that a row would use, such as `title` and `url`.
    about: dict[str, str] = field(default_factory=dict)


def paragraphs(text: str) -> list[Block]:
    """One for each line."""
    return [Block(Kind.PARAGRAPH, line) for line in text.splitlines() if line.strip()]


def document_of(blocks: Iterable[Block], about: Mapping[str, str]) -> Document:
    """Moves the title and the date line into `about`, and captions onto their tables. Drops bylines."""
    body, found = list(_with_captions(blocks)), dict(about)
    opening: list[Block] = []
    for block in body[:4]:
        if _may_be_byline(block) and is_byline(block.text):
            if day := day_in(block.text):
                found.setdefault("date", day)
        elif block.kind is Kind.HEADING or len(block.text) <= LONGEST_HEADING * 2:
            opening.append(block)
        else:
            break
        body.pop(0)
    body = opening + body
    place = _place_of_title(body, found.get("title"))
    if place is not None and len(body) > 1:
        found.setdefault("title", body.pop(place).text)
    return Document(body, found)


def _may_be_byline(block: Block) -> bool:
    return block.kind is Kind.PARAGRAPH or block.level == IMPLIED_HEADING


def _place_of_title(blocks: Sequence[Block], stated: str | None) -> int | None:
    if stated:
        places = (place for place, block in enumerate(blocks[:10]) if _words(block.text) == _words(stated))
        return next((place for place in places if not place or blocks[place].kind is Kind.HEADING), None)
    level = blocks[0].level if blocks else 0
    outranks_the_rest = 0 < level < IMPLIED_HEADING and not any(0 < it.level <= level for it in blocks[1:])
    return 0 if level == 1 or outranks_the_rest else None


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _with_captions(blocks: Iterable[Block]) -> Iterator[Block]:
    """Markdown and PDF have no captions, only a line such as "Table 2: Thefts" above or below the table."""
    runs = [list(run) for _, run in groupby(blocks, lambda block: block.kind is Kind.ROW)]
    for number, run in enumerate(runs):
        if not run or run[0].kind is not Kind.ROW:
            continue
        above, below = runs[number - 1] if number else [], runs[number + 1] if number + 1 < len(runs) else []
        for beside, place in ((above, -1), (below, 0)):
            if beside and _CAPTION.match(beside[place].text):
                caption = beside.pop(place).text.removeprefix("Table: ")
                run[:] = [replace(row, caption=path(caption, row.caption)) for row in run]
                break
    for run in runs:
        yield from run


def path(*headings: str | None) -> str | None:
    """Headings from the outermost in, as one line: "Birchmere > Crime"."""
    return " > ".join(filter(None, headings)) or None
