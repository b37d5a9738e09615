"""How well claims join on the project's own invented stories, by likeness. It needs only the embedder.

The stories are hard on purpose: a rumour's wordings share few words, and three rumours share each topic.
"""

import json
import random
from collections import Counter
from math import comb
from pathlib import Path
from statistics import fmean

from claimstream.models.embedder import Embedder
from claimstream.narratives.clusters import number_narratives
from claimstream.settings import Settings
from claimstream.settings.narratives import NarrativeSettings

DATA = Path(__file__).parents[1] / "models" / "data"
ORDERS = 3


def read_claims():
    """Each claim with its rumour, or with None if it only shares a topic with some."""
    for line in (DATA / "narratives.jsonl").read_text(encoding="utf-8").splitlines():
        story = json.loads(line)
        yield from ((text, wordings[0]) for wordings in story["rumours"] for text in wordings)
        yield from ((text, None) for text in story["others"])


def score(claims, vectors, likeness, seed):
    """Of a rumour's pairs, those joined; of joined pairs, those right; of the others, those swallowed."""
    claims = random.Random(seed).sample(claims, len(claims))
    settings = NarrativeSettings(narrative_likeness=likeness)
    numbers = number_narratives([(text, vectors[text]) for text, _ in claims], settings)
    placed = [(rumour, number) for (_, rumour), number in zip(claims, numbers, strict=True)]
    labelled = [pair for pair in placed if pair[0]]
    rumours, homes = zip(*labelled, strict=True)
    swallowed = fmean(number in homes for rumour, number in placed if not rumour)
    return pairs(labelled) / pairs(rumours), pairs(labelled) / pairs(homes), swallowed


def pairs(groups):
    return sum(comb(size, 2) for size in Counter(groups).values())


def main():
    claims = list(read_claims())
    texts = [text for text, _ in claims]
    vectors = dict(zip(texts, Embedder(Settings()).embed(texts), strict=True))
    print("likeness  joined  right  swallowed")
    for likeness in (0.35, 0.4, 0.42, 0.45, 0.5, 0.55):
        runs = [score(claims, vectors, likeness, seed) for seed in range(ORDERS)]
        print("{:8.2f} {:7.0%} {:6.0%} {:10.0%}".format(likeness, *map(fmean, zip(*runs, strict=True))))


if __name__ == "__main__":
    main()
