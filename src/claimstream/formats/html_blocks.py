"""The headings, paragraphs, quotations, list items and table rows of a piece of HTML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from selectolax.lexbor import LexborHTMLParser, LexborNode

from claimstream.formats.blocks import IMPLIED_HEADING, LONGEST_HEADING, Block, Kind
from claimstream.formats.footnotes import raised, without_marks
from claimstream.formats.html import refuse_deep_nesting
from claimstream.formats.table_rows import BLANK, Cell, table_blocks

_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": IMPLIED_HEADING}
_BREAKS = {
    *("address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "div", "dl"),
    *("dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend", "li", "main"),
    *("ol", "p", "pre", "section", "table", "td", "th", "tr", "ul", *_HEADINGS),
}
_UNSEEN = {"head", "script", "style", "template", "noscript", "svg"}
_WITHDRAWN = {"del", "s", "strike"}
_WIDEST_TABLE = 200
_BOX = re.compile(
    r"\b(?:fact(?!or)|myth|claim|verdict|callout|infobox|key-?points|correction)", re.IGNORECASE
)
_NOTE_MARK = re.compile(r"\[\w{1,3}\]|[*†‡§¶#↩\ufe0e]+")
_ANY_MARK = re.compile(r".{0,8}")


@dataclass(frozen=True, slots=True)
class _Style:
    kind: Kind = Kind.PARAGRAPH
    level: int = 0
    is_bold: bool = False
    is_link: bool = False
    is_boxed: bool = False


def read_html(html: str) -> list[Block]:
    """Raises `ValueError` if the tags are nested too deep."""
    refuse_deep_nesting(html)
    body = LexborHTMLParser(html).body
    return list(blocks_in(body)) if body else []


def blocks_in(root: LexborNode, tables: bool = True) -> Iterator[Block]:
    """Walks with a stack of its own, since pages nest deeper than Python may recurse."""
    runs: list[tuple[str, _Style]] = []
    # None marks the end of a block.
    waiting: list[tuple[LexborNode | None, _Style]] = [(None, _Style()), (root, _Style())]
    while waiting:
        node, style = waiting.pop()
        if runs and (node is None or node.tag in _BREAKS):
            yield from _block(runs, style)
            runs = []
        if node is None or node.tag in _UNSEEN or node.tag in _WITHDRAWN or _is_note_link(node):
            continue
        if node.is_text_node:
            runs.append((node.text_content or "", style))
        elif node.tag == "sup":
            is_mark = any(_is_note_link(link, _ANY_MARK) for link in node.css("a"))
            runs.append(("" if is_mark else raised(node.text()), style))
        elif tables and node.tag == "table" and _holds_data(node):
            yield from _table(node, style)
        else:
            style = _style_inside(node, style)
            if node.tag in _BREAKS:
                waiting.append((None, style))
            waiting += [(child, style) for child in reversed(list(node.iter(include_text=True)))]


def line_of(node: LexborNode) -> str:
    """The node's text on one line, with commas between the items of a list."""
    runs = groupby(blocks_in(node, tables=False), lambda block: block.kind is Kind.ITEM)
    return " ".join((", " if listed else " ").join(block.text for block in run) for listed, run in runs)


def is_fact_box(node: LexborNode) -> bool:
    return bool(_BOX.search(node.attributes.get("class") or ""))


def _is_note_link(node: LexborNode, mark: re.Pattern[str] = _NOTE_MARK) -> bool:
    """A link to a footnote or back from one, or the "¶" beside a heading."""
    if node.tag != "a" or "#" not in (node.attributes.get("href") or ""):
        return False
    is_raised = node.child is not None and node.child.tag == "sup"
    is_declared = "note" in f"{node.attributes.get('role')} {node.attributes.get('class')}"
    return bool((_ANY_MARK if is_raised or is_declared else mark).fullmatch(node.text(strip=True)))


def _style_inside(node: LexborNode, outer: _Style) -> _Style:
    if node.tag in {"b", "strong"}:
        return replace(outer, is_bold=True)
    if node.tag == "a" and node.attributes.get("href"):
        return replace(outer, is_link=True)
    if node.tag in {"aside", "details", "figure"} or (node.tag in {"div", "p"} and is_fact_box(node)):
        outer = replace(outer, is_boxed=True)
    if node.tag == "blockquote" or outer.kind is Kind.QUOTATION:
        return replace(outer, kind=Kind.QUOTATION, level=0)
    if node.tag in _HEADINGS:
        return replace(outer, kind=Kind.HEADING, level=_HEADINGS[node.tag])
    return replace(outer, kind=Kind.ITEM, level=0) if node.tag == "li" else outer


def _block(runs: list[tuple[str, _Style]], style: _Style) -> Iterator[Block]:
    if not (text := " ".join(without_marks("".join(run for run, _ in runs)).split())):
        return
    styles = [style for run, style in runs if any(map(str.isalnum, run))]
    is_link = all(style.is_link for style in styles)
    is_bold_line = all(style.is_bold for style in styles) and len(text) <= LONGEST_HEADING
    if style.kind is Kind.PARAGRAPH and is_bold_line and not is_link and text[-1] not in '.!:"”':
        yield Block(Kind.HEADING, text, IMPLIED_HEADING, is_boxed=style.is_boxed)
    else:
        yield Block(style.kind, text, style.level, is_link=is_link, is_boxed=style.is_boxed)


def _holds_data(table: LexborNode) -> bool:
    """Older pages use tables for their layout."""
    if table.attributes.get("role") == "presentation" or table.css_first("td table, td h1, td h2"):
        return False
    return bool(table.css_first("th")) or not table.css_first("td p + p, td br + br")


def _table(table: LexborNode, style: _Style) -> Iterator[Block]:
    rows = table.css("tr")
    grid: list[dict[int, Cell]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column, in_head = 0, row.parent is not None and row.parent.tag == "thead"
        for node in (node for node in row.iter() if node.tag in {"td", "th"}):
            while column in grid[number]:
                column += 1
            cell = Cell(line_of(node), in_head or node.tag == "th")
            columns = range(column, min(column + _span(node, "colspan"), max(column + 1, _WIDEST_TABLE)))
            for places in grid[number : number + _span(node, "rowspan")]:
                places.update(dict.fromkeys(columns, cell))
    caption = table.css_first("caption")
    cells = [[places.get(column, BLANK) for column in range(max(places) + 1)] for places in grid if places]
    for block in table_blocks(cells, line_of(caption) if caption else None):
        kind = Kind.QUOTATION if style.kind is Kind.QUOTATION else block.kind
        yield replace(block, kind=kind, is_boxed=style.is_boxed)


def _span(cell: LexborNode, name: str) -> int:
    value = (cell.attributes.get(name) or "").strip()
    return min(max(int(value[:4]), 1), _WIDEST_TABLE) if value.isdecimal() else 1
