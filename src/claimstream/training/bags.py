"""The classifier's training bags, as retrieval really fills them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from claimstream.evaluation.datasets import LabelledClaim
from claimstream.evaluation.pool import Pool, without
from claimstream.models.reranker import Reranker
from claimstream.schemas.evidence import Passage
from claimstream.schemas.results import Verdict
from claimstream.settings import Settings
from claimstream.training.ownership import evidence_of_lookalikes

NOT_ENOUGH = Verdict.NOT_ENOUGH_EVIDENCE
_BALANCE = 0.8
_ABSENT_WEIGHT = 0.5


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
    claims: Sequence[LabelledClaim], corpus: Sequence[str], settings: Settings, augment: bool
) -> list[LabelledBag]:
    """For each claim: its evidence among distractors and, to `augment`, what is found when its evidence is absent."""
    pool = Pool(settings, [*corpus, *(text for claim in claims for text in claim.evidence)])
    texts = [claim.text for claim in claims]
    found = pool.search(settings, texts, evidence_of_lookalikes(claims, pool.embedder))
    absent = without(found, [claim.evidence for claim in claims])
    reranker, profile = Reranker(settings), settings.models

    def rerank(candidates: Sequence[Sequence[str]]) -> list[list[tuple[float, str]]]:
        scores = reranker.score(texts, candidates)
        return [
            sorted(zip(*row, strict=True), reverse=True)[: profile.bag_size]
            for row in zip(scores, candidates, strict=True)
        ]

    def heads(rows: Sequence[Sequence[Passage]]) -> list[list[str]]:
        return [[passage.text for passage in row[: profile.rerank_depth]] for row in rows]

    # Gold evidence that the search missed joins the candidates, or the bag could not justify its label.
    candidates = [
        [*dict.fromkeys([*row, *claim.evidence])] for claim, row in zip(claims, heads(found), strict=True)
    ]
    weights, three_way = _class_weights(claims), three_way_files(claims)
    bags = []
    for claim, ranked in zip(claims, rerank(candidates), strict=True):
        passages = tuple(text for _, text in ranked)
        if claim.evidence and set(passages).isdisjoint(claim.evidence):
            passages = (*passages[:-1], claim.evidence[0])
        stances = tuple(_stance(claim, text) for text in passages)
        weight = weights[claim.file, claim.verdict]
        bags.append(
            LabelledBag(claim.text, passages, claim.verdict, stances, weight, claim.file in three_way)
        )
    for claim, ranked in zip(claims, rerank(heads(absent)), strict=True) if augment else ():
        passages = tuple(
            text for rank, (score, text) in enumerate(ranked) if not rank or score >= reranker.threshold
        )
        if claim.evidence:
            bags.append(
                LabelledBag(claim.text, passages, NOT_ENOUGH, (NOT_ENOUGH,) * len(passages), _ABSENT_WEIGHT)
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
