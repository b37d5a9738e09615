"""A post can repeat a rumour in order to debunk it, or to ask about it. Neither asserts it."""

import re

from claimstream.english.words import words
from claimstream.schemas.results import PostStance

_VERY = r"(?:(?:all|just|simply|(?:total|complete|absolute|entire|pure|utter)(?:ly)?|100%|of course) )?"
_FALSE = (
    rf"{_VERY}(?:an? )?{_VERY}(?:false|fake(?: news)?|untrue|not true|not real|hoax|myth|lies?|debunked"
    r"|nonsense|baseless|unfounded|bogus|fabricated|made[ -]up|[md]isinformation|incorrect|busted)"
)
_RUMOUR = r"(?:claims?|rumou?rs?|reports?|stor(?:y|ies)|posts?|messages?|memes?|idea|notion|headlines?)"
_IS = r"(?:'s|'re| is| are| was| were| has been| have been)"
_SAYING = r"(?:that|(?:saying|claiming|alleging|stating)(?: that)?)"
_FACT_CHECK = r"(?:(?:fact[ -]?check|verdict|rating|spoiler)\W{1,3})"
_HEARSAY = (
    rf"(?:(?:an?|the|some) )?(?:viral |social media |online )?(?:{_RUMOUR}|people|some)"
    r"(?: online| on social media| going a?round| circulating)? (?:are |is )?"
    r"(?:claim|say|allege)(?:s|ed|ing)?(?: that)?"
)
_FALSE_OF_IT = (
    rf"(?:(?:this|that|it|these|those|which|the)(?: {_RUMOUR})?"
    rf"(?:{_IS} {_FALSE}|(?: isn't| aren't| wasn't) (?:true|real)| never happened| did(?: not|n't) happen)"
    r"|none of (?:this|that|it) is true)"
)
_DO_NOT_BELIEVE = r"(?:please )?(?:do(?: not|n't) (?:believe|fall for)|stop (?:sharing|spreading))"
_LEAD = rf"\W{{0,3}}{_FACT_CHECK}?(?:(?:no|nope|but|however|sorry|well)\W{{1,2}})?"
_END = r"\s?(?:[^\w\s']|$|and |because )"

# What follows a rumour and rejects it.
_REJECTION = rf"{_LEAD}(?:{_FALSE_OF_IT}|{_FALSE}|wrong|nope|{_DO_NOT_BELIEVE} (?:it|this)){_END}"
_CAN_CONFIRM = r"can (?:any|some)one (?:confirm|verify)"
_QUESTION = rf"\W{{0,3}}(?:is (?:this|that|it) (?:\w+ )?(?:true|real|accurate)|{_CAN_CONFIRM}|true or false)"


def _compile(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.I | re.S) for pattern in patterns]


_DENIALS = _compile(
    rf"^{_LEAD}(?:it{_IS} {_FALSE}|it isn't true|there is no truth (?:to|in) (?:the )?{_RUMOUR})"
    r" that:? (?P<rumour>.+)",
    rf"^{_LEAD}{_FALSE}(?: {_RUMOUR}| alert)?(?::| [-–—]) (?P<rumour>.+)",
    rf"^{_LEAD}(?:\w+ ){{0,4}}(?:falsely|wrongly) (?:claim|say|state|allege)\w{{0,3}}"
    r" (?:that )?(?P<rumour>.+)",
    rf"^{_LEAD}{_DO_NOT_BELIEVE} (?:\w+ ){{0,2}}(?:{_RUMOUR}|lies?|hoax) {_SAYING} (?P<rumour>.+)",
    rf"\b{_RUMOUR}(?: \w+){{0,3}}? {_SAYING} (?P<rumour>.+?),?{_IS} {_FALSE}{_END}",
    rf"^(?P<rumour>.+?(?:[.!?]\"?|\"))(?: [-–—])? {_REJECTION}",
    rf"^(?P<rumour>.+?)(?:[,;]| [-–—]) {_LEAD}{_FALSE_OF_IT}{_END}",
    rf"^(?P<rumour>.+?)(?::| [-–—]) {_FALSE}\W*$",
)
_QUESTIONS = _compile(
    rf"\b(?:is it (?:\w+ )?true|{_CAN_CONFIRM})(?: that| whether| if|:|,)? (?P<rumour>\w.+)",
    rf"^(?P<rumour>.+?[.!?,]\"?) {_QUESTION}",
)
[_REJECTS, _ASKS, _OPENING_HEARSAY] = _compile(
    rf"\s*{_REJECTION}", _QUESTION, rf"^\W{{0,3}}(?:{_HEARSAY}|claim:|rumou?r:) "
)
_LABEL = re.compile(rf"(?:^|\n|[.!?] )(?:{_FACT_CHECK})?{_FALSE}(?: {_RUMOUR})?:\s*$", re.I)
_DEBUNKING = re.compile(
    r"\b(?:false(?:ly)?|fake[ds]?|hoax(?:es)?|myths?|debunk\w*|untrue|baseless|unfounded|bogus|fabricated"
    r"|satire|[md]isinformation|misleading|doctored|photoshopped|rumou?rs?|denie[sd]"
    r"|not true|no evidence|fact.?check\w*)\b",
    re.I,
)
_LEAST_WORDS = 3


def read_stance(sentence: str, before: str = "", following: str = "") -> tuple[PostStance, str]:
    """The post's stance on a sentence, and the sentence without the words that deny or question it.

    The post may label the sentence on the line `before` it, or reject it in what is `following`.
    """
    if _LABEL.search(before):
        return PostStance.DENIES, _as_sentence(sentence)
    for stance, patterns, reaction in (
        (PostStance.DENIES, _DENIALS, _REJECTS),
        (PostStance.ASKS, _QUESTIONS, _ASKS),
    ):
        rumours = [match["rumour"] for pattern in patterns if (match := pattern.search(sentence))]
        for rumour in [*rumours, *([sentence] if reaction.match(following) else [])]:
            if len(words(rumour)) >= _LEAST_WORDS:
                return stance, _as_sentence(rumour)
    return PostStance.ASSERTS, sentence


def debunking_words(text: str) -> set[str]:
    """Words that call something untrue, by their first letters. A rumour too may hold some."""
    return {word.lower()[:4] for word in _DEBUNKING.findall(text)}


def _as_sentence(rumour: str) -> str:
    text = _OPENING_HEARSAY.sub("", rumour).strip(" \"',.!?")
    return f"{text[:1].upper()}{text[1:]}."
