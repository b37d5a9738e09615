"""Sentence boundaries, by the rules of an untrained Punkt and a list of abbreviations.

NLTK has Punkt too, but importing it takes longer than loading all the models.
"""

import re
from collections.abc import Iterator

_ABBREVIATIONS = """
    mr mrs ms dr prof sr jr st sen rep gov gen col lt sgt capt cmdr maj adm pres rev hon supt atty
    jan feb mar apr jun jul aug sep sept oct nov dec
    inc corp co ltd bros dept univ ave blvd rd mt ft vs v approx est fig vol pp rs al
    calif fla ga ky md mich minn okla tenn va wis ariz colo conn
"""
# U.S., a.m. and the like are always read as abbreviations: a missed boundary costs less than a cut claim.
_ENDS_IN_ABBREVIATION = re.compile(
    rf"(?<![\w.'’])(?:(?:[a-z]\.){{2,}}|(?-i:[A-Z])\.|(?:{'|'.join(_ABBREVIATIONS.split())})\.)$", re.I
)
_NUMBER_SIGN = re.compile(r"\bnos?\.\s+\d", re.I)
_CLOSERS = r"\"')\]}‘’“”«»"
# A word up to its last full stop, question mark or exclamation mark, if a space or other punctuation follows.
_STOP = re.compile(rf"(?<!\S)\S*[.?!](?=[\s{_CLOSERS}(\[{{;:*@])")
_CLOSING = re.compile(rf"\s*[{_CLOSERS}]+(?=\s|--|$)")
_NEXT = re.compile(r"\s*(\.\.|\S)")
_NUMBER_OR_LETTER = re.compile(
    r"(?:^[#&'‘-]?|[(\[\"“:;)*@]|--|\.\.)(?:(?P<letter>[^\W\d])|\.?\d[\d,.-]{0,30})\.$"
)
_LINE = re.compile(r"\S(?:[^\n]*\S)?")


def split_sentences(text: str) -> list[str]:
    """A line break always ends a sentence, so unwrap hard-wrapped text first."""
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for line in _LINE.finditer(text):
        continues = False
        for start, end in _between_stops(line[0]):
            start, end = start + line.start(), end + line.start()
            spans.append((spans.pop()[0] if continues else start, end))
            continues = bool(
                _ENDS_IN_ABBREVIATION.search(text, max(start, end - 16), end)
                or _NUMBER_SIGN.match(text, max(start, end - 3))
            )
    return spans


def _between_stops(line: str) -> Iterator[tuple[int, int]]:
    start = 0
    for stop in _STOP.finditer(line):
        following = _NEXT.match(line, stop.end())
        if following and _ends_sentence(stop[0], following[1]):
            closing = _CLOSING.match(line, stop.end())
            end = (closing or stop).end()
            yield start, end
            start = following.start(1) if (following := _NEXT.match(line, end)) else len(line)
    if start < len(line):
        yield start, len(line)


def _ends_sentence(word: str, following: str) -> bool:
    if "?" in word or "!" in word:
        return True
    if word.endswith(".."):
        return False
    if short := _NUMBER_OR_LETTER.search(word):  # "on the 3. day", "vitamin c. Pills"
        return not (following.islower() or following in ";:,.!?" or (short["letter"] and following.isupper()))
    return True
