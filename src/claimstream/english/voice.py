"""A document's own voice, apart from what it reports others as saying."""

import re
from collections.abc import Iterable

from claimstream.english.excerpts import Span
from claimstream.english.sentences import sentence_spans

# Where one sentence turns from a rumour to its answer: "Posts say that it burst, but it is intact."
_TURN = re.compile(r"(?<=[,;–—]) (?=(?:but|though|although|yet|however|which is|when in fact)\b)|(?<=;) ")
_SPEECH = re.compile(
    r"\b(?:sa(?:id|ys?)|told|claim(?:s|ed)|accus(?:es?|ed)|alleg(?:es?|ed)|blam(?:es|ed)|wrote|tweeted|posted"
    r"|stated|called|described|promised|boasted|suggested|insist(?:s|ed)|argue[sd]|su(?:ed|ing))\b",
    re.I,
)
# "People say that X" spreads X. It is no claim about who said what.
_NOBODY = re.compile(
    r"\W*(?:people|they|some|many|everyone|my|i|it|reports?|sources?|rumou?rs?|posts?)\b", re.I
)
_UPDATE = re.compile(
    r"\b(?:now|risen|rose|climbed|fallen|revised|updated|corrected|latest|final|no longer|reopened"
    r"|resumed|lifted|restored|earlier|previously|initial(?:ly)?|at first|(?:up|down) from)\b",
    re.I,
)


def clause_spans(text: str) -> list[Span]:
    """The stretches that are marked as reported, or not, as a whole: sentences, cut where they turn."""
    spans = []
    for start, end in sentence_spans(text):
        for turn in _TURN.finditer(text, start, end):
            spans.append((start, turn.start()))
            start = turn.end()
        spans.append((start, end))
    return spans


def own_voice(text: str | None, reported: Iterable[str] | None) -> str:
    """The text without its reported stretches."""
    text = text or ""
    for stretch in sorted(reported or (), key=len, reverse=True):
        text = text.replace(stretch, "")
    return " ".join(text.split())


def is_about_speech(claim: str) -> bool:
    """True for "The mayor accused the firm of fraud", which a reported accusation does bear out."""
    return bool(_SPEECH.search(claim)) and not _NOBODY.match(claim)


def tells_of_change(text: str) -> bool:
    """True for "The toll has risen to 31" and "The road has reopened", which update an earlier report."""
    return bool(_UPDATE.search(text))
