"""How well narratives form on the project's own invented stories, by likeness. It takes a minute or two.

One set is casual posts, whose claims the product finds. The other is well-worded claims. Both are hard on
purpose: several rumours share each news event, and most rumours' wordings share few words.
"""

import json
import random
from pathlib import Path
from statistics import fmean

from claimstream import Checker, Settings
from claimstream.evaluation.narratives import embed_claims, narratives_of, score_narratives
from claimstream.settings.narratives import NarrativeSettings

DATA = Path(__file__).parents[1] / "models" / "data"
SETS = {"posts": "narratives_posts.jsonl", "claims": "narratives.jsonl"}
ORDERS = 4


def read_texts(file):
    """Each text with its rumour, or with None if it only shares a news event with some."""
    for line in (DATA / file).read_text(encoding="utf-8").splitlines():
        story = json.loads(line)
        yield from ((text, wordings[0]) for wordings in story["rumours"] for text in wordings)
        yield from ((text, None) for text in story["others"])


def score(labelled, vectors, likeness, seed):
    claims, labels = zip(*random.Random(seed).sample(labelled, len(labelled)), strict=True)
    narratives = narratives_of(claims, vectors, NarrativeSettings(narrative_likeness=likeness))
    return score_narratives(labels, narratives).values()


def main():
    print("set     likeness  joined  right  swallowed")
    for name, file in SETS.items():
        texts, labels = zip(*read_texts(file), strict=True)
        with Checker(evidence=[]) as checker:
            results = checker.check(texts, as_claims=name == "claims")
        claims = [next(iter(result.claims), None) for result in results]
        labelled, vectors = list(zip(claims, labels, strict=True)), embed_claims(claims, Settings())
        for likeness in (0.4, 0.44, 0.46, 0.48, 0.5, 0.55):
            runs = [score(labelled, vectors, likeness, seed) for seed in range(ORDERS)]
            means = map(fmean, zip(*runs, strict=True))
            print("{:7} {:8.2f} {:7.1%} {:6.1%} {:10.1%}".format(name, likeness, *means))


if __name__ == "__main__":
    main()
