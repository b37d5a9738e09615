"""From a fact-checker's rating, which is free text, to a verdict."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files

from claimstream.schemas.results import Verdict
from claimstream.settings import Settings

# A question mark is kept: "True?" is not "True".
_IGNORED = re.compile(r"[\s\u0300-\u036f.,:;!'’\"“”«»()\[\]_–—-]+")
_END_OF_LABEL = re.compile(r"[.:!]\s|\s[-–—]\s")


def verdict_of(rating: str, settings: Settings) -> Verdict | None:
    """None for a rating that neither the `ratings` setting nor the built-in table maps."""
    table = _built_in() | {
        _plain(words): None if verdict == "unmapped" else Verdict(verdict)
        for words, verdict in settings.ratings.items()
    }
    if _plain(rating) in table:
        return table[_plain(rating)]
    # Some publishers go on to explain: "False. The photo is from 2014." After "True." comes a "but".
    verdict = table.get(_plain(_END_OF_LABEL.split(rating, maxsplit=1)[0]))
    return None if verdict is Verdict.SUPPORTED else verdict


@cache
def _built_in() -> dict[str, Verdict | None]:
    table = tomllib.loads(files(__package__).joinpath("ratings.toml").read_text(encoding="utf-8"))
    return {_plain(words): Verdict(verdict) for verdict, ratings in table.items() for words in ratings}


def _plain(words: str) -> str:
    # Upper case first, or the Turkish dotless i of "yanlış" would not meet the I of "YANLIŞ".
    return _IGNORED.sub("", unicodedata.normalize("NFKD", words.upper().casefold()))
