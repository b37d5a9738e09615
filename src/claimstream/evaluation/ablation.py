"""The verification paper's ablation: change the retriever, the reranker or the pooling, one at a time."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from claimstream.evaluation.pool import Pool
from claimstream.evaluation.report import PRODUCT, Report
from claimstream.evaluation.verdicts import answer, read_claims
from claimstream.pipeline.verify.verifier import Verifier
from claimstream.schemas.manifest import Pooling
from claimstream.settings import Settings
from claimstream.settings.profiles import Retriever

_SHOWN = ("macro_f1", "weighted_f1", "coverage", "precision")


def ablate_verdicts(
    file: Path, settings: Settings, *, three_way: bool, corpus: Sequence[str], classifiers: Sequence[Path]
) -> Report:
    """Pooling is swapped under the same weights. `classifiers` adds folders trained with their own."""
    claims = read_claims(file, settings, three_way)
    pool = Pool(settings, claims, corpus)
    verifier, profile = Verifier(settings), settings.models
    changes: dict[str, dict[str, Any]] = {
        PRODUCT: {},
        **{
            f"{name} retriever": {"retriever": name}
            for name in get_args(Retriever)
            if name != profile.retriever
        },
        "no reranking": {"rerank_depth": profile.bag_size},
        **(
            {
                "untrained reranker": {
                    "reranking_model": verifier.filler.relevance.reranker.weights.manifest.base
                }
            }
            if verifier.filler.relevance.reranker.weights.trained
            else {}
        ),
        **{
            f"{name} pooling": {"pooling": name}
            for name in Pooling
            if name is not verifier.classifier.pooling
        },
        **{str(folder): {"verdicts_model": str(folder), "decider": False} for folder in classifiers},
    }
    systems, texts = {}, [claim.text for claim in claims]
    for name, change in changes.items():
        changed = settings.model_copy(update=change)
        found = pool.candidates(changed, texts, pool.search(changed, texts))
        scores = answer(Verifier(changed), claims, found, three_way).estimates()
        systems[name] = {score: scores[score] for score in _SHOWN}
    return Report(len(claims), systems)
