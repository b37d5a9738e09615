"""The headings, paragraphs, quotations, list items and table rows of a piece of HTML."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from selectolax.lexbor import LexborNode

from claimstream.formats.blocks import IMPLIED_HEADING, LONGEST_HEADING, Block, Kind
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
_PARAGRAPH = Block(Kind.PARAGRAPH, "")


def blocks_in(root: LexborNode, tables: bool = True) -> Iterator[Block]:
    """Walks with a stack of its own, since pages nest deeper than Python may recurse."""
    words: list[tuple[str, bool]] = []  # each with whether it is bold
    # A node, the kind of block that it stands in, and whether that is bold. `None` ends a block.
    waiting: list[tuple[LexborNode | None, Block, bool]] = [
        (None, _PARAGRAPH, False),
        (root, _PARAGRAPH, False),
    ]
    while waiting:
        node, within, bold = waiting.pop()
        if node is None or node.tag in _BREAKS:
            yield from _block(words, within)
            words = []
        if node is None or node.tag in _UNSEEN or node.tag in _WITHDRAWN:
            continue
        if node.is_text_node:
            words.append((node.text_content or "", bold))
        elif tables and node.tag == "table" and _holds_data(node):
            yield from _table(node, within)
        else:
            if node.tag in _BREAKS:
                within = _kind_inside(node, within)
                waiting.append((None, within, bold))
            bold = bold or node.tag in {"b", "strong"}
            waiting += [(child, within, bold) for child in reversed(list(node.iter(include_text=True)))]


def _kind_inside(node: LexborNode, outer: Block) -> Block:
    if node.tag == "blockquote" or outer.kind is Kind.QUOTATION:
        return Block(Kind.QUOTATION, "")
    if node.tag in _HEADINGS:
        return Block(Kind.HEADING, "", _HEADINGS[node.tag])
    return Block(Kind.ITEM, "") if node.tag == "li" else outer


def _block(words: list[tuple[str, bool]], kind: Block) -> Iterator[Block]:
    text = " ".join("".join(word for word, _ in words).split())
    is_bold = all(bold for word, bold in words if word.strip())
    if kind.kind is Kind.PARAGRAPH and is_bold and len(text) <= LONGEST_HEADING and text[-1:] not in '.!:"”':
        kind = Block(Kind.HEADING, "", IMPLIED_HEADING)
    if text:
        yield replace(kind, text=text)


def _holds_data(table: LexborNode) -> bool:
    """Older pages use tables for their layout."""
    if table.attributes.get("role") == "presentation" or table.css_first("td table, td h1, td h2"):
        return False
    return bool(table.css_first("th")) or not table.css_first("td p + p, td br + br")


def _table(table: LexborNode, within: Block) -> Iterator[Block]:
    rows = table.css("tr")
    grid: list[dict[int, Cell]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column, in_head = 0, row.parent is not None and row.parent.tag == "thead"
        for node in (node for node in row.iter() if node.tag in {"td", "th"}):
            while column in grid[number]:
                column += 1
            cell = Cell(_text(node), in_head or node.tag == "th")
            columns = range(column, min(column + _span(node, "colspan"), max(column + 1, _WIDEST_TABLE)))
            for places in grid[number : number + _span(node, "rowspan")]:
                places.update(dict.fromkeys(columns, cell))
    caption = table.css_first("caption")
    cells = [[places.get(column, BLANK) for column in range(max(places) + 1)] for places in grid if places]
    for block in table_blocks(cells, _text(caption) if caption else None):
        yield replace(within, text=block.text) if within.kind is Kind.QUOTATION else block


def _span(cell: LexborNode, name: str) -> int:
    value = (cell.attributes.get(name) or "").strip()
    return min(max(int(value[:4]), 1), _WIDEST_TABLE) if value.isdecimal() else 1


def _text(node: LexborNode) -> str:
    """On one line, with commas between the items of a list."""
    runs = groupby(blocks_in(node, tables=False), lambda block: block.kind is Kind.ITEM)
    return " ".join((", " if listed else " ").join(block.text for block in run) for listed, run in runs)
