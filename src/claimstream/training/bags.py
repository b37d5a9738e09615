"""The classifier's training bags, as retrieval really fills them."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from claimstream.evaluation.datasets import LabelledClaim
from claimstream.evaluation.pool import Pool
from claimstream.models.reranker import Reranker
from claimstream.schemas.results import Verdict
from claimstream.settings import Settings
from claimstream.training.ownership import evidence_of_lookalikes
from claimstream.training.recipe import Recipe

NOT_ENOUGH = Verdict.NOT_ENOUGH_EVIDENCE
_BALANCE = 0.8
_ABSENT_WEIGHT = 0.6
_DISTRACTORS_KEPT = 0.3


@dataclass(frozen=True)
class LabelledBag:
    claim: str
    passages: tuple[str, ...]
    # None where only the passages' own stances are to be learnt.
    verdict: Verdict | None
    # What each passage says alone, or None where that is unknown.
    stances: tuple[Verdict | None, ...]
    weight: float = 1
    # The verdict is a fact-checker's, who knew more than these passages tell.
    three_way: bool = False


def three_way_files(claims: Sequence[LabelledClaim]) -> set[str]:
    """Files such as QuanTemp's, which give every claim a verdict whatever its evidence holds."""
    return {claim.file for claim in claims} - {claim.file for claim in claims if claim.verdict is NOT_ENOUGH}


def retrieve_bags(
    claims: Sequence[LabelledClaim], corpus: Sequence[str], settings: Settings, recipe: Recipe
) -> list[LabelledBag]:
    """For each claim, its evidence among distractors, and what is found when its evidence is absent."""
    pool = Pool(settings, [*corpus, *(text for claim in claims for text in claim.evidence)])
    texts, profile = [claim.text for claim in claims], settings.models
    found = pool.search(settings, texts, evidence_of_lookalikes(claims, pool.embedder))
    ranked = [[passage.text for passage in passages[: profile.rerank_depth]] for passages in found]
    if recipe.rerank_bags:
        scores = Reranker(settings).score(texts, ranked)
        ranked = [
            [text for _, text in sorted(zip(*row, strict=True), reverse=True)]
            for row in zip(scores, ranked, strict=True)
        ]

    chance, weights, three_way = random.Random(recipe.seed), _class_weights(claims), three_way_files(claims)
    repeats = Counter(texts)
    bags = []
    for claim, passages in zip(claims, ranked, strict=True):
        bag = passages[: recipe.bag_size or profile.bag_size]
        if claim.evidence and set(bag).isdisjoint(claim.evidence):
            bag = [claim.evidence[0], *bag[:-1]]  # or the bag could not justify its label
        if recipe.augment and claim.evidence:
            # In serving, the reranker's threshold keeps most distractors out.
            bag = [text for text in bag if text in claim.evidence or chance.random() < _DISTRACTORS_KEPT]
            others = tuple(text for text in passages if text not in claim.evidence)[
                : chance.choice([1, 1, 2])
            ]
            is_partial = recipe.partial_labels and claim.file in three_way
            if not is_partial and chance.random() < 1 / repeats[claim.text]:
                bags.append(
                    LabelledBag(claim.text, others, NOT_ENOUGH, (NOT_ENOUGH,) * len(others), _ABSENT_WEIGHT)
                )
        stances = tuple(_stance(claim, text) for text in bag)
        weight = weights[claim.file, claim.verdict]
        bags.append(
            LabelledBag(claim.text, tuple(bag), claim.verdict, stances, weight, claim.file in three_way)
        )
    return [bag for bag in bags if bag.passages]


def _stance(claim: LabelledClaim, passage: str) -> Verdict | None:
    if passage not in claim.evidence:
        return NOT_ENOUGH if claim.evidence else None
    if claim.evidence_verdicts:
        return claim.evidence_verdicts[claim.evidence.index(passage)]
    return claim.verdict if claim.verdict is NOT_ENOUGH else None


def _class_weights(claims: Sequence[LabelledClaim]) -> dict[tuple[str, Verdict], float]:
    """Within each file, so that its style does not predict a verdict. A file's weights average 1."""
    counts = Counter((claim.file, claim.verdict) for claim in claims)
    rows, mass = Counter[str](), dict.fromkeys((file for file, _ in counts), 0.0)
    for (file, _), count in counts.items():
        rows[file] += count
        mass[file] += count ** (1 - _BALANCE)
    return {
        (file, verdict): count**-_BALANCE * rows[file] / mass[file]
        for (file, verdict), count in counts.items()
    }
