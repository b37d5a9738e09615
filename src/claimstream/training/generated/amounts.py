"""Quantities, spelt in the many ways that people write them."""

import random
from dataclasses import dataclass, replace

from claimstream.english.units import NUMBER_WORDS

_WORDS = {value: word for word, value in NUMBER_WORDS.items()}
_CURRENCIES = {"$": "dollars", "€": "euros", "£": "pounds"}
# A unit, another of the same measure, and how many of the second make the first.
_UNITS: dict[str, list[tuple[str, str, float]]] = {
    "length": [("km", "metres", 1000), ("kilometres", "miles", 0.621), ("miles", "km", 1.609)],
    "mass": [("tonnes", "kg", 1000), ("kilograms", "grams", 1000)],
    "time": [("years", "months", 12), ("weeks", "days", 7), ("days", "hours", 24)],
}
_ABOVE = ["more than", "over", "at least", "upwards of"]
_BELOW = ["fewer than", "less than", "under", "no more than"]
_ABOUT = ["about", "around", "roughly", "approximately"]


@dataclass(frozen=True)
class Amount:
    kind: str
    value: float
    unit: str = ""
    other_unit: str = ""
    factor: float = 1

    @classmethod
    def draw(cls, kind: str, chance: random.Random) -> "Amount":
        if kind in _UNITS:
            return cls(kind, chance.randint(2, 60), *chance.choice(_UNITS[kind]))
        if kind == "percent":
            return cls(kind, round(chance.uniform(2, 60), chance.randint(0, 1)))
        if kind == "few":
            return cls(kind, chance.choice([chance.randint(3, 20), chance.randint(3, 400)]))
        value = chance.randint(11, 999) * 10 ** chance.randint(2, 7 if kind == "money" else 5)
        return cls(kind, value, chance.choice([*_CURRENCIES]) if kind == "money" else "")

    def spell(self, chance: random.Random) -> str:
        if self.other_unit and chance.random() < 0.3:
            return f"{_spell(round(self.value * self.factor, 1), chance)} {self.other_unit}"
        number = _spell(self.value, chance)
        if self.kind == "percent":
            return number + chance.choice([" percent", " per cent", *["%"] * 3 * number[0].isdigit()])
        if self.kind == "money":
            return self.unit + number if chance.random() < 0.7 else f"{number} {_CURRENCIES[self.unit]}"
        return f"{number} {self.unit}".strip()

    def scaled(self, factor: float) -> "Amount":
        value = float(f"{self.value * factor:.2g}")
        return replace(self, value=value if self.kind == "percent" else max(1, round(value)))

    def changed(self, chance: random.Random) -> "Amount":
        """Clearly another amount, often one that looks like this one."""
        if self.other_unit and chance.random() < 0.3:
            return replace(self, unit=self.other_unit, other_unit="")
        factors = [0.1, 0.3, 0.5, 0.7, 1.3, 1.5, *([2, 3.3, 10] if self.kind != "percent" else [])]
        other = self.scaled(chance.choice([*factors, *[1000] * (self.kind in ("many", "money"))]))
        return other if other.value != self.value else replace(self, value=self.value + 2)

    def bounded(self, holds: bool, chance: random.Random) -> str:
        """A bound or an estimate that this amount meets, or fails."""
        lower, higher = self.scaled(chance.uniform(0.4, 0.8)), self.scaled(chance.uniform(1.3, 1.6))
        options = [(_ABOVE, lower), (_BELOW, higher), (_ABOUT, self.scaled(1))]
        if not holds:
            options = [(_ABOVE, higher), (_BELOW, lower), (_ABOUT, self.changed(chance))]
        words, amount = chance.choices(options, [3, 2, 1])[0]
        return f"{chance.choice(words)} {amount.spell(chance)}"


def _spell(value: float, chance: random.Random) -> str:
    if value in _WORDS and chance.random() < 0.3:
        return _WORDS[int(value)]
    for size, word in ((1e9, "billion"), (1e6, "million")):
        if value >= size and chance.random() < 0.6:
            return f"{value / size:g} {word}"
    return f"{value:,.1f}".removesuffix(".0")
