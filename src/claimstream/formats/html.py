"""The text of a piece of HTML."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser

_BLOCKS = "p, div, li, tr, blockquote, pre, section, article, figcaption, dt, dd, h1, h2, h3, h4, h5, h6"
_UNSEEN = ["head", "script", "style", "template", "noscript", "svg"]
_DEEPEST = 5000
# Every tag but those that need no end tag, and the shapes of an SVG image.
_TAG_THAT_NESTS = re.compile(
    r"<(?P<closes>/?)(?!(?:area|br|col|d[dt]|hr|img|input|li|link|meta|option|p|source|t[dhr]|wbr"
    r"|circle|line|path|polygon|rect|use)[\s/>])(?P<name>[a-z][\w-]*)",
    re.IGNORECASE,
)


def html_to_text(html: str) -> str:
    """Blocks and `<br>` end a line. Inline tags add no space, as Mastodon splits words over several."""
    refuse_deep_nesting(html)
    page = LexborHTMLParser(re.sub(r"\s+", " ", html))
    page.strip_tags(_UNSEEN)
    for node in page.css(f"{_BLOCKS}, br, hr"):
        node.insert_before("\n")
        node.insert_after("\n")
    for node in page.css("td, th"):
        node.insert_after(" ")
    lines = (" ".join(line.split()) for line in page.text().split("\n"))
    return "\n".join(filter(None, lines))


def refuse_deep_nesting(html: str) -> None:
    """Raises `ValueError`, since parsing takes time by the square of the depth."""
    still_open: Counter[str] = Counter()
    depth = 0
    for tag in _TAG_THAT_NESTS.finditer(html):
        name = tag["name"].lower()
        step = -min(still_open[name], 1) if tag["closes"] else 1
        still_open[name] += step
        if (depth := depth + step) > _DEEPEST:
            raise ValueError(f"its tags are nested more than {_DEEPEST:,} deep")
