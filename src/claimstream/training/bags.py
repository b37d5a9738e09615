"""The classifier's training bags, filled as the product fills them."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from claimstream.evaluation.datasets import LabelledClaim, read_corpus, read_labelled_claims
from claimstream.evaluation.pool import Pool, without
from claimstream.pipeline.verify.bags import Bag, BagFiller, Candidates
from claimstream.pipeline.verify.instances import Instance
from claimstream.schemas.results import Verdict
from claimstream.settings import Settings
from claimstream.training.ownership import evidence_of_lookalikes
from claimstream.training.part_labels import is_own
from claimstream.training.recipe import Recipe
from claimstream.training.task import Task, class_weights

NOT_ENOUGH = Verdict.NOT_ENOUGH_EVIDENCE
_ABSENT_WEIGHT = 0.6
_DISTRACTORS_KEPT = 0.15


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


def read_claims_and_corpus(
    task: Task[Any], files: Sequence[Path]
) -> tuple[list[LabelledClaim], list[LabelledClaim], list[str]]:
    """The claims to learn from, those held out, and the passages of the files that hold no claims."""
    corpora = {path: read_corpus(path, task.settings) for path in files}
    labelled = [path for path in files if not corpora[path]]
    claims, held_out = task.read(labelled, read_labelled_claims, lambda claim: claim.subject)
    return claims, held_out, [text for texts in corpora.values() for text in texts]


def three_way_files(claims: Sequence[LabelledClaim]) -> set[str]:
    """Files such as QuanTemp's, which give every claim a verdict whatever its evidence holds."""
    return {claim.file for claim in claims} - {claim.file for claim in claims if claim.verdict is NOT_ENOUGH}


def find_candidates(
    claims: Sequence[LabelledClaim], corpus: Sequence[str], settings: Settings, absent: Sequence[bool]
) -> tuple[list[Candidates], list[int]]:
    """What a pool of all their evidence gives each claim, and then the `absent` ones without their own.

    The numbers say which claims those last are.
    """
    pool, texts = Pool(settings, claims, corpus), [claim.text for claim in claims]
    found = pool.search(settings, texts, evidence_of_lookalikes(claims, pool.embedder))
    rows = [row for row, claim in enumerate(claims) if absent[row] and claim.passages]
    others = without(
        [found[row] for row in rows], [{one.text for one in claims[row].passages} for row in rows]
    )
    return pool.candidates(settings, [*texts, *(texts[row] for row in rows)], [*found, *others]), rows


def fill_bags(
    claims: Sequence[LabelledClaim],
    corpus: Sequence[str],
    settings: Settings,
    absent: Sequence[bool],
    rerank: bool = True,
) -> tuple[list[Bag], dict[int, Bag]]:
    """Each claim's bag and, for the `absent`, one without its own evidence."""
    candidates, rows = find_candidates(claims, corpus, settings, absent)
    bags = BagFiller(settings).fill(candidates, keep_best=not settings.models.drops_irrelevant, rerank=rerank)
    return bags[: len(claims)], dict(zip(rows, bags[len(claims) :], strict=True))


def retrieve_bags(
    claims: Sequence[LabelledClaim], corpus: Sequence[str], settings: Settings, recipe: Recipe
) -> list[LabelledBag]:
    """For each claim, its evidence among distractors. For some, also what is found without it."""
    chance, three_way = random.Random(recipe.seed), three_way_files(claims)
    weights = class_weights([(claim.file, claim.verdict) for claim in claims])
    repeats = Counter(claim.text for claim in claims)
    absent = [
        recipe.augment
        and not (recipe.partial_labels and claim.file in three_way)
        and chance.random() < recipe.absent_share / repeats[claim.text]
        for claim in claims
    ]
    settings = settings.model_copy(update={"bag_size": recipe.bag_size or settings.models.bag_size})
    filled, lacking = fill_bags(claims, corpus, settings, absent, recipe.rerank_bags)
    bags = [
        LabelledBag(bag.claim, tuple(bag.texts[:1]), NOT_ENOUGH, (NOT_ENOUGH,), _ABSENT_WEIGHT)
        for bag in lacking.values()
    ]
    for claim, bag in zip(claims, filled, strict=True):
        stances = _labelled(claim, bag.instances, chance if recipe.augment else None)
        weight = weights[claim.file, claim.verdict]
        bags.append(
            LabelledBag(
                bag.claim,
                tuple(stances),
                claim.verdict,
                tuple(stances.values()),
                weight,
                claim.file in three_way,
            )
        )
    return [bag for bag in bags if bag.passages]


def _labelled(
    claim: LabelledClaim, instances: Sequence[Instance], chance: random.Random | None
) -> dict[str, Verdict | None]:
    """The instances to learn from, with the stance of each. With `chance`, most distractors are left out."""
    own = {
        instance: part.passage.text
        for instance in instances
        for part in instance.parts
        if is_own(claim, part)
    }
    if claim.story:
        # Other documents may settle it too, or be out of date. Their stances are unknown.
        if claim.verdict is NOT_ENOUGH:
            return {one.text: NOT_ENOUGH for one in instances if one is instances[0] or one.holds_rumour}
        return {instance.text: claim.verdict if len(own) == 1 else None for instance in own}
    stances = {
        instance.text: _stance(claim, own.get(instance))
        for instance in instances
        if instance in own or not (chance and claim.evidence) or chance.random() < _DISTRACTORS_KEPT
    }
    if claim.evidence and not own:  # or the bag could not justify its label
        stances = {claim.evidence[0]: _stance(claim, claim.evidence[0])} | dict(list(stances.items())[:-1])
    return stances


def _stance(claim: LabelledClaim, evidence: str | None) -> Verdict | None:
    if evidence is None:
        return NOT_ENOUGH if claim.evidence else None
    if claim.evidence_verdicts:
        return claim.evidence_verdicts[claim.evidence.index(evidence)]
    return claim.verdict if claim.verdict is NOT_ENOUGH else None
