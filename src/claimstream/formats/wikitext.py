"""A wiki page's markup as blocks, by way of HTML."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from claimstream.formats.blocks import Block, Kind
from claimstream.formats.html_blocks import read_html
from claimstream.formats.wiki_templates import template_as_html

_NOT_PROSE = {"gallery", "graph", "imagemap", "includeonly", "mapframe", "ref", "references", "timeline"}
_NOT_SHOWN = re.compile(r"\s*(?:(?i:file|image|category|media)|[a-z]{2,3}|simple):")
_LISTS_OF_LINKS = re.compile(
    r"references|notes|footnotes|sources|bibliography|further reading|see also|related pages"
    r"|external links|other websites",
    re.IGNORECASE,
)
_STYLE_OR_SWITCH = re.compile(r"'{2,}|__[A-Z]+__")
# What is left of "Oakley ({{IPA|…}}; born 1950)" once its templates have gone.
_EMPTY_BRACKETS = re.compile(r" \([ ,;]*\)|(?<=\()[ ,;]+")
_ITEM = "\0"


def read_wikitext(text: str) -> list[Block]:
    """Raises `ValueError` for markup that is nested too deep."""
    import mwparserfromhell

    try:
        html = _html(mwparserfromhell.parse(text, skip_style_tags=True))
    except (mwparserfromhell.parser.ParserError, RecursionError) as error:
        raise ValueError("its markup is nested too deep") from error
    html = re.sub(rf"{_ITEM}+(.*)", r"<li>\1</li>", _EMPTY_BRACKETS.sub("", html))
    return list(_without_lists_of_links(read_html(re.sub(r"\n\s*\n", "<br>", html))))


def _html(code: Any) -> str:
    return "".join(map(_node_as_html, code.nodes)) if code else ""


def _node_as_html(node: Any) -> str:
    match type(node).__name__:
        case "Text":
            return escape(_STYLE_OR_SWITCH.sub("", node.value), quote=False)
        case "HTMLEntity":
            return str(node)
        case "Heading":
            return f"<h{node.level}>{_html(node.title)}</h{node.level}>"
        case "Wikilink":
            is_hidden = _NOT_SHOWN.match(str(node.title))
            return "" if is_hidden else _html(node.text) or _html(node.title).removeprefix(":")
        case "ExternalLink":
            return _html(node.title) if node.brackets else escape(str(node.url))
        case "Template":
            values = {str(it.name).strip(): _html(it.value).strip() for it in node.params}
            return template_as_html(node.name.strip_code().strip(), values)
        case "Tag":
            return _tag_as_html(node)
    return ""


def _tag_as_html(node: Any) -> str:
    name = str(node.tag).strip().lower()
    if name in _NOT_PROSE or not name.isalnum():
        return ""
    if node.wiki_markup and name in {"li", "dd", "dt"}:
        return _ITEM
    inside = _html(node.contents)
    if node.wiki_markup == "|" and str(node).startswith("|+"):  # the parser takes a caption for a cell
        return f"<caption>{inside.removeprefix('+')}</caption>"
    spans = "".join(
        f' {span}="{escape(str(node.get(span).value))}"' for span in ("colspan", "rowspan") if node.has(span)
    )
    if name in {"td", "th"}:
        inside += "\n"  # ends a list in the cell
    return f"<{name}{spans}>" if node.self_closing else f"<{name}{spans}>{inside}</{name}>"


def _without_lists_of_links(blocks: list[Block]) -> Iterator[Block]:
    skipped_level = 0
    for block in blocks:
        if block.kind is Kind.HEADING and (not skipped_level or block.level <= skipped_level):
            skipped_level = block.level if _LISTS_OF_LINKS.fullmatch(block.text) else 0
        if not skipped_level:
            yield block
