"""The text of a piece of HTML."""

import re

from selectolax.lexbor import LexborHTMLParser

_BLOCKS = "p, div, li, tr, blockquote, pre, section, article, figcaption, dt, dd, h1, h2, h3, h4, h5, h6"
_UNSEEN = ["head", "script", "style", "template", "noscript", "svg"]


def html_to_text(html: str) -> str:
    """Blocks and `<br>` end a line. Inline tags add no space, as Mastodon splits words over several."""
    page = LexborHTMLParser(re.sub(r"\s+", " ", html))
    page.strip_tags(_UNSEEN)
    for node in page.css(f"{_BLOCKS}, br, hr"):
        node.insert_before("\n")
        node.insert_after("\n")
    for node in page.css("td, th"):
        node.insert_after(" ")
    lines = (" ".join(line.split()) for line in page.text().split("\n"))
    return "\n".join(filter(None, lines))
