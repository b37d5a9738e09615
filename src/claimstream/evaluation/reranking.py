from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from claimstream.evaluation.datasets import read_labelled_claims
from claimstream.evaluation.pool import Pool
from claimstream.evaluation.report import PRODUCT, Estimate, Report, estimate_means
from claimstream.models.reranker import Reranker
from claimstream.schemas.evidence import Passage
from claimstream.settings import Settings
from claimstream.settings.profiles import Retriever


def evaluate_reranking(file: Path, settings: Settings, corpus: Sequence[str] = ()) -> Report:
    """How well each claim's own evidence is found among all the file's, beside each retriever alone."""
    claims = [claim for claim in read_labelled_claims(file, settings) if claim.evidence]
    texts, profile = [claim.text for claim in claims], settings.models
    pool = Pool(settings, claims, corpus)

    def score(rankings: list[list[Passage]]) -> dict[str, Estimate]:
        hits = [
            [p.text in claim.evidence for p in ranking]
            for claim, ranking in zip(claims, rankings, strict=True)
        ]
        sizes = [len(set(claim.evidence)) for claim in claims]
        return estimate_means(
            {
                "mrr": [1 / (row.index(True) + 1) if any(row[: profile.rerank_depth]) else 0 for row in hits],
                "bag_has_gold": [any(row[: profile.bag_size]) for row in hits],
                "bag_recall": [
                    sum(row[: profile.bag_size]) / size for row, size in zip(hits, sizes, strict=True)
                ],
            }
        )

    found = {
        name: pool.search(settings.model_copy(update={"retriever": name}), texts)
        for name in get_args(Retriever)
    }
    heads = [passages[: profile.rerank_depth] for passages in found[profile.retriever]]
    scores = Reranker(settings).score(texts, [[passage.text for passage in head] for head in heads])
    reranked = [
        [passage for _, passage in sorted(zip(row, head, strict=True), key=lambda pair: -pair[0])]
        for row, head in zip(scores, heads, strict=True)
    ]
    return Report(
        len(claims), {PRODUCT: score(reranked)} | {f"{name} alone": score(r) for name, r in found.items()}
    )
