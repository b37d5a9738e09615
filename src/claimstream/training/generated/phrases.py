"""The phrase lists that the generators draw from."""

import random
import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def load(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def draw(kind: str, chance: random.Random) -> str:
    return str(chance.choice(load("phrases")[kind]))


def as_clause(sentence: str) -> str:
    """The sentence as it reads after "that"."""
    first = sentence.split(maxsplit=1)[0]
    is_common = first.lower() in load("phrases")["common_openers"]
    return ((sentence[0].lower() + sentence[1:]) if is_common else sentence).rstrip(".")


def as_sentence(clause: str) -> str:
    return clause[0].upper() + clause[1:] + ("" if clause[-1] in '.?!"' else ".")


def frame(kind: str, sentence: str, chance: random.Random) -> str:
    """Put a sentence into one of the frames of that kind."""
    source = draw("sources", chance)
    parts = {"S": sentence, "T": sentence.rstrip("."), "c": as_clause(sentence), "who": source}
    return as_sentence(draw(kind, chance).format(**parts, Who=as_sentence(source)[:-1]))
