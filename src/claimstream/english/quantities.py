"""Quantities in a sentence, each as the range of values that would make it true."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum

from claimstream.english.units import CURRENCIES, FRACTIONS, NUMBER_WORDS, SCALES, SHORT_SCALES, UNITS
from claimstream.english.words import FUNCTION_WORDS


class Bound(Enum):
    EXACTLY = "exactly"
    ABOUT = (
        "about|abt|like|around|roughly|approximately|an estimated|nearly|almost|close to|just under|just over"
    )
    ABOVE = "more than|over|above|exceeding|exceeded|exceeds|greater than|higher than|in excess of|upwards of"
    AT_LEAST = "at least|no fewer than|no less than|not less than|a minimum of"
    BELOW = "less than|fewer than|under|below|lower than"
    AT_MOST = "at most|up to|no more than|not more than|a maximum of"


def _any_of(words: Iterable[str]) -> str:
    return "|".join(re.escape(word).replace(r"\ ", "[ -]") for word in sorted(words, key=len, reverse=True))


_BOUNDS = {phrase: bound for bound in Bound for phrase in bound.value.split("|")}
_WORD, _SCALE = f"(?:{_any_of(NUMBER_WORDS)})", f"(?:{_any_of(SCALES)})"
_QUANTITY = re.compile(
    rf"""(?<![\w.,])(?<![a-z]-)
    (?:(?P<bound>{_any_of(_BOUNDS)})[ ])?
    (?:(?P<currency>{_any_of(CURRENCIES)})\.?[ ]?)?
    (?:
        (?P<fraction>{_any_of(FRACTIONS)})(?=[ ](?:of|the)\b)
      | (?P<part>{_WORD}|\d{{1,3}})[ ](?:in|out[ ]of)[ ](?:every[ ])?
        (?P<whole>{_WORD}|[1-9]\d{{0,2}})\b(?![.,]\d)
      | (?P<digits>(?:(?<![^\s(])[-−])?
          (?:\d{{1,3}}(?:,\d{{2,3}}){{0,5}},\d{{3}}|\d{{1,18}})(?:\.\d{{1,12}})?)(?!\d)
        (?:(?P<short>[kmb])\b(?![ -](?:tall|high|long|wide|deep|away|above|below|from)\b)
          |st\b|nd\b|rd\b|th\b)?
      | (?P<words>(?:{_WORD}|half[ ]a(?=[ ]{_SCALE})|a(?=[ ]{_SCALE}))
        (?:(?:[ -]{_SCALE}(?:[ ]and)?)?[ -]{_WORD}\b){{0,6}})\b
    )
    (?P<scales>(?:[ -]?{_SCALE}s?\b){{0,2}})
    (?:[ -]?(?P<unit>{_any_of(UNITS)})s?(?![a-z]))?
    """,
    re.I | re.X | re.A,
)
_NEXT_WORDS = re.compile(r"(?:[ -][a-z]+){1,3}", re.I)
_ABOUT = 0.1
_MOST_ROUNDING = 0.05


@dataclass(frozen=True, slots=True)
class Quantity:
    """Two quantities are equal when they say the same, however they are spelt."""

    value: float
    measure: str | None
    bound: Bound = Bound.EXACTLY
    # How far the true value may lie from `value`, given the digits shown.
    rounding: float = field(default=0, compare=False)
    # For a plain count, the words that say what is counted.
    counted: frozenset[str] = field(default=frozenset(), compare=False)
    span: tuple[int, int] = field(default=(0, 0), compare=False)

    @property
    def range(self) -> tuple[float, float]:
        slack = max(self.rounding, abs(self.value) * _ABOUT * (self.bound is Bound.ABOUT))
        step = abs(self.value) * 1e-9 + 1e-9
        return {
            Bound.ABOVE: (self.value + step, math.inf),
            Bound.AT_LEAST: (self.value, math.inf),
            Bound.BELOW: (-math.inf, self.value - step),
            Bound.AT_MOST: (-math.inf, self.value),
        }.get(self.bound, (self.value - slack, self.value + slack))

    def is_comparable(self, other: "Quantity") -> bool:
        same_thing = not (self.counted and other.counted) or bool(self.counted & other.counted)
        return self.measure == other.measure and same_thing

    def is_borne_out_by(self, other: "Quantity") -> bool:
        low, high = self.range
        if math.isinf(high - low):
            their_low, their_high = (
                other.range if math.isinf(other.range[1] - other.range[0]) else [other.value] * 2
            )
            return self.is_comparable(other) and low <= their_low and their_high <= high
        return self.measure == other.measure and low <= other.value <= high

    def is_ruled_out_by(self, other: "Quantity") -> bool:
        (low, high), (their_low, their_high) = self.range, other.range
        return self.is_comparable(other) and (high < their_low or their_high < low)


def find_quantities(text: str) -> list[Quantity]:
    """Blank out dates first (`take_dates`), or their numbers are found too."""
    return [quantity for match in _QUANTITY.finditer(text) if (quantity := _read(match))]


def _read(match: re.Match[str]) -> Quantity | None:
    part = {name: (found or "").lower() for name, found in match.groupdict().items()}
    bound = _BOUNDS.get(part["bound"].replace("-", " "), Bound.EXACTLY)
    if part["fraction"]:
        return Quantity(
            FRACTIONS[part["fraction"].replace("-", " ")], "percent", bound, 2.5, span=match.span()
        )
    if part["part"]:
        share = 100 * _number(part["part"]) / (_number(part["whole"]) or 1)
        return Quantity(round(share, 1), "percent", bound, share * _MOST_ROUNDING, span=match.span())
    if part["words"] == "one" and not (part["scales"] or part["unit"]):
        return None  # far more often a pronoun than a count

    scale = math.prod(SCALES[word] for word in re.findall(_SCALE, part["scales"])) * SHORT_SCALES.get(
        part["short"], 1
    )
    measure, size = UNITS.get(part["unit"].replace("-", " "), (None, 1.0))
    if part["currency"]:
        measure, size = CURRENCIES[part["currency"]], 1.0
    number = _number(part["digits"] or part["words"])
    value = float(f"{number * scale * size:.12g}")
    rounding = min(_last_digit(part["digits"], number) / 2 * scale * size, abs(value) * _MOST_ROUNDING)
    counted = frozenset() if measure else _counted(match.string, match.end())
    return Quantity(value, measure, bound, rounding, counted, match.span())


def _number(spelling: str) -> float:
    if spelling[-1].isdigit():
        return float(spelling.replace(",", "").replace("−", "-"))
    if spelling in ("a", "half a"):
        return 1 if spelling == "a" else 0.5
    total = group = 0.0
    for word in re.split("[ -]", spelling):
        if SCALES.get(word, 0) >= 1000:
            total, group = total + group * SCALES[word], 0
        else:
            group = group * SCALES.get(word, 1) + NUMBER_WORDS.get(word, 0)
    return total + group


def _last_digit(digits: str, number: float) -> float:
    """The place of the last digit that counts: 0.1 in 3.4, 100 in 1,200. Small numbers are meant exactly."""
    if "." in digits:
        return 10.0 ** -len(digits.partition(".")[2])
    whole = str(int(number))
    return 10.0 ** (len(whole) - len(whole.rstrip("0"))) if number >= 1000 else 1


def _counted(text: str, start: int) -> frozenset[str]:
    following = _NEXT_WORDS.match(text, start)
    nouns = set()
    for word in re.findall("[a-z]+", following[0].lower() if following else ""):
        if word in FUNCTION_WORDS:
            break
        nouns.add(word.removesuffix("s"))
    return frozenset(nouns)
