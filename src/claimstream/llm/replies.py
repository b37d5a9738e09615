"""Finding the answer in a reply, among whatever the model was told not to write."""

import json
import re
from contextlib import suppress

_THOUGHTS = re.compile(r"^.*</think(?:ing)?>|^\s*<think(?:ing)?>.*", re.S)
_DECORATION = re.compile(r"```\w*|\*\*|</?(?:post|claim|sentence|statements|translation|summary)>")
_BULLET = re.compile(r"^(?:[-*•>]|#{1,6}|\d{1,2}[.)]) ")
_ANSWER = (
    r"(?:(?:main|central|core|key|final|revised|normali[sz]ed|merged|factual|checkable|single|english) ){0,3}"
    r"(?:claim|answer|statement|sentence|translation|summary)"
)
_LABEL = re.compile(rf"(?:^|(?<=[.!?] )){_ANSWER}:", re.I | re.M)
_PREAMBLE = re.compile(
    r"^(?:(?:sure|certainly|of course|okay|ok)(?: thing)?[!,.:]\s*)?"
    rf"(?:here(?:'s|’s| is| are) [^:\n]{{0,80}}:|{_ANSWER}:"
    rf"|the (?:post['’]s )?{_ANSWER}(?: [^:\n]{{0,30}}?(?:post|here)(?: makes)?)?"
    r" (?:is|would be)(?::|,? that\b| as follows:?|(?= [\"“]|(?-i: [A-Z\d])|$))"
    r"|(?:the|this) (?:post|author) (?:claims|says|states|asserts|alleges|suggests)(?: that)?\b:?"
    r"|according to (?:the|this) post,)?\s*",
    re.I,
)
_QUOTED = re.compile(r"""["“']((?:[^"“”']|(?<=\w)'(?=\w))+)["”'](\.?)""")
_SCORE = re.compile(
    r"[ ,]*(?:[(\[|]|[-–—] |(?=score|rating))\s?(?:(?:score|rating):? ?)?(10|\d)(?: ?/ ?10)?[)\]]?\.?$", re.I
)


def read_text(reply: str) -> str:
    """The whole answer, which may have several lines."""
    return _unwrapped("\n".join(_lines(reply)))


def read_claim(reply: str, *, reasoned: bool = False) -> str:
    """What follows the last "Claim:". Without one, reasoning comes before a claim and remarks after."""
    *before, labelled = _LABEL.split("\n".join(_lines(reply)))
    lines = [line for line in map(_unwrapped, labelled.splitlines()) if line and not line.endswith(":")]
    claim = lines[-1 if reasoned and not before else 0] if lines else ""
    return claim[:1].upper() + claim[1:] if claim.partition(" ")[0].islower() else claim


def read_scored(reply: str) -> list[tuple[str, int | None]]:
    """Each line of a list, with the score at its end if it has one."""
    lines = ((line, _SCORE.search(line[-30:])) for line in _lines(reply) if not line.endswith(":"))
    return [(line.removesuffix(score[0]), int(score[1])) if score else (line, None) for line, score in lines]


def read_pairs(reply: str) -> list[tuple[str, str]]:
    """The two sides of each line of the form "this = that"."""
    sides = (line.partition("=") for line in _lines(reply))
    return [(left.strip(' "'), right.strip(' "')) for left, equals, right in sides if equals]


def read_object(reply: str) -> object:
    """The JSON object that starts at the first brace, whatever follows it. None if there is none."""
    text = _THOUGHTS.sub("", reply)
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError):
        return None


def _lines(reply: str) -> list[str]:
    text = _DECORATION.sub("", _THOUGHTS.sub("", reply)).strip()
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(text), dict):
            text = "\n".join(
                f"{name.replace('_', ' ')}: {value}"
                for name, value in fields.items()
                if isinstance(value, str)
            )
    return [_BULLET.sub("", " ".join(line.split())) for line in text.splitlines() if line.strip()]


def _unwrapped(text: str) -> str:
    text = _PREAMBLE.sub("", _PREAMBLE.sub("", text.strip()))
    quoted = _QUOTED.fullmatch(text)
    return quoted[1] + quoted[2] if quoted else text
