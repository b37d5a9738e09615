"""Words that call something untrue."""

import re

_DEBUNKING = re.compile(
    r"\b(?:false(?:ly)?|fake[ds]?|hoax(?:es)?|myths?|debunk\w*|untrue|baseless|unfounded|bogus|fabricated"
    r"|satire|[md]isinformation|misleading|doctored|photoshopped|rumou?rs?|denie[sd]"
    r"|not true|no evidence|fact.?check\w*)\b",
    re.I,
)


def debunking_words(text: str) -> set[str]:
    """Words that call something untrue, by their first letters. A rumour too may hold some."""
    return {word.lower()[:4] for word in _DEBUNKING.findall(text)}
