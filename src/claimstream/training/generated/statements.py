"""Statements about invented places, people and firms."""

import random
from dataclasses import dataclass, replace
from typing import Any

from claimstream.english.dates import MONTHS
from claimstream.training.generated.amounts import Amount
from claimstream.training.generated.phrases import as_sentence, draw, load


@dataclass(frozen=True)
class Scene:
    """One subject with its blanks filled, so that it can be worded in several ways."""

    subject: dict[str, Any]
    slots: dict[str, str]
    amount: Amount
    date: tuple[int, int, int]
    # How many of the year, the month and the day are told.
    date_parts: int

    @classmethod
    def draw(cls, chance: random.Random) -> "Scene":
        subject = chance.choice(load("subjects")["subject"])
        date = chance.randint(1950, 2030), chance.randint(1, 12), chance.randint(1, 28)
        return cls(
            subject,
            _slots(chance),
            Amount.draw(subject.get("kind", "few"), chance),
            date,
            chance.randint(1, 3),
        )

    def uses(self, slot: str) -> bool:
        return f"{{{slot}}}" in self.subject["says"][0]

    def word(self, kind: str, chance: random.Random, amount: str | None = None) -> str:
        blanks = {
            "n": amount or self.amount.spell(chance),
            "other": self.amount.changed(chance).spell(chance),
            "when": self._when(chance),
        }
        return as_sentence(chance.choice(self.subject[kind]).format(**self.slots, **blanks))

    def elsewhere(self, chance: random.Random) -> "Scene":
        """The same subject, told of other names or of another year."""
        if self.uses("period") and chance.random() < 0.4:
            year = int(self.slots["period"]) + chance.choice([-5, -2, -1, 1, 3])
            return replace(self, slots=self.slots | {"period": str(year)})
        fresh = _slots(chance)
        while any(fresh[slot] == name for slot, name in self.slots.items()):
            fresh = _slots(chance)
        return replace(self, slots=fresh | {"period": self.slots["period"]})

    def at_another_time(self, chance: random.Random) -> "Scene":
        date, part = list(self.date), chance.randrange(self.date_parts)
        step = chance.randint(1, 11)
        date[part] = (
            date[0] + chance.choice([-step, step])
            if part == 0
            else (date[part] + step - 1) % (12, 28)[part - 1] + 1
        )
        return replace(self, date=(date[0], date[1], date[2]))

    def _when(self, chance: random.Random) -> str:
        year, month, day = self.date[0], MONTHS[self.date[1] - 1].capitalize(), self.date[2]
        exact = chance.choice([f"on {day} {month} {year}", f"on {month} {day}, {year}"])
        return (f"in {year}", f"in {month} {year}", exact)[self.date_parts - 1]


def invented_statement(chance: random.Random) -> str:
    scene = Scene.draw(chance)
    return scene.word(chance.choice([kind for kind in ("says", "denies") if kind in scene.subject]), chance)


def _slots(chance: random.Random) -> dict[str, str]:
    names: list[str] = []
    while len(names) < 7:
        if (name := draw("name_starts", chance) + draw("name_ends", chance)) not in names:
            names.append(name)
    return {
        "place": draw("real_places", chance) if chance.random() < 0.3 else names[0],
        "place2": names[1],
        "place3": names[2],
        "person": f"{draw('first_names', chance)} {names[3]}",
        "person2": f"{draw('first_names', chance)} {names[4]}",
        "firm": f"{names[5]} {draw('firm_kinds', chance)}",
        "firm2": f"{names[6]} {draw('firm_kinds', chance)}",
        "food": draw("foods", chance),
        "illness": draw("illnesses", chance),
        "period": str(chance.randint(1995, 2030)),
    }
