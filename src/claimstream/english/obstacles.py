"""Claims that no passage can settle: about a picture or video, cut off by a retweet, or about "her"."""

import re

from claimstream.english.words import common_words, words
from claimstream.schemas.claims import Obstacle

REASONS = {
    Obstacle.UNSEEN_MEDIA: "The claim is about a photo or video, and only text is read.",
    Obstacle.CUT_SHORT: "The sentence is cut short, as in a retweet, so its claim is not whole.",
    Obstacle.NO_SUBJECT: "The claim has no subject: the post does not say who or what it is about.",
}

_MEDIA = r"(?:photo(?:graph)?|pic(?:ture)?|image|video|clip|footage|screenshot|recording)s?"
_ABOUT_MEDIA = re.compile(
    rf"\b(?:this|these|the (?:above|attached|following)|here(?:'s| is| are)(?: an?| the)?)"
    rf" (?:\w+ ){{0,2}}{_MEDIA}\b(?! game)"
    rf"|\b{_MEDIA} (?:above|below|(?:\w+ly )?(?:show(?:s|ed|ing)?|captures?|depicts?|proves?)\b)"
    rf"|^\W{{0,3}}(?:(?:an?|the) )?(?:\w+ )?(?!recording of ){_MEDIA} (?:of|from)\b"
    r"|\b(?:seen|shown|pictured) (?:here|above|below)\b|^\W{0,3}pictured\b",
    re.I,
)
# Cleaning spells an ellipsis as three dots.
_BROKEN_OFF = re.compile(r"[^.!?\s] ?\.\.\.$")
# What a network or a scraper leaves where it cuts a post. Typed by hand, three dots are mostly a pause.
_CUT = re.compile(r"(?:…|\.\.\.)\s?(?:see|show|read) more\W{0,3}$|\w…\s*(?:https?://\S+\s*)?$", re.I)
_PERSON = re.compile(r"\W*(?:he|she|his|her)\b", re.I)
# The "it" of "It is illegal to record calls" stands for nothing.
_THING = re.compile(r"\W*(?:they|their|its|it(?!(?:'s| is| was| takes| costs)\b.* (?:to|that) ))\b", re.I)
_TAIL = 200
_READ_MORE = re.compile(r"(?<=\.\.\.)\s?(?:see|show|read) more\W{0,3}$", re.I)


def without_read_more(cleaned: str) -> str:
    return _READ_MORE.sub("", cleaned)


def is_cut_short(post: str, cleaned: str) -> bool:
    """Whether the post as received has lost the end of its last sentence. A cut link loses nothing."""
    is_cut = post.lstrip().startswith("RT @") or _CUT.search(post[-_TAIL:])
    return bool(is_cut and _BROKEN_OFF.search(cleaned[-_TAIL:]))


def is_about_media(text: str) -> bool:
    return bool(_ABOUT_MEDIA.search(text))


def has_no_subject(claim: str) -> bool:
    """True for "She earns 90,000" and "It has closed". "They have closed the Orvale pool" names enough."""
    names_nothing = all(
        word.partition("'")[0] in common_words() or not word.isalpha() for word in words(claim)
    )
    has_capitals = any(word[0].isupper() for word in claim.split()[1:])
    return bool(_PERSON.match(claim) or (_THING.match(claim) and names_nothing and not has_capitals))
