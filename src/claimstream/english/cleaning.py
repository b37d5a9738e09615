"""Strip a post of what is not its wording: links, emoji, tags, signatures and repeats."""

import re
from itertools import islice

import ftfy

from claimstream.english.words import FUNCTION_WORDS

_FIXES = ftfy.TextFixerConfig(unescape_html=True, normalization="NFKC", explain=False)
# ftfy changes only entities, control characters and what is not ASCII. Most posts have none, and it is slow.
_MAY_NEED_FIXING = re.compile(r"[^\n\t -%'-~]")

_URL_START = r"(?:https?://|\bwww\.|\bpic\.twitter\.com/)"
_URL = re.compile(rf"\( ?{_URL_START}[^\s()]{{1,2000}} ?\)|{_URL_START}[^\s—]+", re.I)
_PICTOGRAPHS = re.compile(
    "[\U0001f000-\U0001faff\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\ufe0f\u200d\u20e3•]+"
)
# An arrow is a word in "crime ⬆️ 30%" and in "from 3 → 5", and only a pointer in "Read this: ⬇️".
_ARROWS = {
    re.compile(
        rf"(?<=[\w%]) ?[{arrows}]\ufe0f?(?! ?(?:[{arrows}]|{_URL_START}))|[{arrows}]\ufe0f? ?(?=[\d$€£])"
    ): word
    for arrows, word in (("⬆↑↗🔼🔺📈", " up "), ("⬇↓↘🔽🔻📉", " down "))
} | {re.compile(r"(?<=[\d%km]) ?[→➡⟶]\ufe0f? ?(?=[\d$€£])"): " to "}
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufffd\U000e0000-\U000e007f]")
# What an embedded tweet carries after its text: "— Name (@handle) May 4, 2020".
_SIGNATURE = re.compile(r"—([^—\n]{0,60})\(@\w{1,30}\)( \w{3,9} \d{1,2}, \d{2,4})?")
# Handles that open a post are its addressees, unless a verb may follow: "@CityHall raised the tax".
_OPENERS = "the|an?|this|that|these|i|we|you|he|she|they|it|my|our|your|no|so|but|why|what|how|there|if"
_ADDRESSEES = re.compile(
    rf"^(?:RT )?(?:\.?@[\w.-]{{1,60}}:? )+(?=[^a-z]|(?:{_OPENERS})\b)|^RT @[\w.-]{{1,60}}: "
)
_TAG = re.compile(r"(?<!\w)[#@](?=\w*[^\W\d])(\w+)")
_WORD_JOINT = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])|_")
_WRAPPED_LINE = re.compile(r"(?<![.!?:\n])\n(?=[a-z,:;.@])")
_REPEATED_MARK = re.compile(r"([!?])[!?]+")
# Python exporters write a missing value as None, and join it to the text. "Deaths: None" is an answer.
_NULL_AT_END = re.compile(r"(?<![:=?–—-])\sNone$")
_REPEAT_STARTS_TRIED = 50
_MOST_TAGS = 10


def clean(text: str) -> str:
    """The post's words, with a line break wherever its author made one."""
    text = _INVISIBLE.sub("", _fixed(text))
    if not text.isascii():
        for arrow, word in _ARROWS.items():
            text = arrow.sub(word, text)
    text = _PICTOGRAPHS.sub(" ", _URL.sub(" ", _SIGNATURE.sub(" ", text))).replace("*", "")
    text = "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()
    text = _without_repeats(_NULL_AT_END.sub("", text))
    lines = (_clean_line(line) for line in _WRAPPED_LINE.sub(" ", text).splitlines())
    return "\n".join(dict.fromkeys(line for line in lines if any(map(str.isalnum, line))))


def asides(text: str, cleaned: str) -> str:
    """The tags and the signature that cleaning dropped. They are no part of a claim, but name its subject."""
    text = _URL.sub(" ", _fixed(text))
    signatures = [f"{name} {day}" for name, day in _SIGNATURE.findall(text)]
    tags = dict.fromkeys(map(_tag_words, _TAG.finditer(_SIGNATURE.sub(" ", text))))
    dropped = [tag for tag in islice(tags, _MOST_TAGS) if tag not in cleaned]
    return " ".join(" ".join([*dropped, *signatures[:1]]).split())


def _fixed(text: str) -> str:
    return ftfy.fix_text(text, _FIXES) if _MAY_NEED_FIXING.search(text) else text


def _tag_words(tag: re.Match[str]) -> str:
    return _WORD_JOINT.sub(" ", tag[1]).strip()


def _in_sentence(tag: re.Match[str]) -> str:
    """A handle in lower case may be no name. It keeps its @, and the normalizer keeps or drops it."""
    return tag[0] if tag[0].startswith("@") and tag[0].islower() else _tag_words(tag)


def _clean_line(line: str) -> str:
    words = _ADDRESSEES.sub("", line).split()
    end = len(words)
    while end and _TAG.fullmatch(words[end - 1]):
        end -= 1
    # A tag may finish an unfinished sentence: "Flooding has closed #Heathrow", "I blame it on @gazette".
    if 0 < end < len(words) and (last := words[end - 1])[-1].isalnum() and last.islower():
        end += last in FUNCTION_WORDS or (last.endswith("ed") and not words[end].islower())
    line = _TAG.sub(_in_sentence, " ".join(words[:end]))
    return _REPEATED_MARK.sub(r"\1", re.sub(r" (?=[,:;!?]|\.(?: |$))", "", line))


def _without_repeats(text: str) -> str:
    """Scrapers often join a post's title, summary and body, which are the same text."""
    start, opening = 0, text[:12]
    for _ in range(_REPEAT_STARTS_TRIED):
        if (start := text.find(opening, start + 1)) < 0:
            break
        block, rest = text[:start].rstrip(), text[start:]
        if start >= len(opening) and rest.startswith(block):
            position = 0
            while rest.startswith(block, position):
                position += start
            return f"{block}\n{rest[position - (start - len(block)) :].lstrip()}"
    return text
