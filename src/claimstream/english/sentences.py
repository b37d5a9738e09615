"""Sentence boundaries, from NLTK's Punkt with our own abbreviations, so that no data is downloaded."""

import re
from functools import cache
from typing import Any

# Punkt's form: lower case, without the last full stop.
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
_LINE = re.compile(r"\S(?:[^\n]*\S)?")


def split_sentences(text: str) -> list[str]:
    """A line break always ends a sentence, so unwrap hard-wrapped text first."""
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for line in _LINE.finditer(text):
        continues = False
        for start, end in _punkt().span_tokenize(line[0]):
            start, end = start + line.start(), end + line.start()
            spans.append((spans.pop()[0] if continues else start, end))
            continues = bool(
                _ENDS_IN_ABBREVIATION.search(text, max(start, end - 16), end)
                or _NUMBER_SIGN.match(text, max(start, end - 3))
            )
    return spans


@cache
def _punkt() -> Any:
    from nltk.tokenize.punkt import PunktSentenceTokenizer  # importing nltk takes about a second

    return PunktSentenceTokenizer()
