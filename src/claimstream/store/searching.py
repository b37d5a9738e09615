"""Comparing words as people search for them: "cafe" finds "CAFÉ", and "don't" finds it with a curly quote."""

import re
import unicodedata
import zlib

from claimstream.english.words import content_words
from claimstream.schemas.claims import DENIAL
from claimstream.schemas.values import digest

_MOST_TERMS = 20
_TERM = re.compile(r'"([^"]+)"|([^\s"]+)')
_HASHTAG = re.compile(r"(?<![\w&/])#[^\s!-/:-@\[-^`{-~]+")
# Curly quotes, and the letters whose stroke Unicode does not count as an accent.
_PLAIN = str.maketrans("\u2018\u2019\u201a\u02bc“”„«»øłđħ\u0131", '\'\'\'\'"""""oldhi')


def searchable(text: str) -> str:
    """Without case, accents, curly quotes or runs of white space."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
        text = "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(_PLAIN)
    return " ".join(text.lower().split())


def search_terms(query: str) -> list[str]:
    """Its words and quoted phrases. A match has them all."""
    return [phrase or word for phrase, word in _TERM.findall(searchable(query))][:_MOST_TERMS]


def hashtags(text: str) -> str | None:
    """A post's tags with a space on each side, as in " #dam #flood ", so that a search finds whole ones."""
    found = _HASHTAG.findall(searchable(text)) if "#" in text else []
    # An emoji can follow a tag with no space.
    tags = (
        "".join(one for one in tag if unicodedata.category(one)[0] in "LMN" or one in "#_") for tag in found
    )
    return f" {' '.join(dict.fromkeys(tags))} " if found else None


def word_keys(text: str) -> set[int]:
    """The words that carry a text's meaning, as `claim_words` holds them."""
    return {zlib.crc32(stem.encode()) >> 1 for stem in content_words(searchable(text.removeprefix(DENIAL)))}


def source_key(id: str, text: str) -> str:
    """A passage or fact-check, as `citations` holds it. A verdict's copy of it has the same key."""
    return digest(id, text)
