"""Each profile's models and depths. A setting of the same name replaces any of them."""

from dataclasses import dataclass
from typing import Literal

ProfileName = Literal["fast", "accurate", "reference"]
Retriever = Literal["dense", "bm25", "fused"]

# Marks weights that come inside the package.
SHIPPED = "shipped:"


@dataclass(frozen=True)
class Profile:
    normalization_model: str
    reranking_model: str
    verdicts_model: str
    retrieve_depth: int
    rerank_depth: int
    bag_size: int
    retriever: Retriever = "fused"
    # Leave passages under the reranker's threshold out of a bag. The papers fill it whatever the scores.
    drops_irrelevant: bool = True
    # Credible passages on both sides give `conflicting`. In the papers, the pooled logits alone decide.
    finds_conflicts: bool = True
    detection_model: str = f"{SHIPPED}detection"
    extraction_model: str = f"{SHIPPED}extraction"
    embedding_model: str = "sentence-transformers/all-MiniLM-L6-v2"


PROFILES: dict[ProfileName, Profile] = {
    "fast": Profile(
        normalization_model=f"{SHIPPED}normalization",
        reranking_model=f"{SHIPPED}reranking",
        verdicts_model=f"{SHIPPED}verdicts",
        retrieve_depth=30,
        rerank_depth=8,
        bag_size=3,
    ),
    "accurate": Profile(
        normalization_model="google/flan-t5-base",
        reranking_model=f"{SHIPPED}reranking",
        verdicts_model=f"{SHIPPED}verdicts-accurate",
        retrieve_depth=100,
        rerank_depth=30,
        bag_size=5,
    ),
    "reference": Profile(
        normalization_model="google/flan-t5-large",
        reranking_model="cross-encoder/ms-marco-MiniLM-L6-v2",
        verdicts_model="FacebookAI/roberta-large-mnli",
        retrieve_depth=100,
        rerank_depth=100,
        bag_size=10,
        retriever="dense",
        drops_irrelevant=False,
        finds_conflicts=False,
    ),
}
