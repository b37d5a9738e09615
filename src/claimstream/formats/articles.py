"""The article on a web page, without the menus, comments and notices around it.

trafilatura knows boilerplate, and decides where the article begins and ends. Its own output is not used, as
that loses a table's spans, the question of an accordion and the label of a myth.
"""

import logging
import re
import warnings
from collections.abc import Sequence

from selectolax.lexbor import LexborHTMLParser, LexborNode

from claimstream.formats.blocks import Block, Kind
from claimstream.formats.html_blocks import blocks_in, is_fact_box

# Readers' comments are not the publisher's word, wherever on the page they stand.
_NOT_THE_ARTICLE = """
    nav, aside, footer:not(blockquote *), body > header, button, select, textarea, dialog, iframe,
    [hidden], [aria-hidden=true], [role=navigation], [role=banner], [role=contentinfo], [role=complementary],
    [role=dialog], #comments, .comments, .comment-list, .sidebar, .cookie-banner, .related, .ad,
    .advertisement, .mw-editsection
"""
_RUMOUR = re.compile(r"myth|rumou?r|claim", re.I)
_HEADINGS = {"dt", "h2", "h3", "h4", "h5", "h6"}
_LONGEST_RUMOUR = 400
# In a longer page the menus hardly count, and trafilatura would take minutes.
_MOST_BLOCKS = 3000
_FEWEST_TELLING_LETTERS = 20


def article_in(page: LexborHTMLParser) -> list[Block]:
    """The article's blocks. The boilerplate is removed from `page` in place."""
    _prune(page)
    for box in page.css(".myth, .rumour, .rumor"):  # a style sheet may be what writes the label
        if box.child and len(text := box.text()) < _LONGEST_RUMOUR and not _RUMOUR.search(text):
            box.child.insert_before("Myth: ")
    if (root := _container(page)) is None:
        return []
    # A line that is one link leads to another page, unless it opens the answer to a question.
    blocks = [
        block
        for block in blocks_in(root)
        if not block.is_link or block.kind in {Kind.HEADING, Kind.QUOTATION} or block.text.endswith("?")
    ]
    start, end = (
        _bounds(blocks, root.inner_html or "") if 1 < len(blocks) <= _MOST_BLOCKS else (0, len(blocks))
    )
    return blocks[start:end]


def _container(page: LexborHTMLParser) -> LexborNode | None:
    """What the page itself marks as its content, if that holds most of the text."""
    body = page.css_first("main, [role=main]") or page.body
    articles = body.css("article") if body else []
    if body and len(articles) == 1 and len(articles[0].text(strip=True)) * 2 > len(body.text(strip=True)):
        return articles[0]
    return body


def _prune(page: LexborHTMLParser) -> None:
    panels = {node.attributes["aria-controls"] for node in page.css("[aria-controls]")} - {None}
    unwanted = {node.mem_id: node for node in page.css(_NOT_THE_ARTICLE) if not _is_content(node, panels)}
    for node in reversed(unwanted.values()):  # inner nodes first, while they still exist
        node.decompose()


def _is_content(node: LexborNode, panels: set[str | None]) -> bool:
    """A fact box, or the question or the folded answer of an accordion."""
    if node.tag == "aside":
        return is_fact_box(node)
    if node.tag == "button":
        return node.text(strip=True).endswith("?") or bool(node.parent and node.parent.tag in _HEADINGS)
    is_folded = "hidden" in node.attributes or "aria-hidden" in node.attributes
    if is_folded and node.tag in {"dd", "div", "p", "section"}:
        return (
            node.id in panels or node.attributes.get("hidden") == "until-found" or _follows_a_question(node)
        )
    return node.tag in {"html", "body"}


def _follows_a_question(node: LexborNode) -> bool:
    before = node.prev.prev if node.prev and node.prev.is_text_node else node.prev
    return before is not None and before.text(strip=True).endswith("?")


def _bounds(blocks: Sequence[Block], html: str) -> tuple[int, int]:
    warnings.filterwarnings("ignore", module="urllib3.contrib.socks")  # of a proxy that it never uses here
    import trafilatura

    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)  # it logs each page that has no article
    # Left to choose a container, it would keep only the first part of a live blog, or of a divided text.
    whole = f'<html><body><section class="article-body">{html}</section></body></html>'
    found = trafilatura.extract(whole, fast=True, favor_recall=True, include_comments=False)
    article = _letters(found or "")
    inside = [
        number for number, block in enumerate(blocks) if block.kind is Kind.ROW or _is_in(block, article)
    ]
    if not inside:
        return 0, len(blocks)
    start, end = inside[0], inside[-1] + 1
    while start and _leads_on(blocks[start - 1]):
        start -= 1
    # The headline and the summary under it are often outside the article's container.
    start = next((n for n in range(max(start - 4, 0), start) if blocks[n].level == 1), start)
    while end < len(blocks) and (_leads_on(blocks[end - 1]) or _trails(blocks[end], blocks[end - 1])):
        end += 1
    return start, end


def _leads_on(block: Block) -> bool:
    return block.kind is Kind.HEADING or block.text.endswith((":", "?")) or bool(_RUMOUR.match(block.text))


def _trails(block: Block, last: Block) -> bool:
    return block.is_boxed or block.kind is Kind.QUOTATION or block.kind is last.kind is Kind.ITEM


def _is_in(block: Block, article: str) -> bool:
    letters = _letters(block.text)
    if len(letters) < _FEWEST_TELLING_LETTERS:
        return bool(letters) and block.text.endswith((".", "?")) and letters in article
    return letters[:60] in article or letters[-60:] in article


def _letters(text: str) -> str:
    """Without figures, since footnote marks are in one text and not in the other."""
    return "".join(filter(str.isalpha, text))
