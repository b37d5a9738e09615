"""Posts in other languages, put into English so that every later stage can read them."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches

from anyascii import anyascii

from claimstream.english.dates import MONTHS
from claimstream.english.facts import name_form
from claimstream.english.guard import possible_names
from claimstream.english.language import ENGLISH, detect_languages
from claimstream.english.units import NUMBER_WORDS, SCALES
from claimstream.english.words import words
from claimstream.llm.chat import Chat, NoReplyError
from claimstream.llm.orders import gives_orders
from claimstream.llm.prompts import conversation, prompt, version, window
from claimstream.llm.replies import read_pairs, read_text
from claimstream.schemas.faults import Fault, Rewrite
from claimstream.settings import Settings

# Languages group thousands with a point, a comma, an apostrophe or a space.
_GROUPING = re.compile(r"(?<=\d)[.,' ٬](?=\d{3}(?!\d)|\d\d,\d)")
_NUMBER = re.compile(r"\d+(?:[.,٫]\d+)?")
_FIGURE_WORDS = frozenset([*NUMBER_WORDS, *SCALES, *MONTHS, "half", "twice"]) - {"one", "may"}
_LEAST_LIKENESS = 0.8
# In Latin letters, a translation is about as long as its post.
_MOST_GROWTH = 3


class Translator:
    """The guard's rules for claims compare English with English, so a translation has rules of its own."""

    def __init__(self, settings: Settings) -> None:
        self._chat = Chat(settings)
        self._limit = settings.llm_max_characters
        self.version = version("translate", settings)

    def translate(self, posts: Sequence[str]) -> list[Rewrite]:
        """With a fault, the text is the post's own."""
        return [
            Rewrite(post, answer) if isinstance(answer, Fault) else Rewrite(answer)
            for post, answer in zip(posts, self._chat.map(self._translate, posts), strict=True)
        ]

    def _translate(self, post: str) -> str | Fault:
        if gives_orders(post):
            return Fault.GIVES_ORDERS
        post = window(post, self._limit)
        try:
            english = read_text(self._chat.reply(conversation(prompt("translate", post=post))))
            return _find_fault(english, post) or self._find_invention(english, post) or english
        except NoReplyError as error:
            return error.fault

    def _find_invention(self, english: str, post: str) -> Fault | None:
        """A name or number word must look like one in the post, or be the English for one.

        The model says which in a call that does not show its translation, so it cannot just vouch for itself.
        """
        figures = _FIGURE_WORDS.intersection(word.removesuffix("s") for word in words(english))
        spellings = _spellings(post)
        unknown = {word for word in figures | possible_names(english) if not _is_among(word, spellings)}
        if unknown:
            for original, meaning in read_pairs(
                self._chat.reply(conversation(prompt("glossary", post=post)))
            ):
                if original and original.casefold() in post.casefold():
                    unknown = {word for word in unknown if not _is_among(word, _spellings(meaning))}
        if unknown & figures:
            return Fault.ADDS_NUMBER
        return Fault.ADDS_NAME if unknown else None


def _find_fault(english: str, post: str) -> Fault | None:
    if not words(english):
        return Fault.EMPTY
    if gives_orders(english):
        return Fault.GIVES_ORDERS
    if detect_languages([english]) != [ENGLISH]:
        return Fault.NOT_ENGLISH
    if not 1 / _MOST_GROWTH <= len(english) / max(len(anyascii(post)), 1) <= _MOST_GROWTH:
        return Fault.UNRELATED
    said, source = _numbers(english), _numbers(post)
    if said - source:
        return Fault.ADDS_NUMBER
    # Some languages write a month as its number.
    months = {str(MONTHS.index(word) + 1) for word in words(english) if word in MONTHS}
    return Fault.DROPS_FIGURE if source - said - months else None


def _numbers(text: str) -> set[str]:
    """Each number that is written in digits, of any script, as English would write it."""
    return {
        "".join(str(unicodedata.decimal(sign, ".")) for sign in number)
        for number in _NUMBER.findall(_GROUPING.sub("", text))
    }


def _spellings(text: str) -> set[str]:
    """French and Italian join an article to a name with an apostrophe."""
    return {part for word in words(anyascii(text)) for part in name_form(word).split("'")}


def _is_among(word: str, spellings: set[str]) -> bool:
    """A letter may differ, as in "Brasil", but "Iran" is not "Iraq" nor "Austria" "Australia"."""
    plain = anyascii(word).rpartition("'")[2]
    alike = [spelling for spelling in spellings if abs(len(spelling) - len(plain)) <= 1]
    return bool(get_close_matches(plain, alike, n=1, cutoff=_LEAST_LIKENESS))
