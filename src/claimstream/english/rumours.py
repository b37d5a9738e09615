"""Decide whether a post repeats the claim that a fact-check rated.

A fact-checker's wording is fuller than a post's, with whole names, places and dates. So a post may leave
such a detail out, but may not replace it.
"""

import re

from claimstream.english.cleaning import asides
from claimstream.english.dates import take_dates
from claimstream.english.facts import Agreement, compare_dates, compare_quantities, name_form
from claimstream.english.particulars import Particulars, missing_names, read_particulars, swaps_roles
from claimstream.english.words import FUNCTION_WORDS, WORD, content_words, stem, words

_POST_CHARACTERS = 500
# From this share of words in common, two texts are one sentence with a change, and every change counts.
_CLOSE = 0.7
_SHOWS = re.compile(
    r"^(?:an? |the )?(?:\w+ )?(?:photo\w*|image|picture|video|footage)s? (?:shows?|depicts?) ", re.I
)
_LOOSE_ENDS = re.compile(r"(?:\b(?:in|on|at|of|from|during|the|an?) ){0,3};[;, ]*")


def query_of(claim: str, post: str | None, received: str | None = None) -> str:
    """What fact-checks are matched with: the cleaned post, and the tags that it was `received` with."""
    if not post:
        return claim
    # A long post is led by its claim, so that the cut cannot lose it.
    text = f"{claim} {post[:_POST_CHARACTERS]}" if len(post) > _POST_CHARACTERS else post
    return f"{text} {asides(received, post) if received else ''}".strip()


def may_repeat(claim: str, post: str, rumour: str, headline: str) -> bool:
    mine, whole, theirs = map(read_particulars, (claim, post, rumour))
    rated = read_particulars(f"{rumour} {headline}")
    own = content_words(claim) - set(map(stem, mine.names))
    is_close = len(own & content_words(rumour)) >= _CLOSE * len(own)
    left_out = missing_names(theirs.names, *whole.words, *mine.words)
    added = missing_names(mine.names, *rated.words)
    replaces_name = (
        left_out and added and (is_close or _neighbours(theirs, left_out) & _neighbours(mine, added))
    )
    figures = compare_quantities(theirs.facts, mine.facts), compare_dates(theirs.facts, mine.facts)
    return not (
        mine.facts.negated != theirs.facts.negated
        or whole.debunking != theirs.debunking
        or Agreement.DIFFERENT in figures
        or replaces_name
        or (figures[0] is Agreement.MISSING and mine.facts.quantities)
        or (is_close and swaps_roles(mine, theirs))
    )


def replaced_word(claim: str, other: str) -> tuple[str, str] | None:
    """("treats", "prevents") for "Ginger treats asthma" and "Ginger prevents asthma"."""
    mine, theirs = (
        {stem(word): word for word in words(text) if word not in FUNCTION_WORDS} for text in (claim, other)
    )
    dropped, added = mine.keys() - theirs.keys(), theirs.keys() - mine.keys()
    return (mine[dropped.pop()], theirs[added.pop()]) if len(dropped) == len(added) == 1 else None


def gist(rumour: str, post: str) -> str:
    """The rumour without the names and dates that the post leaves out, and without "A photo shows"."""
    said, rated = read_particulars(post), read_particulars(rumour)
    left_out = missing_names(rated.facts.names, *said.words)
    text = _SHOWS.sub("", rumour)
    if compare_dates(rated.facts, said.facts) is not Agreement.SAME:
        text = take_dates(text)[1]
    # Dates are blanked with semicolons. Names are too, and then each blank takes its preposition along.
    text = WORD.sub(lambda word: ";" if name_form(word[0]) in left_out else word[0], text)
    return " ".join(_LOOSE_ENDS.sub(" ", text).split())


def _neighbours(text: Particulars, names: set[str]) -> set[tuple[str, str]]:
    """The words before and after the names. A name that replaces another tends to take its place."""
    padded = ["", *text.words, ""]
    return {
        neighbour
        for before, word, after in zip(padded, padded[1:], padded[2:], strict=False)
        if word in names
        for neighbour in (("before", before), ("after", after))
        if neighbour[1] not in {"", "a", "an", "the"}
        and (neighbour[0] == "before" or after not in FUNCTION_WORDS)
    }
