"""Does `reference` give the stock recipe's verdicts? Both judge the same claims, three-way, on one pool."""

import argparse
import random
import sys
from collections import Counter

from benchmarks.stock import StockRecipe
from benchmarks.works import WORKS
from claimstream.evaluation.datasets import read_labelled_claims
from claimstream.evaluation.pool import Pool
from claimstream.evaluation.verdicts import answer
from claimstream.models.mil import VERDICTS
from claimstream.pipeline.verify.verifier import Verifier
from claimstream.settings import Settings

LEAST_AGREEMENT = 0.97


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=100)
    options = parser.parse_args()

    settings = Settings(profile="reference")
    labelled = read_labelled_claims(WORKS["claims"], settings)
    passages = list(dict.fromkeys(text for claim in labelled for text in claim.evidence))
    claims = random.Random(0).sample(labelled, options.claims)
    texts = [claim.text for claim in claims]

    pool = Pool(settings, [], passages)
    found = pool.candidates(settings, texts, pool.search(settings, texts))
    ours = [VERDICTS[given] for given in answer(Verifier(settings), claims, found, three_way=True).given]
    pairs = Counter(zip(map(StockRecipe(passages).verify, texts), ours, strict=True))
    same = sum(count for (theirs, verdict), count in pairs.items() if theirs is verdict)
    print(f"`reference` gives the stock recipe's verdict on {same} of {len(claims)} claims")
    for (theirs, verdict), count in pairs.most_common():
        print(f"  {count:>4} {theirs} in stock, {verdict} in ours")
    sys.exit(same < LEAST_AGREEMENT * len(claims))


if __name__ == "__main__":
    main()
