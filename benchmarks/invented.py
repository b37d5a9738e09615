"""Any number of distinct posts about invented towns, and evidence for them, with no data set needed."""

import json
import random
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, product
from pathlib import Path

from claimstream.schemas.posts import Post

_TOWNS = ["Ashmere", "Brackwater", "Corlow", "Dunhollow", "Elmsworth", "Farrowby", "Glenmarch", "Harlowe"]
_DEEDS = ["closed {} schools", "hired {} police officers", "built {} homes", "planted {} trees"]
_CHATTER = ["good morning everyone", "I love my cat so much", "ugh I need coffee", "what a lovely day lol"]


def invent_posts(seed: int, claim_share: float = 0.5) -> Iterator[Post]:
    chance = random.Random(seed)
    for number in count():
        if chance.random() < claim_share:
            deed = chance.choice(_DEEDS).format(chance.randrange(2, 5000))
            text = f"Official figures show that {chance.choice(_TOWNS)} council {deed} in 2025."
        else:
            text = f"{chance.choice(_CHATTER)}, {chance.choice(_CHATTER)}"
        yield Post(id=f"{seed}-{number}", text=text)


def invent_evidence() -> list[dict[str, str]]:
    return [
        {"text": f"{town} council {deed.format(12 + 7 * number)} in 2025, its annual report says."}
        for number, (town, deed) in enumerate(product(_TOWNS, _DEEDS))
    ]


def write_posts(path: Path, posts: Iterable[Post]) -> Path:
    return write_rows(path, ({"id": post.id, "text": post.text} for post in posts))


def write_rows(path: Path, rows: Iterable[Mapping[str, str]]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return path
