"""English words, and the few closed classes of them that the rules need."""

import re
from functools import cache
from importlib.resources import files

from claimstream.english.dates import MONTHS

WORD = re.compile(r"[^\W_]+(?:['.,][^\W_]+)*")

FUNCTION_WORDS = frozenset(
    """
    a an the this that these those some any all each every both either neither no none such many much more
    most few several other another i me my mine we us our ours you your yours he him his she her hers it its
    they them their theirs who whom whose which what when where why how there here am is are was were be
    been being has have had having do does did will would shall should can could may might must not never
    nor and or but if because as so than then though although while since until unless about above across
    after against along among around at before behind below between by despite down during for from in
    inside into near of off on onto out over per through to toward towards under up upon with within without
    also just only even still now too very yet again once ever
    """.split()
)


def words(text: str) -> list[str]:
    """The text's words in lower case. "U.S.", "don't" and "1,200" are one word each."""
    return WORD.findall(text.lower())


def content_words(text: str) -> set[str]:
    """Words that carry meaning, cut to five letters so that "closed" meets "closes"."""
    return {stem(word) for word in set(words(text)) - FUNCTION_WORDS}


def stem(word: str) -> str:
    return word.removesuffix("'s").removesuffix("s").replace(".", "")[:5]


@cache
def common_words() -> frozenset[str]:
    """Any other word may be a name."""
    _, _, listed = (files("claimstream.english") / "common_words.txt").read_text("utf-8").partition("\n")
    return FUNCTION_WORDS.union(listed.split(), MONTHS, (month[:3] for month in MONTHS))
