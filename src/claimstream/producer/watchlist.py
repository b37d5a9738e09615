"""Which posts of a stream are wanted."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import Self

from claimstream.english.cleaning import clean
from claimstream.english.language import detect_languages
from claimstream.errors import InputError
from claimstream.schemas.posts import Post

_KINDS = ("keywords", "hashtags", "authors", "languages")
# Chinese, Japanese and Thai put no space between words, so each of their characters counts as one.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
# `\w` leaves out the vowel signs of Indian scripts, which would cut their words into letters.
_LETTER = r"[\w\u0900-\u0963\u0966-\u0dff]"
_WORD = re.compile(rf"[{_UNSPACED}]|(?:(?![{_UNSPACED}]){_LETTER})+")
_HASHTAG = re.compile(rf"(?<![\w/&])#({_LETTER}+)")
# What people put between several terms in one string. A comma between digits is part of a number.
_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d)|[;|\n]| OR | AND ")
_COUNTRY_CODES = {
    "us": "en",
    "gb": "en",
    "cn": "zh",
    "jp": "ja",
    "kr": "ko",
    "ua": "uk",
    "cz": "cs",
    "dk": "da",
    "se": "sv",
    "gr": "el",
    "vn": "vi",
    "il": "he",
}
_LANGUAGE = re.compile(r"([a-z]{2})(?:[-_][a-z]+)*")


@dataclass(frozen=True)
class Watchlist:
    """A post is wanted if it matches any keyword, hashtag or author, and is in one of the languages.

    An empty list sets no condition.
    """

    keywords: frozenset[str] = frozenset()
    hashtags: frozenset[str] = frozenset()
    authors: frozenset[str] = frozenset()
    languages: frozenset[str] = frozenset()
    name: str = field(default="", compare=False)

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except (OSError, ValueError, RecursionError) as error:
            raise InputError(
                f"Cannot read the watchlist {path}: {error}. It is TOML in UTF-8, with lines such as "
                'keywords = ["vaccine", "mail-in ballot"].'
            ) from error
        lists: dict[str, set[str]] = {kind: set() for kind in _KINDS}
        try:
            for name, value in _settings_in(table):
                kind = _kind(name)
                lists[kind].update(_normal(kind, term) for term in _terms(name, value))
        except ValueError as error:
            raise InputError(f"{path}: {error}") from None
        if not any(lists.values()):
            raise InputError(f"{path} lists nothing. Add {', '.join(lists)}, or leave out --watchlist.")
        return cls(name=path.stem, **{kind: frozenset(terms) for kind, terms in lists.items()})

    def wants(self, posts: Sequence[Post]) -> list[bool]:
        wanted = [self._is_on_topic(post) for post in posts]
        if not self.languages:
            return wanted
        # Detection costs the most, so it comes last. The network's own tag is too often wrong to use.
        languages = iter(detect_languages([clean(post.text) for post in compress(posts, wanted)]))
        return [on_topic and next(languages) in self.languages for on_topic in wanted]

    def _is_on_topic(self, post: Post) -> bool:
        if not (self.keywords or self.hashtags or self.authors):
            return True
        text = _folded(post.text)
        return (
            _author(post.author or "") in self.authors
            or not self.hashtags.isdisjoint(_HASHTAG.findall(text))
            or not self.keywords.isdisjoint(self._phrases(_WORD.findall(text)))
        )

    def _phrases(self, words: list[str]) -> Iterator[str]:
        """Each run of words that could be a keyword. Looking them up costs the same for any list."""
        for length in self._keyword_lengths:
            for start in range(len(words) - length + 1):
                phrase = " ".join(words[start : start + length])
                yield phrase
                yield from (f"{phrase[:stem]}*" for stem in self._stem_lengths if stem <= len(phrase))

    @cached_property
    def _keyword_lengths(self) -> set[int]:
        return {keyword.count(" ") + 1 for keyword in self.keywords}

    @cached_property
    def _stem_lengths(self) -> set[int]:
        return {len(keyword) - 1 for keyword in self.keywords if keyword.endswith("*")}


def _settings_in(table: dict[str, object]) -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        if name.lower() == "watchlist" and isinstance(value, dict):
            yield from value.items()
        else:
            yield name, value


def _kind(name: str) -> str:
    kind = name.strip().lower().removesuffix("s") + "s"
    if kind not in _KINDS:
        close = get_close_matches(kind, _KINDS, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"It has {', '.join(_KINDS)}."
        raise ValueError(f"{name} is not part of a watchlist. {hint}")
    return kind


def _terms(name: str, value: object) -> Iterator[str]:
    for item in value if isinstance(value, list) else [value]:
        if type(item) not in (str, int):
            raise ValueError(f'{name} must be a list of text in quotes, such as ["one", "two"].')
        if _SEPARATOR.search(str(item).strip()):
            raise ValueError(
                f"{name} holds {item!r}. Give each its own quotes, and write a phrase in words alone."
            )
        if term := str(item).strip():
            yield term


def _normal(kind: str, term: str) -> str:
    folded = _folded(term)
    if term.startswith("-"):
        raise ValueError(f"{term!r} starts with a minus, but a watchlist cannot exclude posts.")
    if kind == "authors":
        if "://" in term:
            raise ValueError(f"Name {term!r} as name@server or by DID, not by the address of a profile.")
        return _author(term)
    if kind == "languages":
        if not (code := _LANGUAGE.fullmatch(folded)):
            raise ValueError(f"{term!r} is not a language code. Use two letters, such as en or de.")
        if meant := _COUNTRY_CODES.get(code[1]):
            raise ValueError(f"{term!r} is a country's code. Its language's is {meant}.")
        return code[1]
    if kind == "hashtags":
        if not (tag := _HASHTAG.fullmatch(f"#{folded.lstrip('#')}")):
            raise ValueError(f"{term!r} is not a hashtag. Put phrases under keywords.")
        return tag[1]
    if term.startswith("@"):
        raise ValueError(f"{term!r} is an account. Put it under authors, or drop the @ to match the word.")
    stem = folded.removesuffix("*")
    if "*" in stem or not (words := _WORD.findall(stem)):
        raise ValueError(f"{term!r} is not a keyword. It needs letters or digits, and a * only at its end.")
    return " ".join(words) + folded[len(stem) :]


def _author(name: str) -> str:
    return _folded(name).strip().removeprefix("@")


def _folded(text: str) -> str:
    """Without case or decoration, so that bold and full-width letters match the plain ones."""
    return unicodedata.normalize("NFKC", text).casefold()
