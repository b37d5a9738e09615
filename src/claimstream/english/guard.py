"""Refuse a rewritten claim that adds, drops or reverses a fact of its post."""

import re
from functools import cache
from importlib.resources import files

from claimstream.english.dates import MONTHS
from claimstream.english.excerpts import MOST_WORDS, candidate_spans
from claimstream.english.facts import Facts, find_facts, name_form
from claimstream.english.words import FUNCTION_WORDS, WORD, content_words, words
from claimstream.schemas.faults import Fault

_LEAST_WORDS = 3
# Room for a changed verb form or a joining word, but not for a new statement.
_LEAST_SHARE_FROM_POST = 0.85
# An LLM is asked for plain words in place of a post's slang, so it has room for synonyms too.
_LEAST_SHARE_IN_PARAPHRASE = 0.5
# Figures that are no quantity: "thousands of", "doubled", the 35 of "F-35".
_LOOSE_FIGURE = re.compile(
    r"\b(?:(?:dozen|hundred|thousand|[mb]illion|trillion)s of|doubl(?=e|ing)|tripl(?=e|ing)|halv|twice)"
    r"|(?<=[a-z]-)\d+"
)


def find_fault(
    claim: str | None, post: str, sentence: str | None = None, *, paraphrased: bool = False
) -> Fault | None:
    """`sentence` is what the claim was written from. Without it, the post's closest sentence stands in."""
    if claim is None:
        return Fault.CUT_OFF
    meaning = content_words(claim)
    if len(words(claim)) < _LEAST_WORDS or not meaning:
        return Fault.EMPTY
    if paraphrased and len(words(claim)) > MOST_WORDS:
        return Fault.TOO_LONG
    least_share = _LEAST_SHARE_IN_PARAPHRASE if paraphrased else _LEAST_SHARE_FROM_POST
    if len(meaning & content_words(post)) < least_share * len(meaning):
        return Fault.UNRELATED
    return find_invention(claim, post) or _find_loss(claim, sentence or closest_sentence(claim, post))


def find_invention(claim: str, post: str) -> Fault | None:
    """A number or a name that the post does not hold."""
    said, source = find_facts(claim), find_facts(post)
    if not set(said.quantities) <= set(source.quantities) or not _dates_kept(said, source):
        return Fault.ADDS_NUMBER
    if any(figure not in post.lower() for figure in _LOOSE_FIGURE.findall(claim.lower())):
        return Fault.ADDS_NUMBER
    return None if possible_names(claim) <= _spellings(post) else Fault.ADDS_NAME


def possible_names(text: str) -> set[str]:
    """Where a capital says nothing, as in a first word or a headline, any uncommon word may be a name."""
    capitalized = {name_form(word) for word in WORD.findall(text) if word[0].isupper()}
    uncommon = {word for word in capitalized if word.partition("'")[0] not in _common_words()}
    return uncommon | find_facts(text).names


@cache
def _common_words() -> frozenset[str]:
    _, _, listed = (files("claimstream.english") / "common_words.txt").read_text("utf-8").partition("\n")
    return FUNCTION_WORDS.union(listed.split(), MONTHS, (month[:3] for month in MONTHS))


def _find_loss(claim: str, sentence: str) -> Fault | None:
    said, source = find_facts(claim), find_facts(sentence)
    if said.negated != source.negated:
        return Fault.FLIPS_NEGATION
    if not set(source.quantities) <= set(said.quantities):
        return Fault.DROPS_FIGURE
    if not _dates_kept(source, said):
        return Fault.DROPS_DATE
    return None if source.names <= _spellings(claim) else Fault.DROPS_NAME


def _dates_kept(facts: Facts, other: Facts) -> bool:
    """Each of the dates is in the other text, with all its parts."""
    return all(any(date.is_part_of(theirs) for theirs in other.dates) for date in facts.dates)


def _spellings(text: str) -> set[str]:
    return {name_form(word) for word in words(text)}


def closest_sentence(claim: str, post: str) -> str:
    meaning = content_words(claim)

    def closeness(sentence: str) -> tuple[int, int]:
        return len(meaning & content_words(sentence)), -len(sentence)

    return max((post[start:end] for start, end in candidate_spans(post)), key=closeness, default=post)
