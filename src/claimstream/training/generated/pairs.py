"""Bags in which only the evidence can give the answer: every kind of claim meets every verdict."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from claimstream.english.dates import take_dates
from claimstream.english.quantities import Bound, find_quantities
from claimstream.english.sentences import split_sentences
from claimstream.evaluation.datasets import LabelledClaim
from claimstream.schemas.results import Verdict
from claimstream.training.bags import LabelledBag
from claimstream.training.generated.phrases import as_clause, draw, frame
from claimstream.training.generated.statements import Scene

SUPPORTED, REFUTED, NEUTRAL = Verdict.SUPPORTED, Verdict.REFUTED, Verdict.NOT_ENOUGH_EVIDENCE
_AUXILIARY = re.compile(r"\b(is|are|was|were|will|has(?= \w+e[dn]\b)|have(?= \w+e[dn]\b))( not\b|n't)?")
_ALREADY_NEGATIVE = re.compile(r"\b(no|never|none|if|only|false|claim\w*|said|says)\b", re.I)
_STANCES = [
    ([SUPPORTED], 24), ([REFUTED], 24), ([NEUTRAL], 20), ([SUPPORTED, NEUTRAL], 9), ([REFUTED, NEUTRAL], 9),
    ([NEUTRAL, NEUTRAL], 4), ([SUPPORTED, NEUTRAL, NEUTRAL], 2), ([REFUTED, NEUTRAL, NEUTRAL], 2),
    ([SUPPORTED, REFUTED], 6),
]  # fmt: skip


@dataclass(frozen=True)
class _Case:
    """A claim, and makers of a sentence that agrees with it, one that does not, and one beside the point."""

    claim: str
    agrees: Callable[[], str]
    disagrees: Callable[[], str] | None
    beside: Callable[[], str] | None
    # The claim's own sense, for a frame to quote.
    restated: Callable[[], str]


def generate_bags(count: int, real: Sequence[LabelledClaim], chance: random.Random) -> list[LabelledBag]:
    """Half are about invented subjects. The rest alter real sentences, for their range of wording."""
    sentences = [(claim.text, claim.text) for claim in real] + [
        (sentence, passage)
        for passage in dict.fromkeys(text for claim in real for text in claim.evidence if "?" not in text)
        for sentence in split_sentences(passage)[:3]
        if sentence[0].isupper() and sentence.endswith(".") and ".." not in sentence
    ]
    sentences = [
        pair for pair in dict.fromkeys(sentences) if 5 <= len(pair[0].split()) <= 35 and len(pair[1]) < 700
    ]
    bags = []
    for _ in range(count):
        case = (
            _altered(*chance.choice(sentences), chance)
            if sentences and chance.random() < 0.5
            else _invented(chance)
        )
        stances = chance.choices(*zip(*_STANCES, strict=True))[0]
        sides = set(stances) - {NEUTRAL}
        verdict = None if len(sides) > 1 else next(iter(sides), NEUTRAL)
        passages = tuple(_passage(case, stance, chance) for stance in stances)
        bags.append(LabelledBag(case.claim, passages, verdict, tuple(stances)))
    return bags


def _passage(case: _Case, stance: Verdict, chance: random.Random) -> str:
    roll = chance.random()
    if stance is SUPPORTED:
        text = (
            frame("confirms", case.restated(), chance)
            if roll < 0.15
            else frame("asserts", case.agrees(), chance)
        )
    elif stance is NEUTRAL:
        text = (
            frame("asserts", case.beside(), chance)
            if case.beside and roll < 0.7
            else frame("leaves_open", case.restated(), chance)
        )
    elif not case.disagrees or roll < 0.22:
        text = frame("debunks", case.restated(), chance)
    elif roll < 0.32:
        text = f"{frame('quotes_rumour', case.restated(), chance)[:-1]} {as_clause(case.disagrees())}."
    else:
        text = frame("asserts", case.disagrees(), chance)
    if chance.random() < 0.25:
        text = " ".join(chance.sample([text, draw("fillers", chance)], 2))
    return text.lower() if chance.random() < 0.05 else text


def _invented(chance: random.Random) -> _Case:
    scene = Scene.draw(chance)
    subject, says = scene.subject, partial(scene.word, "says", chance)

    def beside() -> str:
        roll = chance.random()
        if roll < 0.3:
            return scene.word("beside", chance)
        if (
            roll < 0.5
            and (unrelated := Scene.draw(chance)).subject is not subject
            and not unrelated.uses("food")
        ):
            return replace(unrelated, slots=scene.slots).word("says", chance)
        other = replace(
            scene.elsewhere(chance), amount=chance.choice([scene.amount, scene.amount.changed(chance)])
        )
        return other.word(chance.choice([kind for kind in ("says", "denies") if kind in subject]), chance)

    def disagrees() -> str:
        ways = [scene.word(kind, chance) for kind in ("denies", "reverses") if kind in subject]
        if scene.uses("n"):
            ways += [scene.word("says", chance, scene.amount.changed(chance).spell(chance))] * 4
        if scene.uses("when"):
            ways += [scene.at_another_time(chance).word("says", chance)] * 4
        return chance.choice(ways)

    if scene.uses("n") and chance.random() < 0.35:
        holds = chance.random() < 0.5
        bounded = partial(scene.word, "says", chance, scene.amount.bounded(holds, chance))
        return _Case(bounded(), says if holds else bounded, None if holds else says, beside, bounded)
    if "denies" in subject and not scene.uses("when") and chance.random() < 0.4:
        denies = partial(scene.word, "denies", chance)
        return _Case(denies(), denies, says, beside, denies)
    return _Case(says(), says, disagrees, beside, says)


def _altered(sentence: str, passage: str, chance: random.Random) -> _Case:
    changed = _with_other_figure(sentence, chance) or _negated(sentence)
    if not changed:
        return _Case(sentence, lambda: passage, None, None, lambda: sentence)
    # Either may be the claim, so that a claim's own oddness says nothing of its verdict.
    claim, other = chance.sample([sentence, changed], 2)
    return _Case(
        claim,
        lambda: passage.replace(sentence, claim),
        lambda: passage.replace(sentence, other),
        None,
        lambda: claim,
    )


def _with_other_figure(sentence: str, chance: random.Random) -> str | None:
    exact = [
        q
        for q in find_quantities(take_dates(sentence)[1])
        if q.bound is Bound.EXACTLY and (q.measure or q.counted)
    ]
    digits = re.compile(r"\d[\d,]*").search(sentence, *chance.choice(exact).span) if exact else None
    if not digits or (value := int(digits[0].replace(",", ""))) < 2:
        return None
    other = round(value * chance.choice([0.1, 0.3, 0.5, 1.5, 2, 3, 10])) or value + 3
    return f"{sentence[: digits.start()]}{other:,}{',' * digits[0].endswith(',')}{sentence[digits.end() :]}"


def _negated(sentence: str) -> str | None:
    verb = _AUXILIARY.search(sentence)
    if (
        not verb
        or _ALREADY_NEGATIVE.search(sentence)
        or re.search(r",|\b(that|who|which)\b", sentence[: verb.start()])
    ):
        return None
    return f"{sentence[: verb.start()]}{verb[1]}{'' if verb[2] else ' not'}{sentence[verb.end() :]}"
